package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// newMovedBase has a main that has since added three lines to the file, and a mistake of its own.
func newMovedBase(t *testing.T) *standIn {
	hub := newBrokenPull(t)
	hub.commit("main", files{"orders.json": "\n\n\n" + sink("orders"), "other.json": sink("other", badLogging)})
	return hub
}

func TestMovedBaseKeepsTheHeadsLines(t *testing.T) {
	hub := newMovedBase(t)
	got := hub.pullJob().run(exitFindings)
	got.wantFaults()
	hub.wantReviewed()
	wantList(t, "annotations", got.annotations(), "error orders.json:16")
	wantText(t, got.summary, "/blob/"+hub.head()+"/orders.json#L16")
	// Alerts belong to the test merge.
	wantList(t, "alerts", hub.uploads[0].lines, "orders.json:19", "other.json:16")
}

func TestCheckoutOfTheHeadIsComparedWithTheMergeBase(t *testing.T) {
	hub := newMovedBase(t)
	job := hub.pullJob()
	job.workspace = hub.checkOut(hub.head())
	job.workspace.git("checkout", "--quiet", "-b", "feature")
	job.run(exitFindings).wantFaults()
	hub.wantReviewed()
	wantEqual(t, "other.json looks removed", strings.Contains(hub.summary(), "other"), false)
	wantEqual(t, "uploaded ref", hub.uploads[0].ref, "refs/pull/7/head")
}

func TestCheckoutOfAnotherCommitIsPointedOut(t *testing.T) {
	hub := newBrokenPull(t)
	job := hub.pullJob()
	job.workspace = hub.checkOut(hub.git("rev-parse", "main"))
	job.run(passed).wantFaults("neither the pull request's head nor its test merge", "SARIF was not uploaded")
}

func TestSparseCheckoutWithCRLFChangesNothing(t *testing.T) {
	hub := newPull(t, files{"a.json": sink("a"), "elsewhere/b.json": sink("b")}, files{"README.md": "More\n"})
	job := hub.pullJob()
	job.workspace.write(files{"elsewhere/b.json": removed, "a.json": strings.ReplaceAll(sink("a"), "\n", "\r\n")})
	job.run(passed)
	wantList(t, "writes", hub.commentWrites())
	wantEqual(t, "read a blob", slices.Contains(hub.calls, getBlob), false)
}

func TestRunForAnOlderHeadPostsNothing(t *testing.T) {
	hub := newBrokenPull(t)
	job := hub.pullJob()
	hub.commit("feature", files{"orders.json": "\n" + sink("orders")})
	got := job.run(exitFindings)
	got.wantFaults("newer commit")
	wantList(t, "writes", hub.commentWrites())
	wantList(t, "annotations", got.annotations(), "error orders.json:16")
}

func TestEmptyPayloadFallsBackToTheRef(t *testing.T) {
	hub := newBrokenPull(t)
	job := hub.pullJob()
	job.payload = object{}
	job.run(exitFindings).wantFaults()
	hub.wantReviewed()
}

func TestEnterpriseServer(t *testing.T) {
	hub := newPullUnder(t, "/api/v3", files{"orders.json": sink("orders")}, files{"orders.json": sink("orders", badTolerance)})
	hub.pullJob().run(exitFindings).wantFaults()
	hub.wantReviewed()
	wantText(t, hub.ofKind("diagram")[0].Body, hub.url+"/acme/pipelines/blob/")
}

func TestEventsWithoutAPullRequest(t *testing.T) {
	const queue = "refs/heads/gh-readonly-queue/main/pr-7-abc"
	newOnly, everything := []string{"error new.json:16"}, []string{"error new.json:16", "error old.json:16"}
	before := func(base string) object { return object{"before": base} }
	for name, c := range map[string]struct {
		event, ref  string
		payload     func(base string) object
		annotations []string
		uploads     int
	}{
		"merge queue":       {"merge_group", queue, func(base string) object { return object{"merge_group": object{"base_sha": base}} }, newOnly, 0},
		"push to the queue": {"push", queue, before, newOnly, 0},
		"push":              {"push", "refs/heads/feature", before, newOnly, 1},
		"new branch":        {"push", "refs/heads/feature", func(string) object { return before(strings.Repeat("0", 40)) }, everything, 1},
		"manual run":        {"workflow_dispatch", "refs/heads/feature", func(string) object { return object{} }, everything, 1},
	} {
		t.Run(name, func(t *testing.T) {
			hub := newPull(t, files{"old.json": sink("old", badLogging)}, files{"new.json": sink("new", badTolerance)})
			got := hub.job(c.event, c.ref, hub.head(), c.payload(hub.git("rev-parse", "main"))).run(exitFindings)
			got.wantFaults()
			wantList(t, "annotations", got.annotations(), c.annotations...)
			wantList(t, "writes", hub.commentWrites())
			wantEqual(t, "uploads", len(hub.uploads), c.uploads)
			wantText(t, got.summary, "failed", "```mermaid")
		})
	}
}

