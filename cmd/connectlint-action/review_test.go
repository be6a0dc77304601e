package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/reporter"
)

const (
	passed     = 0
	retryDelay = `"errors.retry.delay.max.ms": "1000"`
	// A sink's tasks.max is on line 5, outside the hunk of its extra settings.
	goodTasks, badTasks = `"tasks.max": "1"`, `"tasks.max": "many"`
)

// newBrokenPull has a pull request that brings one error, on line 16 of orders.json.
func newBrokenPull(t *testing.T) *standIn {
	return newPull(t, files{"orders.json": sink("orders")}, files{"orders.json": sink("orders", badTolerance)})
}

// wantReviewed checks the comments that the pull request of newBrokenPull should end with.
func (s *standIn) wantReviewed() {
	s.t.Helper()
	wantList(s.t, "findings", s.places("finding"), "orders.json:16")
	wantList(s.t, "diagrams", s.places("diagram"), "orders.json:16")
	wantText(s.t, s.summary(), "failed")
}

func withBadTasks(connector string) string { return strings.Replace(connector, goodTasks, badTasks, 1) }

func TestFirstPushOfThreeConnectors(t *testing.T) {
	hub := newPull(t,
		files{"a.json": sink("a"), "b.json": withBadTasks(sink("b")), "c.json": sink("c"), "same.json": withBadTasks(sink("same"))},
		files{"a.json": sink("a", retryDelay, badTolerance), "b.json": withBadTasks(sink("b", retryDelay)), "c.json": sink("c", badLogging)})
	job := hub.pullJob()
	got := job.run(exitFindings)

	got.wantFaults()
	wantEqual(t, "reviews", hub.reviews, 1)
	wantList(t, "findings", hub.places("finding"), "a.json:17", "c.json:16")
	wantList(t, "diagrams", hub.places("diagram"), "a.json:17", "b.json:16", "c.json:16")
	wantText(t, hub.ofKind("finding")[0].Body, "sometimes")
	wantText(t, hub.ofKind("diagram")[0].Body, "```mermaid", "/acme/pipelines/blob/"+hub.head()+"/a.json#L")
	wantText(t, hub.summary(), "<!-- connectlint:v1 job= summary -->\n", "failed", "/acme/pipelines/actions/runs/99")
	wantList(t, "annotations", got.annotations(), "error a.json:17", "error c.json:16")
	wantEqual(t, "diagrams in the job summary", strings.Count(got.summary, "```mermaid"), 3)
	wantEqual(t, "outputs", got.outputs, "sarif-file=connectlint.sarif\nconnectors=4\nerrors=2\nwarnings=0\n")
	wantText(t, job.workspace.read("connectlint.sarif"), `"2.1.0"`, reporter.Version)
	wantEqual(t, "uploads", len(hub.uploads), 1)
	wantEqual(t, "uploaded ref", hub.uploads[0].ref, "refs/pull/7/merge")
	wantList(t, "alerts", hub.uploads[0].lines, "a.json:17", "b.json:5", "c.json:16", "same.json:5")
	if len(hub.calls) > 15 {
		t.Errorf("%d requests, want at most 15: %q", len(hub.calls), hub.calls)
	}
	t.Log(hub.summary())
}

func TestRerunAndUnrelatedPushPostNothing(t *testing.T) {
	hub := newBrokenPull(t)
	job := hub.pullJob()
	job.run(exitFindings)
	job.run(exitFindings)
	wantList(t, "writes of a re-run", hub.commentWrites())
	hub.commit("feature", files{"README.md": "More\n"})
	hub.pullJob().run(exitFindings)
	wantList(t, "writes after a push", hub.commentWrites())
	hub.wantReviewed()
}

func TestFixRemovesTheCommentUnlessSomeoneReplied(t *testing.T) {
	hub := newPull(t, nil, files{"orders.json": sink("orders", badTolerance, badLogging)})
	hub.pullJob().run(exitFindings)
	answered, summaryID := hub.ofKind("finding")[0], hub.comments[0].ID
	hub.add(&hub.inline, comment{User: reviewer, Body: "Why?", InReplyTo: answered.ID, Path: answered.Path, Commit: answered.Commit})

	hub.commit("feature", files{"orders.json": sink("orders")})
	job := hub.pullJob()
	job.run(passed)
	wantEqual(t, "finding comments", len(hub.ofKind("finding")), 1)
	wantText(t, answered.Body, "No longer reported", "sometimes")
	wantText(t, hub.summary(), "passed")
	wantEqual(t, "summary comment", hub.comments[0].ID, summaryID)
	wantList(t, "alerts", hub.uploads[1].lines)
	job.run(passed)
	wantList(t, "writes of a re-run", hub.commentWrites())
}

