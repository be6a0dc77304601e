package main

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestForkFallsBackToAnnotationsAndTheJobSummary(t *testing.T) {
	hub := newBrokenPull(t)
	hub.readOnly = true
	job := hub.pullJobFrom("contributor/pipelines")
	got := job.run(exitFindings)
	got.wantFaults("fork's token cannot upload", "fork's token cannot comment")
	wantList(t, "writes", hub.commentWrites(), createReview)
	wantList(t, "annotations", got.annotations(), "error orders.json:16")
	wantText(t, got.summary, "sometimes", "```mermaid", "cannot comment")
	wantText(t, job.workspace.read("connectlint.sarif"), "sometimes")
}

func TestMissingPermissionsAreNamed(t *testing.T) {
	hub := newBrokenPull(t)
	hub.readOnly = true
	hub.pullJob().run(exitFindings).wantFaults("security-events: write", "pull-requests: write")
}

// Each of these still ends with the whole review, posted once.
func TestFaultsThatCostNoComment(t *testing.T) {
	const secondary = "You have exceeded a secondary rate limit."
	answer := func(body object) fault {
		return func(w http.ResponseWriter, _ func()) { reply(w, http.StatusOK, body) }
	}
	for name, c := range map[string]struct {
		operation string
		fault     fault
		line      string
	}{
		"code scanning off":   {uploadSARIF, refusal(403, "Code Security must be enabled for this repository to use code scanning."), "Switch code scanning on"},
		"SARIF too large":     {uploadSARIF, refusal(413, "Payload Too Large"), "too large"},
		"code scanning down":  {uploadSARIF, refusal(503, "Service Unavailable"), "Re-run the job"},
		"SARIF rejected":      {getSARIF, answer(object{"processing_status": "failed", "errors": []string{"bad location"}}), "bad location"},
		"SARIF pending":       {getSARIF, answer(object{"processing_status": "pending"}), ""},
		"secondary limit":     {createReview, refusal(403, secondary, "Retry-After", "0"), "rate limit"},
		"too many requests":   {createComment, refusal(429, secondary, "Retry-After", "0"), "rate limit"},
		"primary limit":       {getTree, refusal(403, "API rate limit exceeded", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", "1"), "rate limit"},
		"failed read":         {listFiles, badGateway, ""},
		"read reply lost":     {getTree, lostReply, ""},
		"review not applied":  {createReview, badGateway, "only what is still missing"},
		"review reply lost":   {createReview, lostReply, "only what is still missing"},
		"summary not applied": {createComment, badGateway, "only what is still missing"},
		"summary reply lost":  {createComment, lostReply, "only what is still missing"},
		"review applied, 502": {createReview, func(w http.ResponseWriter, apply func()) { apply(); badGateway(w, nil) }, "only what is still missing"},
		"status is refused":   {getSARIF, notAccessible, "not yet confirmed"},
	} {
		t.Run(name, func(t *testing.T) {
			hub := newBrokenPull(t)
			hub.inject(c.operation, c.fault)
			got := hub.pullJob().run(exitFindings)
			hub.wantReviewed()
			wantEqual(t, "faults not met", len(hub.faults[c.operation]), 0)
			if c.line == "" {
				got.wantFaults()
			} else {
				wantEqual(t, "lines with "+c.line, strings.Count(got.log, c.line), 1)
			}
		})
	}
}

// Each of these loses the inline comments, so the summary takes them until a re-run.
func TestFaultsThatMoveCommentsToTheSummary(t *testing.T) {
	invalid := func(errors any) fault {
		return func(w http.ResponseWriter, _ func()) {
			reply(w, http.StatusUnprocessableEntity, object{"message": "Unprocessable Entity", "errors": errors})
		}
	}
	for name, c := range map[string]struct {
		operation string
		faults    []fault
		line      string
	}{
		"422 with strings": {createReview, []fault{invalid([]string{"Line could not be resolved"})}, "Line could not be resolved"},
		"422 with objects": {createReview, []fault{invalid([]object{{"code": "custom", "message": "was submitted too quickly"}})}, "too quickly"},
		"redirect":         {createReview, []fault{refusal(301, "Moved Permanently", "Location", "/repositories/1/pulls/7/reviews")}, "has moved"},
		"listing is down":  {listInline, slices.Repeat([]fault{badGateway}, 3), "HTTP 502"},
	} {
		t.Run(name, func(t *testing.T) {
			hub := newBrokenPull(t)
			hub.inject(c.operation, c.faults...)
			job := hub.pullJob()
			job.run(exitFindings).wantFaults(c.line)
			wantEqual(t, "inline comments", len(hub.inline), 0)
			wantText(t, hub.summary(), "sometimes", "```mermaid")
			job.run(exitFindings).wantFaults()
			hub.wantReviewed()
		})
	}
}

func TestRateLimitTooLongToWaitOut(t *testing.T) {
	hub := newBrokenPull(t)
	inAnHour := strconv.FormatInt(time.Now().Add(time.Hour).Unix(), 10)
	hub.inject(createReview, refusal(403, "API rate limit exceeded", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", inAnHour))
	job := hub.pullJob()
	got := job.run(exitFindings)
	got.wantFaults("when the rate limit has reset")
	wantList(t, "writes", hub.commentWrites(), createReview)
	wantText(t, got.summary, "sometimes", "```mermaid")
	job.run(exitFindings).wantFaults()
	hub.wantReviewed()
}

func TestFileWithNoPatch(t *testing.T) {
	hub := newPull(t,
		files{"big.json": withBadTasks(sink("big"))},
		files{"big.json": withBadTasks(sink("big", badTolerance)), "small.json": sink("small", badLogging)})
	hub.noPatch = "big.json"
	got := hub.pullJob().run(exitFindings)
	got.wantFaults("no diff for big.json")
	wantList(t, "findings", hub.places("finding"), "small.json:16")
	wantText(t, hub.summary(), "big.json:16", "```mermaid")
	wantList(t, "annotations", got.annotations(), "error big.json:16", "error small.json:16")
}

func TestOurCommentsAreFoundOnLaterPages(t *testing.T) {
	hub := newBrokenPull(t)
	head := hub.head()
	for range 130 {
		hub.add(&hub.comments, comment{User: reviewer, Body: "Looks good"})
		hub.add(&hub.inline, comment{User: reviewer, Body: "Hm", Path: "orders.json", OriginalLine: 16, Commit: head})
	}
	job := hub.pullJob()
	job.run(exitFindings)
	job.run(exitFindings)
	wantList(t, "writes of a re-run", hub.commentWrites())
}

func TestDuplicatesFromRacingRunsAreRemoved(t *testing.T) {
	hub := newBrokenPull(t)
	job := hub.pullJob()
	job.run(exitFindings)
	hub.add(&hub.inline, *hub.inline[0])
	hub.add(&hub.comments, *hub.comments[0])
	// The repeat of this delete finds the comment gone.
	hub.inject(deleteInline, lostReply)
	job.run(exitFindings).wantFaults()
	hub.wantReviewed()
}

// newPullOverOldMistakes makes a harmless edit to one of two connectors that each have an error.
func newPullOverOldMistakes(t *testing.T) *standIn {
	return newPull(t,
		files{"x/y/a.json": withBadTasks(sink("a")), "x/y/b.json": withBadTasks(sink("b"))},
		files{"README.md": "More\n", "x/y/a.json": withBadTasks(sink("a", retryDelay))})
}

func TestUnreadableBaseJudgesTheChangedFiles(t *testing.T) {
	hub := newPullOverOldMistakes(t)
	hub.inject(getTree, notFound)
	got := hub.pullJob().run(exitFindings)
	got.wantFaults("every finding in a changed file counts as new")
	wantList(t, "annotations", got.annotations(), "error x/y/a.json:5")
}

func TestBadTokenJudgesEverything(t *testing.T) {
	hub := newPullOverOldMistakes(t)
	for _, operation := range []string{listFiles, getCommit, getTree, uploadSARIF} {
		hub.inject(operation, refusal(http.StatusUnauthorized, "Bad credentials"))
	}
	got := hub.pullJob().run(exitFindings, "upload-sarif=false")
	got.wantFaults("Check the github-token input")
	wantList(t, "annotations", got.annotations(), "error x/y/a.json:5", "error x/y/b.json:5")
}

func TestListingsCutShortStillFindTheBase(t *testing.T) {
	hub := newPullOverOldMistakes(t)
	job := hub.pullJob()
	hub.maxTreeEntries = 1
	job.run(passed).wantFaults()
	wantList(t, "diagrams", hub.places("diagram"), "x/y/a.json:16")
	hub.maxTreeEntries, hub.maxFiles = 100, 1
	job.run(passed).wantFaults()
}
