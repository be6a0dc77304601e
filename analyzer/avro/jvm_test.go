//go:build jvm

package avro

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"testing"
)

var (
	seed    = flag.String("seed", "2", "seed of the records that are not recorded")
	records = flag.String("records", "10000", "how many of them to try")
)

func askJava(seed, count string) []byte {
	cmd := exec.Command("../../testdata/jvm/run", "connectlint.avro.Vectors", seed, count)
	cmd.Stderr = os.Stderr
	return must(cmd.Output())
}

func TestRecordedVectorsAreCurrent(t *testing.T) {
	if !bytes.Equal(askJava("1", "2000"), recordedVectors(t)) {
		t.Error("stale; run: testdata/jvm/run connectlint.avro.Vectors 1 2000 | gzip -9n >testdata/conformance/avro/vectors.jsonl.gz")
	}
}

func TestAgreesWithJava(t *testing.T) { checkVectors(t, askJava(*seed, *records)) }
