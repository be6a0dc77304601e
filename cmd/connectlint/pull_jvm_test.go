//go:build jvm

package main

import (
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/connectlint/connectlint/cmd/connectlint/internal/cluster"
)

func testPullFromRealBroker(t *testing.T, kafka *cluster.Cluster) {
	admin := kafka.AdminClient
	seedPullTopics(t, kafka.Open, func(topic string, partitions int32) {
		_, err := admin.CreateTopic(t.Context(), partitions, 1, map[string]*string{"retention.ms": new("-1")}, topic)
		must(t, err)
	})
	_, err := admin.CreateACLs(t.Context(), kadm.NewACLs().Allow("User:"+cluster.Guest).Topics("old-orders").
		ResourcePatternType(kadm.ACLPatternLiteral).Operations(kadm.OpDescribe))
	must(t, err)
	topics := func() []string {
		listed, err := admin.ListTopicsWithInternal(t.Context())
		must(t, err)
		return listed.Names()
	}
	before := topics()
	t.Run("scripts", func(t *testing.T) {
		runPullScripts(t, map[string]string{
			"OPEN": kafka.Open, "SASL": kafka.SASL, "SECURE": kafka.Secure, "MUTUAL": kafka.Mutual,
			"TRUSTSTORE": kafka.TrustStore, "KEYSTORE": kafka.KeyStore,
		}, "testdata/pull/*.txtar", "testdata/pull/real/*.txtar")
	})
	same(t, "topics", topics(), before)
	groups, err := admin.ListGroups(t.Context())
	must(t, err)
	same(t, "groups", len(groups), 0)
}