func TestCommentsFollowEdits(t *testing.T) {
	hub := newPull(t, nil, files{"orders.json": sink("orders", badTolerance)})
	hub.pullJob().run(exitFindings)
	finding, diagram := hub.ofKind("finding")[0], hub.ofKind("diagram")[0]

	hub.commit("feature", files{"orders.json": strings.Replace(sink("orders", retryDelay, badTolerance), "email", "phone", 1)})
	hub.pullJob().run(exitFindings)
	wantEqual(t, "reviews", hub.reviews, 1)
	wantEqual(t, "line of the moved finding", finding.Line, 17)
	wantText(t, diagram.Body, "phone")

	// Editing the line itself outdates its comment, which the diff then hides.
	hub.commit("feature", files{"orders.json": sink("orders", `"errors.tolerance": "often"`)})
	hub.pullJob().run(exitFindings)
	wantList(t, "findings", hub.places("finding"), "orders.json:16")
	wantText(t, hub.ofKind("finding")[0].Body, "often")
}

func TestPullRequestWithoutConnectorsGetsNoComment(t *testing.T) {
	old := withBadTasks(sink("orders"))
	hub := newPull(t, files{"orders.json": old}, files{"README.md": "More\n", "package.json": "{}\n"})
	got := hub.pullJob().run(passed)
	wantList(t, "writes", hub.commentWrites())
	wantList(t, "annotations", got.annotations())
	wantList(t, "alerts", hub.uploads[0].lines, "orders.json:5")

	hub.commit("feature", files{"new.json": sink("new")})
	hub.pullJob().run(passed)
	wantText(t, hub.summary(), "passed")
	hub.commit("feature", files{"new.json": removed})
	hub.pullJob().run(passed)
	wantEqual(t, "comments after the revert", len(hub.comments)+len(hub.inline), 0)
}

func TestMovedRemovedAndReformattedConnectorsGetALine(t *testing.T) {
	old := withBadTasks(sink("orders"))
	hub := newPull(t,
		files{"orders.json": old, "gone.json": sink("gone"), "tidy.json": sink("tidy")},
		files{"orders.json": removed, "moved/orders.json": old, "gone.json": removed, "tidy.json": strings.ReplaceAll(sink("tidy"), "  ", "\t")})
	hub.pullJob().run(passed)
	wantEqual(t, "inline comments", len(hub.inline), 0)
	wantText(t, hub.summary(), "`gone` was removed", "moved/orders.json", "tidy.json")
}

func TestFindingOutsideTheDiffGoesToTheSummary(t *testing.T) {
	const list = `"transforms": "mask,stamp"`
	padded := strings.Replace(sink("orders"), list+",\n", list+",\n\n\n\n\n", 1)
	hub := newPull(t, files{"orders.json": padded}, files{"orders.json": strings.Replace(padded, "mask,stamp", "mask", 1)})
	got := hub.pullJob().run(exitFindings, "fail-on=warning")
	wantList(t, "findings", hub.places("finding"))
	wantText(t, hub.summary(), "orders.json:17", "stamp")
	wantEqual(t, "annotations", len(got.annotations()), 1)
}

func TestFindingThatTheChangeSilencesIsShown(t *testing.T) {
	hub := newPull(t, nil, files{
		"orders.json":      sink("orders", badTolerance),
		".connectlint.yml": "ignore:\n  - path: orders.json\n    reason: trust me\n",
	})
	got := hub.pullJob().run(passed)
	wantList(t, "annotations", got.annotations(), "warning orders.json:16")
	wantText(t, hub.summary(), "Silenced", "trust me")
}

