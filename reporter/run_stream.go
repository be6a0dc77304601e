package reporter

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// Past these sizes a terminal no longer helps; --format json has everything.
const (
	maxShownValue   = 2000
	maxShownChange  = 45
	maxShownChanges = 8
)

type streamWriter struct {
	terminal
	run *report.Run
}

// RunStream writes each record after each stage, with what changed marked.
func RunStream(w io.Writer, run *report.Run, opts TextOptions) RunWriter {
	return &streamWriter{newTerminal(w, opts), run}
}

func (s *streamWriter) Close(status *report.Status, cutShort error) error {
	return s.runStatus(s.run, status, cutShort)
}

func (s *streamWriter) Record(r *report.RunRecord) error {
	if r.Number == 1 {
		s.runHeading(s.run)
	}
	if r.Outcome == report.NotReached {
		return nil
	}
	s.line(s.paint(bold, "Record "+strconv.Itoa(r.Number)), "  ", s.paint(faint, strings.TrimSpace(recordPosition(r)+"  "+r.Label)))
	s.line("  ", s.paint(cyan, "input"))
	before := partsOf(r.Input)
	s.whole(before)
	for i := range r.Steps {
		step := &r.Steps[i]
		after := partsOf(&step.Record)
		s.stage(step.Stage, changesBetween(before, after), step.Notes)
		before = after
	}
	s.ending(r, before)
	// The buffer keeps the first error, so this reports a closed pipe.
	return s.WriteByte('\n')
}

func (s *streamWriter) whole(parts []member) {
	for _, part := range parts {
		s.part("  ", part.name, part.value)
	}
}

func (s *streamWriter) part(mark, name string, value report.JSON) {
	name = Plain(name)
	cells := max(columns(name), len("timestamp")) + 1
	s.hanging("    "+mark+name+strings.Repeat(" ", cells-columns(name)), 6+cells, clip(value.String(), maxShownValue))
}

func (s *streamWriter) stage(stage report.RunStage, changes []difference, notes []string) {
	unchanged := ""
	if len(changes) == 0 && len(notes) == 0 {
		unchanged = ": no change"
	}
	s.line("  ", s.paint(cyan, stage.Name), " ", s.paint(faint, "("+stage.Plugin+")"), unchanged)
	for _, change := range changes {
		if change.mark == removedMark {
			s.part(s.mark(change), change.path, change.before)
			continue
		}
		s.part(s.mark(change), change.path, change.after)
		if change.before.IsObject() && change.after.IsObject() {
			s.fields(fieldChanges(nil, "", change.before, change.after))
		}
	}
	for _, note := range notes {
		s.hanging("      ", 6, note)
	}
}

func (s *streamWriter) mark(change difference) string {
	switch change.mark {
	case addedMark:
		return s.paint(green, addedMark) + " "
	case removedMark:
		return s.paint(red, removedMark) + " "
	}
	return s.paint(yellow, changedMark) + " "
}

func (s *streamWriter) fields(changes []difference) {
	const indent = "                "
	if len(changes) > maxShownChanges {
		s.fieldNames(indent, changes)
		return
	}
	for _, change := range changes {
		text := change.path
		switch change.mark {
		case addedMark:
			text += ": " + clip(change.after.String(), maxShownChange)
		case changedMark:
			text += ": " + clip(change.before.String(), maxShownChange) + " → " + clip(change.after.String(), maxShownChange)
		}
		s.line(indent, s.mark(change), Plain(text))
	}
}

// fieldNames lists many changes by name alone.
func (s *streamWriter) fieldNames(indent string, changes []difference) {
	for _, mark := range []string{addedMark, changedMark, removedMark} {
		var paths []string
		for _, change := range changes {
			if change.mark == mark {
				paths = append(paths, change.path)
			}
		}
		if paths != nil {
			s.hanging(indent+s.mark(difference{mark: mark}), len(indent)+2, clip(strings.Join(paths, ", "), maxShownValue))
		}
	}
}

func (s *streamWriter) ending(r *report.RunRecord, last []member) {
	if r.Output != nil && s.run.Direction != report.Sink {
		s.stage(report.RunStage{Name: "converters", Plugin: "as written to the topic"}, changesBetween(last, partsOf(r.Output)), nil)
	}
	s.line("  ", s.paint(outcomeStyle(r.Outcome), "=> "+string(r.Outcome)), Plain(outcomeDetail(r)))
	if r.Error != nil {
		s.hanging("     ", 5, r.Error.Message)
	}
	if r.Logged {
		s.line("  ", s.paint(cyan, "log"), ": the worker logs this error")
	}
	if r.DeadLetter != nil {
		s.line("  ", s.paint(cyan, "dead letter"))
		s.whole(partsOf(r.DeadLetter))
	}
}

func outcomeDetail(r *report.RunRecord) string {
	switch {
	case r.Output != nil && r.Error != nil:
		return ", but malformed " + errorPlace(r.Error)
	case r.Error != nil:
		return " " + errorPlace(r.Error)
	case r.DroppedBy != "":
		return " by " + r.DroppedBy
	case r.Output != nil && r.Output.Value.JSON.IsNull() && r.Output.Value.Bytes == nil:
		return " as a tombstone"
	}
	return ""
}

// member is a named part of a record, or a field of one.
type member struct {
	name  string
	value report.JSON
}

func partsOf(state *report.State) []member {
	parts := append(make([]member, 0, 5+len(state.Headers)), member{"topic", report.JSON(state.Topic)})
	for _, number := range []member{{"partition", state.Partition}, {"timestamp", state.Timestamp}} {
		if !number.value.IsNull() {
			parts = append(parts, number)
		}
	}
	parts = append(parts, member{"key", shownContent(state.Key)}, member{"value", shownContent(state.Value)})
	for _, header := range state.Headers {
		parts = append(parts, member{"header " + header.Name, header.Value})
	}
	return parts
}

// shownContent describes the bytes that JSON cannot stand for.
func shownContent(content report.Content) report.JSON {
	switch {
	case content.Readable != nil:
		return shownContent(*content.Readable)
	case content.Bytes == nil || !content.JSON.IsNull():
		return content.JSON
	case bytes.Equal(content.Bytes, []byte("null")):
		return report.JSON(`the text "null", which is not a real null`)
	}
	return fmt.Appendf(nil, "%s, in base64 %s", count(len(content.Bytes), "byte"), base64.StdEncoding.EncodeToString(content.Bytes))
}
