package reporter

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"io"
	"slices"
	"strconv"

	"github.com/connectlint/connectlint/analyzer/report"
)

// jsonRunWriter builds its text by hand, since a record's parts are JSON already.
type jsonRunWriter struct {
	out     io.Writer
	run     *report.Run
	text    []byte
	started bool
}

// RunJSON writes one JSON object, with a line for each record.
func RunJSON(w io.Writer, run *report.Run) RunWriter { return &jsonRunWriter{out: w, run: run} }

func (j *jsonRunWriter) Record(r *report.RunRecord) error {
	if j.started {
		j.raw(",\n")
	} else {
		j.raw("{\"records\":[\n")
	}
	j.started = true
	j.quoted(`{"outcome":`, string(r.Outcome))
	j.position(r)
	j.state(`,"input":`, r.Input)
	j.raw(`,"steps":[`)
	for i := range r.Steps {
		j.step(i, &r.Steps[i])
	}
	j.raw("]")
	j.state(`,"output":`, r.Output)
	if r.DroppedBy != "" {
		j.quoted(`,"dropped_by":`, r.DroppedBy)
	}
	j.failure(r.Error)
	j.state(`,"dead_letter":`, r.DeadLetter)
	if r.Logged {
		j.raw(`,"logged":true`)
	}
	j.raw("}")
	return j.flush()
}

func (j *jsonRunWriter) position(r *report.RunRecord) {
	j.quoted(`,"file":`, r.File)
	if r.Line > 0 {
		j.number(`,"line":`, r.Line)
	} else {
		j.number(`,"index":`, r.Index)
	}
}

func (j *jsonRunWriter) step(index int, step *report.Step) {
	if index > 0 {
		j.raw(",")
	}
	j.quoted(`{"stage":`, step.Stage.Name)
	j.state(`,"record":`, &step.Record)
	if step.Notes != nil {
		j.encoded(`,"notes":`, step.Notes)
	}
	j.raw("}")
}

func (j *jsonRunWriter) failure(e *report.RunError) {
	if e == nil {
		return
	}
	j.quoted(`,"error":{"stage":`, e.Stage)
	if e.Field != "" {
		j.quoted(`,"field":`, e.Field)
	}
	j.quoted(`,"message":`, e.Message)
	if e.AtStart {
		j.raw(`,"at_start":true`)
	}
	j.raw("}")
}

func (j *jsonRunWriter) state(lead string, state *report.State) {
	if state == nil {
		return
	}
	j.raw(lead)
	j.quoted(`{"topic":`, state.Topic)
	j.value(`,"partition":`, state.Partition)
	j.value(`,"timestamp":`, state.Timestamp)
	j.value(`,"key":`, state.Key.JSON)
	j.base64(`,"key_base64":`, state.Key.Bytes)
	j.value(`,"value":`, state.Value.JSON)
	j.base64(`,"value_base64":`, state.Value.Bytes)
	j.raw(`,"headers":{`)
	comma := ""
	for i, header := range state.Headers {
		// An object holds a name once, so the last wins, as in Headers.lastWithName.
		if !slices.ContainsFunc(state.Headers[i+1:], func(later report.Header) bool { return later.Name == header.Name }) {
			j.quoted(comma, header.Name)
			j.value(":", header.Value)
			comma = ","
		}
	}
	j.raw("}}")
}

func (j *jsonRunWriter) Close(status *report.Status, cutShort error) error {
	if !j.started {
		return nil
	}
	j.quoted("\n],\n\"connector\":", j.run.Connector)
	j.encoded(`,"rejected":`, j.run.Rejected)
	j.encoded(`,"findings":`, convert(j.run.Errors, newJSONFinding))
	j.encoded(`,"notices":`, append([]string{}, status.Notices...))
	if cutShort != nil {
		j.quoted(`,"cut_short":`, cutShort.Error())
	}
	j.number(",\n\"status\":{\"records\":", status.Records)
	for _, outcome := range outcomeOrder {
		j.number(`,"`+string(outcome)+`":`, status.Counts[outcome])
	}
	j.number(`,"malformed":`, status.Malformed)
	j.raw("}}\n")
	return j.flush()
}

func (j *jsonRunWriter) flush() error {
	out := j.out
	// Nearly every record is plain ASCII, which needs no second look.
	if slices.ContainsFunc(j.text, func(c byte) bool { return c > '~' }) || bytes.Contains(j.text, []byte("##[")) {
		out = safeJSON{out}
	}
	_, err := out.Write(j.text)
	j.text = j.text[:0]
	return err
}

func (j *jsonRunWriter) raw(text string) { j.text = append(j.text, text...) }

func (j *jsonRunWriter) number(lead string, n int) {
	j.text = strconv.AppendInt(append(j.text, lead...), int64(n), 10)
}

func (j *jsonRunWriter) value(lead string, value report.JSON) {
	if j.text = append(append(j.text, lead...), value...); len(value) == 0 {
		j.raw("null")
	}
}

func (j *jsonRunWriter) base64(lead string, data []byte) {
	if data != nil {
		j.quoted(lead, base64.StdEncoding.EncodeToString(data))
	}
}

func (j *jsonRunWriter) quoted(lead, text string) {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			j.encoded(lead, text)
			return
		}
	}
	j.text = append(append(append(append(j.text, lead...), '"'), text...), '"')
}

func (j *jsonRunWriter) encoded(lead string, value any) {
	encoded, _ := json.Marshal(value) // Strings, numbers and lists of them cannot fail.
	j.value(lead, encoded)
}
