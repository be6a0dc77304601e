package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestJobSummaryIsCutBeforeTheRunnerDropsIt(t *testing.T) {
	var all strings.Builder
	for i := range 800 {
		all.WriteString(sink(fmt.Sprintf("sink%03d", i)))
	}
	hub := newPull(t, nil, files{"all.json": all.String()})
	got := hub.pullJob().run(passed)
	wantEqual(t, "fits", len(got.summary) <= 900_000, true)
	wantEqual(t, "fences are closed", strings.Count(got.summary, "```"), 2*strings.Count(got.summary, "```mermaid"))
	wantText(t, got.summary[len(got.summary)-500:], "diagrams. Run `connectlint check`")
	wantText(t, hub.summary(), "diagrams. See the job summary")
}

func TestBaseWithTooManyBlobsIsNotFetched(t *testing.T) {
	base, rewritten := files{"old.json": sink("old", badLogging)}, files{}
	for i := range 501 {
		name := fmt.Sprintf("data/%d.txt", i)
		base[name], rewritten[name] = name, "rewritten by an earlier step"
	}
	hub := newPull(t, base, files{"orders.json": sink("orders", badTolerance)})
	job := hub.pullJob()
	job.workspace.write(rewritten)
	job.run(exitFindings).wantFaults("501 files would have to be fetched")
	wantList(t, "findings", hub.places("finding"), "orders.json:16")
	wantEqual(t, "read a blob", slices.Contains(hub.calls, getBlob), false)
}

func TestConnectorThatTheChangeLeavesUnreadIsNamed(t *testing.T) {
	template := strings.Replace(sink("orders"), "{\n", "{\n{{ if .a }}\n]\n{{ end }}\n", 1)
	hub := newPull(t, files{"orders.json": sink("orders")}, files{"orders.json": template})
	hub.pullJob().run(passed)
	wantText(t, hub.summary(), "Skipped files", "orders.json")
}
