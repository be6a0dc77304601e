//go:build jvm

package convert

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"testing"
)

var converterSeed = flag.String("converter-seed", "2", "the seed of the 10,000 cases that are not committed")

func generateConverterVectors(t *testing.T, seed, count string) []byte {
	command := exec.Command("../../testdata/jvm/run", "connectlint.conformance.ConverterVectors", seed, count)
	command.Env, command.Stderr = append(os.Environ(), "JAVA_OPTS=-Xss16m"), os.Stderr // Some cases nest 1000 deep.
	lines, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestConverterVectorsAreCurrent(t *testing.T) {
	if !bytes.Equal(generateConverterVectors(t, "1", "3000"), committedConverterVectors(t)) {
		t.Error("run: JAVA_OPTS=-Xss16m testdata/jvm/run connectlint.conformance.ConverterVectors 1 3000 | gzip -9n >testdata/conformance/converters.jsonl.gz")
	}
}

func TestFurtherConverterCasesAgreeWithKafka(t *testing.T) {
	checkConverterVectors(t, generateConverterVectors(t, *converterSeed, "10000"))
}