func TestCouldNotRun(t *testing.T) {
	for phrase, prepare := range map[string]func(*job){
		"trigger this workflow with pull_request": func(j *job) { j.event = "pull_request_target" },
		"add an actions/checkout step":            func(j *job) { j.workspace.dir = j.hub.t.TempDir() },
		"checked out in": func(j *job) {
			j.workspace.dir = j.hub.t.TempDir()
			j.workspace.git("init", "--quiet", "app")
		},
		".connectlint.yml": func(j *job) { j.workspace.write(files{".connectlint.yml": "nonsense: [\n"}) },
		"writing the sarif-file": func(j *job) {
			must(j.hub.t, os.Symlink(filepath.Join(j.hub.t.TempDir(), "outside"), filepath.Join(j.workspace.dir, "connectlint.sarif")))
		},
	} {
		t.Run(strings.ReplaceAll(phrase, "/", " "), func(t *testing.T) {
			hub := newBrokenPull(t)
			job := hub.pullJob()
			prepare(job)
			job.run(exitCouldNotRun).wantFaults(phrase)
			wantEqual(t, "writes", len(hub.commentWrites())+len(hub.uploads), 0)
		})
	}
}

func TestBaseIsWorkedOutFromPatches(t *testing.T) {
	long := strings.Repeat("line\n", 20)
	hub := newPull(t,
		files{
			"gone.json": sink("gone"), "old.json": sink("renamed"), "two-hunks.txt": "a\n" + long + "b\n" + long, "crlf.txt": "a\r\nb\r\n",
			"gains-newline.txt": "a\nb", "loses-newline.txt": "a\nb\n", "never-newline.txt": "a\nb", "was-empty.txt": "", "emptied.txt": "-a\n\n",
		},
		files{
			"gone.json": removed, "old.json": removed, "new.json": sink("renamed", retryDelay), "two-hunks.txt": long + "c\nd\n" + long, "crlf.txt": "a\r\nc\r\n",
			"gains-newline.txt": "a\nb\n", "loses-newline.txt": "a\nb", "never-newline.txt": "c\nb", "was-empty.txt": "a\n", "emptied.txt": "",
		})
	hub.pullJob().run(passed).wantFaults()
	wantEqual(t, "read a blob", slices.Contains(hub.calls, getBlob), false)
	wantList(t, "diagrams", hub.places("diagram"), "new.json:16")
	wantText(t, hub.summary(), "`gone` was removed")
}

func TestFindingOnALineThatOnlyTheTargetBranchHas(t *testing.T) {
	const stamp = `"transforms.stamp.offset.field"`
	withPredicate := sink("orders", `"predicates": "gone"`, `"predicates.gone.type": "org.apache.kafka.connect.transforms.predicates.RecordIsTombstone"`)
	hub := newPull(t, files{"orders.json": withPredicate}, files{"orders.json": sink("orders")})
	hub.commit("main", files{"orders.json": strings.Replace(withPredicate, stamp, `"transforms.stamp.predicate": "gone",`+"\n    "+stamp, 1)})
	got := hub.pullJob().run(exitFindings)
	// The line before it is in the diff, where a comment would point at the wrong setting.
	wantList(t, "findings", hub.places("finding"))
	wantList(t, "annotations", got.annotations(), "error orders.json:13")
	wantText(t, hub.summary(), "predicate-undefined")
}

func TestThreeConnectorsEditedOnBothSidesStayWithinFifteenRequests(t *testing.T) {
	base, head, moved := files{}, files{}, files{}
	for _, name := range []string{"a", "b", "c"} {
		file := name + ".json"
		base[file], head[file] = sink(name, retryDelay), sink(name, badTolerance)
		// The edit is close enough to be in the context of the pull request's patch.
		moved[file] = "\n\n" + strings.Replace(withBadTasks(base[file]), `"offset"`, `"position"`, 1)
	}
	hub := newPull(t, base, head)
	hub.commit("main", moved)
	hub.pullJob().run(exitFindings).wantFaults()
	wantList(t, "findings", hub.places("finding"), "a.json:16", "b.json:16", "c.json:16")
	wantEqual(t, "within the limit", len(hub.calls) <= 15, true)
}

func TestPayloadWithOnlyANumberAndAHead(t *testing.T) {
	hub := newMovedBase(t)
	job := hub.job("pull_request", "", hub.head(), object{"number": 7, "pull_request": object{"head": object{"sha": hub.head()}}})
	job.run(exitFindings).wantFaults()
	hub.wantReviewed()
}

func TestAnotherCheckoutInTheWorkspaceIsNoPartOfTheChange(t *testing.T) {
	hub := newPull(t, nil, files{"orders.json": sink("orders")})
	job := hub.pullJob()
	job.workspace.write(files{"tools/.git/HEAD": "ref: refs/heads/main\n", "tools/example.json": sink("example", badTolerance)})
	job.run(passed)
	wantList(t, "diagrams", hub.places("diagram"), "orders.json:18")
}

func TestFileThatReplacesALinkIsNew(t *testing.T) {
	t.Parallel()
	repo := newRepository(t)
	link := filepath.Join(repo.dir, "orders.json")
	must(t, os.Symlink("shared.json", link))
	repo.commit("main", files{"shared.json": sink("shared")})
	must(t, os.Remove(link))
	repo.commit("feature", files{"orders.json": sink("orders", badTolerance)})
	hub := newStandIn(repo, "")
	got := hub.job("push", "refs/heads/feature", hub.head(), object{"before": hub.git("rev-parse", "main")})
	// The stand-in lists one patch for each file, and git gives two for a change of type.
	hub.inject(compare, notAccessible)
	wantList(t, "annotations", got.run(exitFindings).annotations(), "error orders.json:16")
}
