package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// action is the command under test. CONNECTLINT_ACTION_COMMAND replaces the fresh build with
// another command, such as one that starts the image. It must see the temporary folder and loopback.
var action = strings.Fields(os.Getenv("CONNECTLINT_ACTION_COMMAND"))

func TestMain(m *testing.M) {
	if slices.Contains(os.Args, withBug) {
		runWithBug()
		return
	}
	if len(action) == 0 {
		dir, err := os.MkdirTemp("", "connectlint-action")
		if err != nil {
			panic(err)
		}
		defer os.RemoveAll(dir)
		action = []string{filepath.Join(dir, "connectlint-action")}
		if output, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", action[0], ".").CombinedOutput(); err != nil {
			panic(fmt.Sprintf("building the Action: %v\n%s", err, output))
		}
	}
	m.Run()
}

// newPull starts a parallel test with one commit on main and one on the pull request's branch.
func newPull(t *testing.T, base, head files) *standIn {
	return newPullUnder(t, "", base, head)
}

func newPullUnder(t *testing.T, apiPrefix string, base, head files) *standIn {
	t.Parallel()
	repo := newRepository(t)
	repo.write(files{"README.md": "Pipelines\n"})
	repo.commit("main", base)
	repo.commit("feature", head)
	return newStandIn(repo, apiPrefix)
}

// job is what the runner gives to a step.
type job struct {
	hub             *standIn
	event, ref, sha string
	payload         object
	workspace       repository
	command         []string
}

func (s *standIn) job(event, ref, sha string, payload object) *job {
	return &job{s, event, ref, sha, payload, s.checkOut(sha), action}
}

func (s *standIn) pullJob() *job { return s.pullJobFrom("acme/pipelines") }

func (s *standIn) pullJobFrom(headRepository string) *job {
	return s.job("pull_request", "refs/pull/7/merge", s.testMerge(), object{"pull_request": object{
		"number": 7,
		"head":   object{"sha": s.head(), "repo": object{"full_name": headRepository}},
		// The payload's base lags behind a branch that has moved.
		"base": object{"sha": s.git("merge-base", "main", "feature"), "repo": object{"full_name": "acme/pipelines"}},
	}})
}

// outcome is what a step leaves behind on the runner.
type outcome struct {
	t                     *testing.T
	log, outputs, summary string
}

// run runs the Action with inputs given as "name=value", and checks its exit status. There is no
// PATH, as there is nothing to run in the image.
func (j *job) run(wantStatus int, inputs ...string) outcome {
	t := j.hub.t
	t.Helper()
	temp := repository{t, t.TempDir()}
	payload, err := json.Marshal(j.payload)
	must(t, err)
	temp.write(files{"event.json": string(payload), "output": "", "summary": ""})
	command := exec.Command(j.command[0], j.command[1:]...)
	command.Dir = j.workspace.dir
	command.Env = []string{
		"GITHUB_EVENT_NAME=" + j.event, "GITHUB_REF=" + j.ref, "GITHUB_SHA=" + j.sha, "GITHUB_REPOSITORY=acme/pipelines", "GITHUB_RUN_ID=99",
		"GITHUB_API_URL=" + j.hub.url + j.hub.prefix, "GITHUB_SERVER_URL=" + j.hub.url, "GITHUB_WORKSPACE=" + j.workspace.dir,
		"GITHUB_EVENT_PATH=" + temp.dir + "/event.json", "GITHUB_OUTPUT=" + temp.dir + "/output", "GITHUB_STEP_SUMMARY=" + temp.dir + "/summary",
		"INPUT_GITHUB-TOKEN=" + testToken,
	}
	for _, input := range inputs {
		name, value, _ := strings.Cut(input, "=")
		command.Env = append(command.Env, "INPUT_"+strings.ToUpper(name)+"="+value)
	}
	j.hub.mu.Lock()
	j.hub.calls = nil
	j.hub.mu.Unlock()
	log, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		must(t, err)
	}
	// Taking the lock orders the stand-in's writes before the test's reads.
	j.hub.mu.Lock()
	defer j.hub.mu.Unlock()
	t.Logf("%d requests; log:\n%s", len(j.hub.calls), log)
	if status := command.ProcessState.ExitCode(); status != wantStatus {
		t.Fatalf("exit status %d, want %d", status, wantStatus)
	}
	return outcome{t, string(log), temp.read("output"), temp.read("summary")}
}

func (r repository) read(name string) string {
	content, err := os.ReadFile(filepath.Join(r.dir, name))
	must(r.t, err)
	return string(content)
}

func (o outcome) matches(pattern, template string) []string {
	var found []string
	re := regexp.MustCompile(pattern)
	for _, line := range re.FindAllString(o.log, -1) {
		found = append(found, re.ReplaceAllString(line, template))
	}
	return found
}

// annotations lists those on a file, as "level path:line".
func (o outcome) annotations() []string {
	return o.matches(`(?m)^::(\w+) title=[^,]*,file=([^,]*),line=(\d+).*`, "$1 $2:$3")
}

// wantFaults checks that the run reports exactly one line for each phrase.
func (o outcome) wantFaults(phrases ...string) {
	o.t.Helper()
	lines := o.matches(`(?m)^::\w+ title=connectlint[^,:]*::(.*)`, "$1")
	if len(lines) != len(phrases) {
		o.t.Fatalf("faults: got %q, want one for each of %q", lines, phrases)
	}
	for i, phrase := range phrases {
		wantText(o.t, lines[i], phrase)
	}
}

// places lists the inline comments of a kind, "finding" or "diagram", as "path:line".
func (s *standIn) places(kind string) []string {
	var places []string
	for _, c := range s.ofKind(kind) {
		places = append(places, fmt.Sprintf("%s:%d", c.Path, c.Line))
	}
	return places
}

func (s *standIn) ofKind(kind string) []*comment {
	marker := regexp.MustCompile(`^<!-- connectlint:v1 job=\S* ` + kind + `=[0-9a-f]+ -->\n`)
	return slices.DeleteFunc(slices.Clone(s.inline), func(c *comment) bool { return !marker.MatchString(c.Body) })
}

// summary returns the pull request's only comment.
func (s *standIn) summary() string {
	s.t.Helper()
	if len(s.comments) != 1 {
		s.t.Fatalf("%d summary comments, want 1", len(s.comments))
	}
	return s.comments[0].Body
}

// commentWrites lists the last run's writes, other than the SARIF upload.
func (s *standIn) commentWrites() []string {
	return slices.DeleteFunc(slices.Clone(s.calls), func(call string) bool { return strings.HasPrefix(call, "GET") || call == uploadSARIF })
}

func wantList(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func wantText(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
