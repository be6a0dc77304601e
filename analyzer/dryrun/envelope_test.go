package dryrun_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/endpoint"
)

// The vectors' relational envelopes come from Debezium's own schema builders.
func TestSampleEnvelopesAreDebeziums(t *testing.T) {
	compared := map[string]int{}
	for line := range bytes.Lines(generator{name: "debezium"}.recordedVectors()) {
		emitted := decodeVector(line).Emitted
		if emitted == nil {
			continue
		}
		r := emitted.record()
		want := r.Value.Schema
		if want == nil || want.Index("source") < 0 || want.Index("updateDescription") >= 0 {
			continue
		}
		source, _ := want.Lookup("source")
		row, _ := want.Lookup("after")
		name := strings.Split(r.Topic.Name, ".")
		got := endpoint.NewEnvelope(endpoint.Table{Connector: source.Name, Prefix: name[0], Database: name[1], Schema: name[1], Name: name[2], Row: row})
		if compared[source.Name]++; !got.Schema.Equal(want) || got.Topic != r.Topic {
			t.Fatalf("the envelope differs from that in %s", line)
		}
	}
	if len(compared) != 2 {
		t.Errorf("compared %v, want Postgres and MySQL", compared)
	}
}
