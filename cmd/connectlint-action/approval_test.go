package main

import (
	"strings"
	"testing"
)

const (
	failOnChange = "fail-on-change=true"
	howToUnblock = "add the label `connectlint-approved`"
)

var approved = []object{{"name": "kafka"}, {"name": "Connectlint-Approved"}}

// newRenamingPull has a pull request that renames a sink on line 2, which loses its offsets.
func newRenamingPull(t *testing.T, extra ...string) *standIn {
	renamed := strings.Replace(sink("orders", extra...), `"name": "orders"`, `"name": "orders-v2"`, 1)
	return newPull(t, files{"orders.json": sink("orders")}, files{"orders.json": renamed})
}

func TestDangerousChangeBlocksUntilItHasTheLabel(t *testing.T) {
	hub := newRenamingPull(t)
	job := hub.pullJob()
	got := job.run(exitFindings, failOnChange)
	got.wantFaults()
	wantText(t, hub.summary(), "failed", howToUnblock)
	wantText(t, got.log, `add the label "connectlint-approved"`)
	wantEqual(t, "within the limit", len(hub.calls) <= 15, true)
	job.run(exitFindings, failOnChange, "fail-on=never")

	// The same job is a re-run, whose event has no label.
	hub.labels = approved
	got = job.run(passed, failOnChange)
	wantText(t, hub.summary(), "passed", "accepts 1 finding about the change")
	wantList(t, "findings", hub.places("finding"), "orders.json:2")
	wantList(t, "annotations", got.annotations(), "warning orders.json:2")
	wantList(t, "writes", hub.commentWrites(), editComment)
	wantList(t, "alerts", hub.uploads[2].lines)
}

func TestRemovedLabelDoesNotApproveARerun(t *testing.T) {
	job := newRenamingPull(t).pullJob()
	job.payload["pull_request"].(object)["labels"] = approved
	job.run(exitFindings, failOnChange)
}

func TestDangerousChangeFollowsFailOnByDefault(t *testing.T) {
	hub := newRenamingPull(t)
	job := hub.pullJob()
	job.run(passed)
	wantEqual(t, "asks for the label", strings.Contains(hub.summary(), howToUnblock), false)
	job.run(exitFindings, "fail-on=warning")
	wantText(t, hub.summary(), howToUnblock)
	hub.labels = approved
	job.run(passed, "fail-on=warning")
}

func TestLabelDoesNotCoverAMistake(t *testing.T) {
	hub := newRenamingPull(t, badLogging)
	job := hub.pullJob()
	job.run(exitFindings, failOnChange)
	wantText(t, hub.summary(), "does not cover 1 other finding")
	hub.labels = approved
	job.run(exitFindings, failOnChange)
}

func TestOrdinaryFindingInPlaceOfADangerNeedsTheLabelToo(t *testing.T) {
	unlisted := strings.Replace(sink("orders"), "mask,stamp", "stamp", 1)
	hub := newPull(t, files{"orders.json": sink("orders")}, files{"orders.json": unlisted})
	job := hub.pullJob()
	job.run(exitFindings, failOnChange, "fail-on=never")
	wantText(t, hub.summary(), howToUnblock)
	wantText(t, hub.ofKind("finding")[0].Body, "transform-not-listed")
	hub.labels = approved
	job.run(passed, failOnChange, "fail-on=never")
	job.run(exitFindings, failOnChange)
}

func TestHarmlessChangeNeedsNoLabel(t *testing.T) {
	hub := newPull(t, files{"orders.json": sink("orders")}, files{"orders.json": sink("orders", retryDelay)})
	hub.pullJob().run(passed, failOnChange)
	wantText(t, hub.ofKind("diagram")[0].Body, "1 effective setting changed", "`errors.retry.delay.max.ms`")
}

func TestLabelIsReadEvenIfTheFilesCannotBeListed(t *testing.T) {
	hub := newRenamingPull(t)
	hub.labels = approved
	job := hub.pullJob()
	hub.inject(listFiles, notAccessible)
	job.run(passed, failOnChange).wantFaults("files could not be listed")

	hub.inject(getPull, notAccessible, notAccessible)
	job.run(exitFindings, failOnChange).wantFaults("files could not be listed", "labels could not be read")
}

func TestDangerousChangeNeverBlocksAQueueOrAPush(t *testing.T) {
	hub := newRenamingPull(t)
	base := hub.git("rev-parse", "main")
	for _, job := range []*job{
		hub.job("merge_group", "refs/heads/gh-readonly-queue/main/pr-7-abc", hub.head(), object{"merge_group": object{"base_sha": base}}),
		hub.job("push", "refs/heads/feature", hub.head(), object{"before": base}),
	} {
		got := job.run(passed, failOnChange, "fail-on=warning")
		wantList(t, "annotations", got.annotations(), "warning orders.json:2")
		wantText(t, got.summary, "passed", "can fail only a pull request")
	}
}
