package main

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/sasl/plain"

	"github.com/connectlint/connectlint/cmd/connectlint/internal/cluster"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestPull(t *testing.T) {
	open := fakeBroker(t, kfake.AllowAutoTopicCreation())
	seedPullTopics(t, open.ListenAddrs()[0], func(topic string, partitions int32) {
		must(t, open.CreateTopic(topic, partitions, map[string]string{"retention.ms": "-1"}))
	})
	must(t, open.CreateTopic("compacted", 1, map[string]string{"cleanup.policy": "compact"}))
	writer := producer(t, open.ListenAddrs()[0])
	for i := range 300 {
		key := []byte(strconv.Itoa(min(i, 2)))
		must(t, writer.ProduceSync(t.Context(), &kgo.Record{Topic: "compacted", Key: key, Value: []byte(strconv.Itoa(i))}).FirstErr())
	}
	open.Compact()
	must(t, open.CreateTopic("framed", 1, nil))
	for _, id := range []byte{1, 3} {
		must(t, writer.ProduceSync(t.Context(), &kgo.Record{Topic: "framed", Value: []byte{0, 0, 0, 0, id, 0}}).FirstErr())
	}
	registry := httptest.NewServer(http.HandlerFunc(standInRegistry))
	t.Cleanup(registry.Close)

	certificate := cluster.NewCertificate(t)
	identity, err := tls.LoadX509KeyPair(certificate.KeyStore, certificate.KeyStore)
	must(t, err)
	users := []kfake.Opt{
		kfake.EnableSASL(), kfake.EnableACLs(), kfake.SeedTopics(1, "orders"), kfake.User("PLAIN", "guest", "loopback-secret"),
		kfake.Superuser("PLAIN", "admin", "loopback-secret"), kfake.Superuser("SCRAM-SHA-512", "admin", "loopback-secret"),
	}
	sasl := fakeBroker(t, users...).ListenAddrs()[0]
	secure := fakeBroker(t, append(users, kfake.TLS(&tls.Config{Certificates: []tls.Certificate{identity}}))...).ListenAddrs()[0]
	login := kgo.SASL(plain.Auth{User: "admin", Pass: "loopback-secret"}.AsMechanism())
	trust := &tls.Config{RootCAs: x509.NewCertPool()}
	trust.RootCAs.AddCert(identity.Leaf)
	for _, writer := range []*kgo.Client{producer(t, sasl, login), producer(t, secure, login, kgo.DialTLSConfig(trust))} {
		must(t, writer.ProduceSync(t.Context(), &kgo.Record{Topic: "orders", Value: []byte("{}")}).FirstErr())
	}
	runPullScripts(t, map[string]string{
		"OPEN": open.ListenAddrs()[0], "SASL": sasl, "REGISTRY": registry.URL, "SECURE": secure, "TRUSTSTORE": certificate.TrustStore,
	}, "testdata/pull/*.txtar", "testdata/pull/fake/*.txtar")
}

func runPullScripts(t *testing.T, variables map[string]string, globs ...string) {
	var scripts []string
	for _, glob := range globs {
		found, err := filepath.Glob(glob)
		must(t, err)
		scripts = append(scripts, found...)
	}
	closed, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	variables["CLOSED"] = closed.Addr().String()
	must(t, closed.Close())
	testscript.Run(t, testscript.Params{
		Files: scripts, UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			for name, value := range variables {
				env.Setenv(name, value)
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "expand": expand, "private": private},
	})
}

// expand fills a file's variables in: expand FILE.
func expand(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
}

// private requires that only its owner can read a file: private FILE.
func private(ts *testscript.TestScript, _ bool, args []string) {
	info, err := os.Stat(ts.MkAbs(args[0]))
	if ts.Check(err); info.Mode().Perm() != 0o600 {
		ts.Fatalf("mode %v", info.Mode())
	}
}

// fakeBroker fails the test if pull asks for anything that could change a cluster.
func fakeBroker(t *testing.T, options ...kfake.Opt) *kfake.Cluster {
	broker, err := kfake.NewCluster(append(options, kfake.NumBrokers(2))...)
	must(t, err)
	t.Cleanup(broker.Close)
	broker.Control(func(request kmsg.Request) (kmsg.Response, error, bool) {
		switch request := request.(type) {
		case *kmsg.MetadataRequest:
			if request.AllowAutoTopicCreation {
				t.Error("a request would create a topic")
			}
		case *kmsg.JoinGroupRequest, *kmsg.ConsumerGroupHeartbeatRequest, *kmsg.OffsetCommitRequest, *kmsg.CreateTopicsRequest:
			t.Errorf("unexpected %T", request)
		}
		return nil, nil, false
	})
	return broker
}

func producer(t *testing.T, address string, options ...kgo.Opt) *kgo.Client {
	client, err := kgo.NewClient(append(options, kgo.SeedBrokers(address), kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.ProducerLinger(0))...)
	must(t, err)
	t.Cleanup(client.Close)
	return client
}

// seedPullTopics gives a fake or a real broker the topics that the scripts read.
func seedPullTopics(t *testing.T, address string, create func(topic string, partitions int32)) {
	create("orders", 3)
	for _, topic := range []string{"orders.eu", "old-orders", "empty", "shapes", "ledger"} {
		create(topic, 1)
	}
	at := func(second int) time.Time { return time.Date(2026, 5, 1, 9, 0, second, 0, time.UTC) }
	var records []*kgo.Record
	for i := range 300 {
		records = append(records, &kgo.Record{Topic: "orders", Partition: int32(i % 3), Timestamp: at(i), Value: fmt.Appendf(nil, `{"id":%d}`, i)})
	}
	for _, topic := range []string{"orders.eu", "old-orders"} {
		records = append(records, &kgo.Record{Topic: topic, Timestamp: at(0), Value: []byte(`{"id":0}`)})
	}
	for _, value := range [][]byte{[]byte(`{"price": 1.10, "note": "<é>"}`), []byte(`"quoted"`), []byte("plain text"), []byte("null"), {}, nil, {0xff, 0}, []byte("{\n}")} {
		records = append(records, &kgo.Record{Topic: "shapes", Timestamp: at(0), Key: value, Value: value, Headers: []kgo.RecordHeader{{Key: "h", Value: value}}})
	}
	must(t, producer(t, address).ProduceSync(t.Context(), records...).FirstErr())

	ledger := producer(t, address, kgo.TransactionalID("ledger"), kgo.TransactionTimeout(10*time.Minute))
	for _, fate := range []string{"committed", "aborted", "committed", "aborted", "open"} {
		must(t, ledger.BeginTransaction())
		must(t, ledger.ProduceSync(t.Context(), &kgo.Record{Topic: "ledger", Value: fmt.Appendf(nil, `{"fate":%q}`, fate)}).FirstErr())
		if fate != "open" {
			must(t, ledger.EndTransaction(t.Context(), fate == "committed"))
		}
	}
}
