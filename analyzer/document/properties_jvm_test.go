//go:build jvm

package document

import (
	"bytes"
	"os"
	"os/exec"
	"testing"
)

func javaProperties(t *testing.T, seed, count string) []byte {
	t.Helper()
	java := exec.Command("../../testdata/jvm/run", "PropertiesVectors", seed, count)
	java.Stderr = os.Stderr
	lines, err := java.Output()
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestRecordedPropertiesAreCurrent(t *testing.T) {
	if !bytes.Equal(javaProperties(t, "1", "2000"), recordedProperties(t)) {
		t.Errorf("stale; run: testdata/jvm/run PropertiesVectors 1 2000 >analyzer/document/%s", propertiesVectors)
	}
}

func TestPropertiesAgreeWithJava(t *testing.T) { checkProperties(t, javaProperties(t, "2", "100000")) }
