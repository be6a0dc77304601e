package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// repository is a real git repository. The pull request merges its branch "feature" into "main".
type repository struct {
	t   *testing.T
	dir string
}

// files maps paths to their new content.
type files map[string]string

// removed is the content that deletes a file.
const removed = "\x00"

func newRepository(t *testing.T) repository {
	r := repository{t, t.TempDir()}
	r.git("init", "--quiet", "--initial-branch=main")
	return r
}

func (r repository) try(args ...string) (string, error) {
	command := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	command.Dir = r.dir
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	output, err := command.Output()
	return string(output), err
}

func (r repository) git(args ...string) string {
	output, err := r.try(args...)
	if err != nil {
		r.t.Errorf("git %s: %v", args, err)
	}
	return strings.TrimSuffix(output, "\n")
}

// commit adds a commit to a branch, which starts from main if it is new.
func (r repository) commit(branch string, changes files) {
	if _, err := r.try("checkout", "--quiet", branch); err != nil && branch != "main" {
		r.git("checkout", "--quiet", "-b", branch, "main")
	}
	r.write(changes)
	r.git("add", "--all")
	r.git("commit", "--quiet", "--allow-empty", "--message", "Change "+branch)
}

func (r repository) write(changes files) {
	for name, content := range changes {
		name = filepath.Join(r.dir, name)
		must(r.t, os.MkdirAll(filepath.Dir(name), 0o755))
		if content == removed {
			must(r.t, os.Remove(name))
		} else {
			must(r.t, os.WriteFile(name, []byte(content), 0o644))
		}
	}
}

// testMerge makes the commit that GitHub keeps at refs/pull/N/merge.
func (r repository) testMerge() string {
	r.git("checkout", "--quiet", "--detach", "main")
	r.git("merge", "--quiet", "--no-ff", "--no-edit", "feature")
	r.git("update-ref", "refs/pull/7/merge", "HEAD")
	return r.git("rev-parse", "HEAD")
}

// checkOut fetches one commit with no history, as actions/checkout does.
func (r repository) checkOut(commit string) repository {
	workspace := newRepository(r.t)
	workspace.git("fetch", "--quiet", "--depth=1", r.dir, commit)
	workspace.git("checkout", "--quiet", "--detach", commit)
	return workspace
}

// diffEntry is a changed file as GitHub lists it.
type diffEntry struct {
	SHA      string `json:"sha"`
	Filename string `json:"filename"`
	Previous string `json:"previous_filename,omitempty"`
	Status   string `json:"status"`
	Patch    string `json:"patch,omitempty"`
}

// diff lists the changes from the merge base of two commits to the second.
func (r repository) diff(base, head string) []diffEntry {
	entries := []diffEntry{}
	patches := strings.Split(r.git("diff", "-M", base+"..."+head), "\ndiff --git ")
	fields := strings.Split(r.git("diff", "-M", "--raw", "--no-abbrev", "-z", base+"..."+head), "\x00")
	for ; len(fields) > 1; fields = fields[2:] {
		var entry diffEntry
		header := strings.Fields(fields[0])
		entry.Status = map[byte]string{'A': "added", 'D': "removed", 'M': "modified", 'R': "renamed"}[header[4][0]]
		if entry.Status == "renamed" {
			entry.Previous, fields = fields[1], fields[1:]
		}
		entry.SHA, entry.Filename = header[3], fields[1]
		if _, hunks, found := strings.Cut(patches[len(entries)], "\n@@"); found {
			entry.Patch = "@@" + hunks
		}
		entries = append(entries, entry)
	}
	return entries
}

type hunk struct{ oldStart, oldCount, newStart, newCount int }

var hunkHeader = regexp.MustCompile(`(?m)^@@ -(\d+),?(\d*) \+(\d+),?(\d*) @@`)

// hunksOf reads only the headers, so that it shares no mistake with the Action's reader.
func hunksOf(patch string) []hunk {
	number := func(text string) int {
		if n, err := strconv.Atoi(text); err == nil {
			return n
		}
		return 1
	}
	var hunks []hunk
	for _, m := range hunkHeader.FindAllStringSubmatch(patch, -1) {
		hunks = append(hunks, hunk{number(m[1]), number(m[2]), number(m[3]), number(m[4])})
	}
	return hunks
}

// follow returns where a line of one commit is in another, or 0 if it was changed.
func (r repository) follow(path string, line int, from, to string) int {
	if from == to {
		return line
	}
	moved := line
	for _, h := range hunksOf(r.git("diff", "-U0", from, to, "--", path)) {
		if line >= h.oldStart && line < h.oldStart+h.oldCount {
			return 0
		}
		if line > h.oldStart {
			moved += h.newCount - h.oldCount
		}
	}
	return moved
}

// Settings that are each one error on their own line.
const (
	badTolerance = `"errors.tolerance": "sometimes"`
	badLogging   = `"errors.log.enable": "maybe"`
)

// sink returns a correct connector with extra settings, which start on line 16.
func sink(name string, extra ...string) string {
	settings := strings.Join(append(extra, ""), ",\n    ")
	return fmt.Sprintf(`{
  "name": "%[1]s",
  "config": {
    "connector.class": "org.apache.kafka.connect.file.FileStreamSinkConnector",
    "tasks.max": "1",
    "topics": "%[1]s",
    "key.converter": "org.apache.kafka.connect.storage.StringConverter",
    "value.converter": "org.apache.kafka.connect.json.JsonConverter",
    "value.converter.schemas.enable": "false",
    "transforms": "mask,stamp",
    "transforms.mask.type": "org.apache.kafka.connect.transforms.MaskField$Value",
    "transforms.mask.fields": "email",
    "transforms.stamp.type": "org.apache.kafka.connect.transforms.InsertField$Value",
    "transforms.stamp.offset.field": "offset",
    "errors.retry.timeout": "0",
    %[2]s"file": "/data/%[1]s.txt"
  }
}
`, name, settings)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
