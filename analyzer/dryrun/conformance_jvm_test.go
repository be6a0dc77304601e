//go:build jvm

package dryrun_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"os"
	"os/exec"
	"strconv"
	"testing"
)

const recordedSeed = 1

var (
	seed     = flag.Int("seed", 2, "seed of the cases that are not recorded")
	cases    = flag.Int("cases", 10000, "how many of them to try")
	rerecord = flag.Bool("record", false, "rewrite the recorded vectors")
)

func (g generator) askJava(t *testing.T, seed, count int) []byte {
	t.Helper()
	cmd := exec.Command("../../testdata/jvm/run", "connectlint.conformance."+g.class, strconv.Itoa(seed), strconv.Itoa(count))
	cmd.Env = append(os.Environ(), "JAVA_OPTS=-Dorg.slf4j.simpleLogger.defaultLogLevel=off -XX:TieredStopAtLevel=1")
	cmd.Stderr = os.Stderr
	lines, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func (g generator) record(lines []byte) error {
	var packed bytes.Buffer
	writer := must(gzip.NewWriterLevel(&packed, gzip.BestCompression))
	must(writer.Write(lines))
	return errors.Join(writer.Close(), os.WriteFile(g.file(), packed.Bytes(), 0o644))
}

func TestRecordedVectorsAreCurrent(t *testing.T) {
	for _, g := range generators {
		t.Run(g.name, func(t *testing.T) {
			lines := g.askJava(t, recordedSeed, g.recorded)
			if *rerecord {
				must(0, g.record(lines))
			}
			if !bytes.Equal(lines, g.recordedVectors()) {
				t.Errorf("stale; with Java 17, run: go test -tags jvm ./analyzer/dryrun -run %s -record", t.Name())
			}
		})
	}
}

func TestAgreesWithJava(t *testing.T) {
	for _, g := range generators {
		t.Run(g.name, func(t *testing.T) { g.check(t, g.askJava(t, *seed, *cases)) })
	}
}
