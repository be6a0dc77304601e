package main

import (
	"strings"
	"testing"
)

const (
	loudReload = `"config.action.reload": "NONE"`
	suggestion = "```suggestion\n"
)

func (s *standIn) wantSuggestion(startLine, line int, lines string) {
	s.t.Helper()
	posted := s.ofKind("finding")[0]
	wantEqual(s.t, "range", [2]int{posted.StartLine, posted.Line}, [2]int{startLine, line})
	wantText(s.t, posted.Body, suggestion+lines+"```\n")
}

func (s *standIn) wantOnlyTheTitle() {
	s.t.Helper()
	body := s.ofKind("finding")[0].Body
	wantText(s.t, body, "`connectlint check --fix` will ")
	wantEqual(s.t, "has a suggestion", strings.Contains(body, suggestion), false)
}

func TestSuggestionStandsOnTheHeadsLineWithoutItsEnding(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	hub := newPull(t, files{"orders.json": crlf(sink("orders"))}, files{"orders.json": crlf(sink("orders", loudReload))})
	hub.commit("main", files{"orders.json": crlf("\n\n\n" + sink("orders"))})
	job := hub.pullJob()
	job.run(exitFindings)
	hub.wantSuggestion(0, 16, `    "config.action.reload": "none",`+"\n")
	job.run(exitFindings)
	wantList(t, "writes of a re-run", hub.commentWrites())
}

// repeatLast repeats a sink's last setting on line 17, so that its fix takes the comma off line 16 too.
func repeatLast(connector string) string {
	const last = `"file": "/data/orders.txt"`
	return strings.Replace(connector, last, last+",\n    "+last, 1)
}

func TestSuggestionOfSeveralLines(t *testing.T) {
	hub := newPull(t, files{"orders.json": sink("orders")}, files{"orders.json": repeatLast(sink("orders"))})
	job := hub.pullJob()
	job.run(passed)
	hub.wantSuggestion(16, 17, `    "file": "/data/orders.txt"`+"\n")
	job.run(passed)
	wantList(t, "writes of a re-run", hub.commentWrites())
}

func TestCommentOnOtherLinesLosesItsSuggestion(t *testing.T) {
	repeated := repeatLast(sink("orders"))
	hub := newPull(t, nil, files{"orders.json": repeated})
	hub.pullJob().run(passed)
	hub.commit("feature", files{"orders.json": strings.Replace(repeated, "txt\",\n", "txt\",\n    "+retryDelay+",\n", 1)})
	hub.pullJob().run(passed)
	hub.wantOnlyTheTitle()
}

func TestSuggestionThatDeletesItsLine(t *testing.T) {
	hub := newPull(t, nil, files{"orders.json": sink("orders", retryDelay, retryDelay)})
	hub.pullJob().run(passed)
	hub.wantSuggestion(0, 17, "")
}

func TestNoSuggestionLeavesTheHunk(t *testing.T) {
	spaced := func(last string) files {
		return files{"orders.json": strings.Replace(sink("orders"), `"file": "/data/orders.txt"`, retryDelay+",\n\n\n\n\n    "+last, 1)}
	}
	// The comma that must go with the repeat stands five lines above it.
	hub := newPull(t, spaced(`"file": "/data/orders.txt"`), spaced(retryDelay))
	hub.pullJob().run(passed)
	hub.wantOnlyTheTitle()
	wantList(t, "findings", hub.places("finding"), "orders.json:21")
}

func TestNoSuggestionShowsASecret(t *testing.T) {
	hub := newPull(t, nil, files{"orders.json": sink("orders", loudReload+`, "consumer.override.ssl.key.password": "hunter2-hunter2"`)})
	hub.pullJob().run(exitFindings)
	hub.wantOnlyTheTitle()
	for _, posted := range hub.inline {
		wantEqual(t, "shows the secret", strings.Contains(posted.Body, "hunter2"), false)
	}
}
