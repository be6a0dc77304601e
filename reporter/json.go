package reporter

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/connectlint/connectlint/analyzer/report"
)

type jsonReport struct {
	Connectors []jsonConnector `json:"connectors"`
	Findings   []jsonFinding   `json:"findings"`
	Skipped    []jsonSkipped   `json:"skipped"`
	Tracing    jsonTracing     `json:"tracing"`
	Removed    []jsonConnector `json:"removed,omitempty"`
}

type jsonTracing struct {
	Traced  int        `json:"traced"`
	Stopped []jsonStop `json:"stopped"`
}

type jsonStop struct {
	Cause      string   `json:"cause"`
	Connectors []string `json:"connectors"`
}

type jsonConnector struct {
	Name        string           `json:"name"`
	File        string           `json:"file"`
	Line        int              `json:"line"`
	Class       string           `json:"class"`
	Direction   report.Direction `json:"direction"`
	Stages      []jsonStage      `json:"stages"`
	Environment string           `json:"environment"`
	Neighbours  []jsonNeighbour  `json:"neighbours"`
	Untraced    string           `json:"untraced,omitempty"`
	Settings    []jsonSetting    `json:"settings,omitempty"`
	Change      string           `json:"change,omitempty"`
	Review      *jsonReview      `json:"review,omitempty"`
}

type jsonSetting struct {
	Key     string        `json:"key"`
	Value   string        `json:"value"`
	Origin  report.Origin `json:"origin"`
	File    string        `json:"file,omitempty"`
	Line    int           `json:"line,omitempty"`
	Unknown bool          `json:"unknown,omitempty"`
	Assumed bool          `json:"assumed,omitempty"`
}

type jsonNeighbour struct {
	Name  string `json:"name"`
	File  string `json:"file"`
	Line  int    `json:"line"`
	Topic string `json:"topic"`
}

type jsonStage struct {
	Kind     report.StageKind `json:"kind"`
	Name     string           `json:"name"`
	Carries  string           `json:"carries,omitempty"`
	RoutedTo []string         `json:"routedTo,omitempty"`
	Fails    string           `json:"fails,omitempty"`
	Edit     report.Edit      `json:"edit,omitempty"`
}

type jsonFinding struct {
	Rule        string        `json:"rule"`
	Severity    string        `json:"severity"`
	File        string        `json:"file"`
	Line        int           `json:"line"`
	Column      int           `json:"column"`
	Connector   string        `json:"connector"`
	Key         string        `json:"key"`
	Message     string        `json:"message"`
	Related     []jsonRelated `json:"related"`
	AboutChange bool          `json:"aboutChange,omitempty"`
	Fix         *jsonFix      `json:"fix,omitempty"`
}

type jsonFix struct {
	Title     string     `json:"title"`
	Edits     []jsonEdit `json:"edits"`
	DropsMark bool       `json:"dropsByteOrderMark,omitempty"`
}

type jsonEdit struct {
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	Text      string `json:"text"`
}

type jsonRelated struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Label  string `json:"label"`
}

type jsonSkipped struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// JSON writes the connectors, the new findings and the skipped files. No list is null.
func JSON(w io.Writer, r *report.Report) error {
	traced := tracingOf(r)
	return writeJSON(w, jsonReport{
		Tracing:    jsonTracing{traced.complete, convert(traced.stops, func(s stop) jsonStop { return jsonStop{s.cause, s.connectors} })},
		Connectors: convert(r.Connectors, newJSONConnector),
		Removed:    convert(r.Removed, newJSONConnector),
		Findings:   convert(r.New(), newJSONFinding),
		Skipped:    convert(r.Skipped, func(s report.Skipped) jsonSkipped { return jsonSkipped{s.File, s.Reason} }),
	})
}

func newJSONConnector(c report.Connector) jsonConnector {
	return jsonConnector{
		Name: c.Name, File: c.File, Line: c.Line, Class: c.Class, Direction: c.Direction,
		Stages:      convert(c.Stages, newJSONStage),
		Environment: c.Environment, Untraced: c.Untraced, Change: changeName(c.Change), Review: newJSONReview(c.Review),
		Settings: convert(c.Settings, func(s report.Setting) jsonSetting {
			return jsonSetting{s.Key, s.Value, s.Origin, s.File, s.Line, s.Unknown, s.Assumed}
		}),
		Neighbours: convert(c.Neighbours, newJSONNeighbour),
	}
}

func newJSONStage(s report.Stage) jsonStage {
	return jsonStage{s.Kind, s.Name, s.Carries, s.RoutedTo, s.Fails, s.Edit}
}

func newJSONNeighbour(n report.Neighbour) jsonNeighbour {
	return jsonNeighbour{n.Name, n.Location.File, n.Location.Line, n.Topic}
}

func newJSONFinding(f report.Finding) jsonFinding {
	return jsonFinding{
		Rule: f.Rule, Severity: f.Severity.String(), File: f.File, Line: f.Line, Column: f.Column,
		Connector: f.Connector, Key: f.Key, Message: f.Message, AboutChange: f.AboutChange, Fix: newJSONFix(f.Fix),
		Related: convert(f.Related, func(r report.Related) jsonRelated {
			return jsonRelated{r.File, r.Line, r.Column, r.Label}
		}),
	}
}

func newJSONFix(f *report.Fix) *jsonFix {
	if f == nil {
		return nil
	}
	return &jsonFix{f.Title, convert(f.Edits, func(e report.TextEdit) jsonEdit { return jsonEdit(e) }), f.DropsMark}
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(safeJSON{w})
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// safeJSON escapes what encoding/json leaves, and a terminal or a workflow's log would act on.
// An encoder gives it each whole value in one write.
type safeJSON struct{ w io.Writer }

func (s safeJSON) Write(encoded []byte) (int, error) {
	out := bufio.NewWriter(s.w)
	written := 0
	for offset, r := range string(encoded) {
		if r > '~' && invisible(r) || r == '[' && bytes.HasSuffix(encoded[:offset], []byte("##")) {
			_, _ = out.Write(encoded[written:offset])
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(out, `\u%04x`, unit)
			}
			written = offset + utf8.RuneLen(r)
		}
	}
	_, _ = out.Write(encoded[written:])
	return len(encoded), out.Flush()
}

// convert maps a slice. The result is never nil.
func convert[From, To any](items []From, f func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = f(item)
	}
	return converted
}
