// Package peers times connectlint beside other tools. See docs/performance.md.
package peers

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func BenchmarkOneFile(b *testing.B) {
	binary := build(b)
	compare(b, row{work: "One file", peer: "actionlint, one workflow", goal: 2}, 101, check(b, binary, pipelines(1), 1), actionlint(b, 1))
}

func BenchmarkThousand(b *testing.B) {
	binary := build(b)
	compare(b, row{work: "1,000 connectors", peer: "actionlint, 1,000 workflows", goal: 0.5}, 21, check(b, binary, pipelines(1000), 1000), actionlint(b, 1000))
}

func BenchmarkTenThousand(b *testing.B) {
	binary := build(b)
	compare(b, row{work: "10,000 connectors", peer: "connectlint, 1,000", goal: 12}, 7,
		check(b, binary, pipelines(10_000), 10_000), check(b, binary, pipelines(1000), 1000))
}

func BenchmarkLargeRepository(b *testing.B) {
	ours := check(b, build(b), concat(pipelines(20), otherFiles(100_000)), 20)
	ripgrep := program{folder: ours.folder, args: []string{"rg", "--no-config", "--files-with-matches", "--fixed-strings", "connector.class"}, says: "source-0.json"}
	compare(b, row{work: "20 among 100,000 files", peer: "ripgrep", goal: 2}, 7, ours, ripgrep)
}

func build(b *testing.B) string {
	binary := filepath.Join(b.TempDir(), "connectlint")
	compiler := exec.Command("go", "build", "-o", binary, "../..")
	compiler.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := compiler.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	return binary
}

func check(b *testing.B, binary string, content files, connectors int) program {
	return program{folder: repository(b, content), args: []string{binary, "check"}, says: fmt.Sprintf("Traced %d of %[1]d ", connectors)}
}

// actionlint is told to start no other linter, which would take most of its time.
func actionlint(b *testing.B, count int) program {
	return program{folder: repository(b, workflows(count)), args: []string{"actionlint", "-shellcheck=", "-pyflakes="}}
}
