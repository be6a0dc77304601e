//go:build jvm

package javaregex

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"testing"
)

var (
	seed     = flag.String("seed", "2", "seed of the patterns that are not recorded")
	patterns = flag.String("patterns", "20000", "how many of them to try")
)

func askJava(t *testing.T, seed, count string) []byte {
	t.Helper()
	cmd := exec.Command("../../testdata/jvm/run", "RegexVectors", seed, count)
	cmd.Stderr = os.Stderr
	lines, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestRecordedVectorsAreCurrent(t *testing.T) {
	if !bytes.Equal(askJava(t, "1", "4000"), recordedVectors(t)) {
		t.Errorf("stale; with Java 17, run: testdata/jvm/run RegexVectors 1 4000 | gzip -9n >analyzer/javaregex/%s", vectorsFile)
	}
}

func TestAgreesWithJava(t *testing.T) { checkVectors(t, askJava(t, *seed, *patterns)) }