func TestOneHundredAndFiftyConnectors(t *testing.T) {
	head := files{}
	for i := range 150 {
		name := fmt.Sprintf("sink%03d", i)
		// The errors come last, on the second page of files, so that only sorting puts them first.
		if head[name+".json"] = sink(name, goodTasks); i >= 110 {
			head[name+".json"] = sink(name, badTolerance)
		}
	}
	hub := newPull(t, nil, head)
	job := hub.pullJob()
	got := job.run(exitFindings)

	wantEqual(t, "reviews", hub.reviews, 1)
	wantEqual(t, "inline diagrams", len(hub.ofKind("diagram")), 30)
	wantEqual(t, "inline findings", len(hub.ofKind("finding")), 30)
	for _, c := range hub.ofKind("finding") {
		wantText(t, c.Body, "Error")
	}
	wantText(t, hub.summary(), "sink149.json:16")
	drawn := regexp.MustCompile("`sink\\d+`.*\n\n```mermaid").FindAllString(got.summary, -1)
	wantEqual(t, "diagrams in the job summary", len(drawn), 150)
	wantEqual(t, "error annotations", strings.Count(got.log, "::error "), 10)
	wantText(t, got.outputs, "connectors=150\nerrors=40\n")
	job.run(exitFindings)
	wantList(t, "writes of a re-run", hub.commentWrites())
}

func TestTwoJobsLeaveEachOtherAlone(t *testing.T) {
	hub := newPull(t, nil, files{"shop/a.json": sink("a", badTolerance), "bank/b.json": sink("b", badTolerance)})
	job := hub.pullJob()
	job.run(exitFindings, "id=shop", "paths=shop")
	job.run(exitFindings, "id=shop-bank", "exclude=shop/**")
	wantList(t, "findings", hub.places("finding"), "shop/a.json:16", "bank/b.json:16")
	wantList(t, "categories", []string{hub.uploads[0].category, hub.uploads[1].category}, "connectlint/shop/", "connectlint/shop-bank/")

	hub.commit("feature", files{"shop/a.json": sink("a")})
	hub.pullJob().run(passed, "id=shop", "paths=shop")
	wantList(t, "findings", hub.places("finding"), "bank/b.json:16")
	wantEqual(t, "summaries", len(hub.comments), 2)
	wantText(t, hub.comments[0].Body, "passed", "`shop`")
	wantText(t, hub.comments[1].Body, "failed", "`shop-bank`")
}

func TestPastedMarkersAreNotOurs(t *testing.T) {
	for _, actor := range []user{workflowBot, machineUser} {
		t.Run(actor.Type, func(t *testing.T) {
			hub := newBrokenPull(t)
			hub.actor = actor
			job := hub.pullJob()
			job.run(exitFindings)
			for _, c := range append(hub.ofKind("finding"), hub.comments...) {
				c.User = reviewer
			}
			job.run(exitFindings)
			wantList(t, "writes", hub.commentWrites(), createReview, createComment)
			job.run(exitFindings)
			wantList(t, "writes of a re-run", hub.commentWrites())
		})
	}
}

func TestRepositoryTextStaysText(t *testing.T) {
	const secret, name = "hunter2-Zq81xk", "::odd, 100% #1 é.json"
	hub := newPull(t, nil, files{name: sink("orders", `"errors.tolerance": "x\n::stop-commands::y ##[error]z"`, `"connection.password": "`+secret+`"`)})
	job := hub.pullJob()
	got := job.run(exitFindings)
	for line := range strings.Lines(got.log) {
		if strings.Contains(line, "##[") || strings.HasPrefix(strings.TrimSpace(line), "::") && !regexp.MustCompile(`^::(error|warning|notice) title=`).MatchString(line) {
			t.Errorf("the runner would obey %q", line)
		}
	}
	wantText(t, got.log, "file=%3A%3Aodd%2C 100%25 #1 é.json,line=16")
	wantText(t, hub.ofKind("diagram")[0].Body, "odd,%20100%25%20%231%20%C3%A9.json#L")
	everything := got.log + got.summary + hub.summary() + job.workspace.read("connectlint.sarif")
	for _, c := range hub.inline {
		everything += c.Body
	}
	if strings.Contains(everything, secret) || strings.Contains(everything, testToken) {
		t.Errorf("a secret is in the output:\n%s", everything)
	}
}
