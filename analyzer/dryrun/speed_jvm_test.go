//go:build jvm && unix

package dryrun_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/connectlint/connectlint/analyzer/record"
)

const (
	speedRounds = 100
	speedTrials = 3
)

// BenchmarkAgainstJava reports CPU time, which other work on the machine disturbs least. Each side
// has one thread, which also collects its garbage, and the best of three trials counts.
func BenchmarkAgainstJava(b *testing.B) {
	binary := filepath.Join(b.TempDir(), "connectlint")
	spend(b, "go", "build", "-o", binary, "../../cmd/connectlint")
	for _, w := range workloads() {
		b.Run(w.name, func(b *testing.B) {
			config, sample := w.save(b, len(w.messages))
			output, _ := spend(b, "env", "JAVA_OPTS=-XX:+UseSerialGC", "../../testdata/jvm/run", "connectlint.conformance.Benchmark", config, sample, strconv.Itoa(speedRounds))
			first, timing, _ := strings.Cut(strings.TrimSpace(output), "\n")
			warm, err := time.ParseDuration(timing + "ns")
			result := w.pipeline().Consume(w.messages[0]).Record
			if got := result.Topic.Name + " " + record.Text(result.Value.Value); got != first || err != nil {
				b.Fatalf("we give %s, and Java %s", got, output)
			}
			count := speedRounds * len(w.messages)
			ours := w.cpuTime(b, count)
			b.ReportMetric(float64(count)/ours.Seconds(), "records/s")
			b.ReportMetric(float64(count)/warm.Seconds(), "java-records/s")
			b.ReportMetric(float64(warm)/float64(ours), "times-faster")
			w.reportFirstResult(b, binary)
			b.ReportMetric(0, "ns/op")
		})
	}
}

func (w workload) cpuTime(b *testing.B, count int) time.Duration {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	used := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	pipeline := w.pipeline()
	return bestTime(func() time.Duration {
		start := used()
		w.consume(b, pipeline, count)
		return used() - start
	})
}

// reportFirstResult starts Java itself, with only the jars that it needs, so as not to time the script.
func (w workload) reportFirstResult(b *testing.B, binary string) {
	const target = "../../testdata/jvm/target/"
	all, err := os.ReadFile(target + "classpath")
	if err != nil {
		b.Fatal(err)
	}
	jars := regexp.MustCompile(`[^:]*/(kafka-clients|connect-|jackson-|slf4j-|maven-artifact)[^:/]*\.jar`).FindAllString(string(all), -1)
	config, sample := w.save(b, 1)
	cold := func(command ...string) time.Duration {
		return bestTime(func() time.Duration {
			_, spent := spend(b, command...)
			return spent
		})
	}
	ours := cold(binary, "run", config, "--sample", sample)
	java := cold("java", "-XX:+UseSerialGC", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn", "-cp", target+"classes:"+strings.Join(jars, ":"), "connectlint.conformance.Benchmark", config, sample, "0")
	b.ReportMetric(ours.Seconds()*1000, "first-ms")
	b.ReportMetric(java.Seconds()*1000, "java-first-ms")
	b.ReportMetric(float64(java)/float64(ours), "times-sooner")
}

func bestTime(trial func() time.Duration) time.Duration {
	best := time.Duration(math.MaxInt64)
	for range speedTrials {
		best = min(best, trial())
	}
	return best
}

func (w workload) save(b *testing.B, count int) (config, sample string) {
	dir := b.TempDir()
	var properties, lines []byte
	for key, value := range w.config {
		properties = fmt.Appendf(properties, "%s=%s\n", key, value)
	}
	for _, message := range w.messages[:count] {
		lines = fmt.Appendf(lines, "%s\n", message.Value.Bytes)
	}
	config, sample = filepath.Join(dir, "orders.properties"), filepath.Join(dir, "orders.jsonl")
	for path, content := range map[string][]byte{config: properties, sample: lines} {
		if err := os.WriteFile(path, content, 0o600); err != nil {
			b.Fatal(err)
		}
	}
	return config, sample
}

// spend runs a command, and returns its output and its CPU time.
func spend(b *testing.B, words ...string) (string, time.Duration) {
	command := exec.Command(words[0], words[1:]...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		b.Fatalf("%s: %v\n%s", words[0], err, output)
	}
	return string(output), command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}
