//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// BenchmarkCheck times the whole process on copies of the example's connectors.
func BenchmarkCheck(b *testing.B) {
	binary := filepath.Join(b.TempDir(), "connectlint")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	for _, count := range []int{1, 1000, 10000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			folder := writeConnectors(b, count)
			var peakKB int64
			for b.Loop() {
				check := exec.Command(binary, "check", "--fail-on", "never")
				check.Dir = folder
				if err := check.Run(); err != nil {
					b.Fatal(err)
				}
				peakKB = max(peakKB, check.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
			}
			b.ReportMetric(float64(peakKB)/1024, "peak-MB")
		})
	}
}

func writeConnectors(b *testing.B, count int) string {
	examples, err := filepath.Glob("../../testdata/example/connectors/*")
	if err != nil || len(examples) == 0 {
		b.Fatalf("no examples: %v", err)
	}
	folder := b.TempDir()
	for i := range count {
		example, group := examples[i%len(examples)], fmt.Sprint(i/len(examples))
		text, err := os.ReadFile(example)
		if err != nil {
			b.Fatal(err)
		}
		distinct := strings.NewReplacer("crm", "crm"+group, "shop", "shop"+group, "customers-", "customers"+group+"-", "orders-", "orders"+group+"-")
		if err := os.WriteFile(filepath.Join(folder, distinct.Replace(filepath.Base(example))), []byte(distinct.Replace(string(text))), 0o644); err != nil {
			b.Fatal(err)
		}
	}
	return folder
}
