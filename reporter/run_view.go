package reporter

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// maxViewedRecords keeps a page that is redrawn after each edit quick.
const maxViewedRecords = 200

// RunView is a dry run as plain text in rows, for a page that steps through it. It is a RunWriter.
type RunView struct {
	// Stages name the input, each stage and the result.
	Stages  []StageView  `json:"stages"`
	Records []RecordView `json:"records"`
	// Unshown counts the records past the limit.
	Unshown int      `json:"unshown"`
	Notices []string `json:"notices"`
	Tally   string   `json:"tally"`
	Verdict string   `json:"verdict"`
	// Tone is "good", "bad" or "unsure".
	Tone string `json:"tone"`

	run *report.Run
}

// StageView is one stop on a record's way.
type StageView struct {
	Name   string `json:"name"`
	Plugin string `json:"plugin"`
}

// RecordView is one record's way.
type RecordView struct {
	Number  int            `json:"number"`
	Source  string         `json:"source"`
	Outcome report.Outcome `json:"outcome"`
	// Ending is the outcome with its place, as in "failed at mask".
	Ending  string `json:"ending"`
	Message string `json:"message"`
	// Frames hold the record at each of the Stages, and nil at those that it did not get through.
	Frames     []*Frame `json:"frames"`
	DeadLetter *Frame   `json:"deadLetter"`
}

// Frame is a record at one stage. Each field of its value has a cell, named as in ".id".
type Frame struct {
	Cells []Cell   `json:"cells"`
	Notes []string `json:"notes"`
}

// Cell is a part of a record. Mark is "+", "~" or "-" if the stage added, changed or removed it.
type Cell struct {
	Name   string `json:"name"`
	Text   string `json:"text"`
	Mark   string `json:"mark"`
	Before string `json:"before"`
}

// NewRunView returns a view that has no records yet.
func NewRunView(run *report.Run) *RunView {
	stages := convert(run.Stages, func(stage report.RunStage) StageView { return StageView(stage) })
	result := StageView{"result", "as written to the topic"}
	if run.Direction == report.Sink {
		result.Plugin = "as the task receives it"
	}
	return &RunView{run: run, Records: []RecordView{}, Stages: slices.Concat([]StageView{{"input", "from the sample"}}, stages, []StageView{result})}
}

// Record adds a record.
func (v *RunView) Record(r *report.RunRecord) error {
	if r.Number > maxViewedRecords {
		v.Unshown++
		return nil
	}
	view := RecordView{
		Number: r.Number, Source: strings.TrimSpace(recordPosition(r) + " " + r.Label),
		Outcome: r.Outcome, Ending: spellInvisible(string(r.Outcome) + outcomeDetail(r)),
		Frames: make([]*Frame, len(v.Stages)), DeadLetter: frameOf(r.DeadLetter, r.DeadLetter, nil),
	}
	if r.Error != nil {
		view.Message = spellInvisible(r.Error.Message)
	}
	last := r.Input
	view.Frames[0] = frameOf(last, last, nil)
	for i := range min(len(r.Steps), len(v.run.Stages)) {
		view.Frames[i+1] = frameOf(last, &r.Steps[i].Record, r.Steps[i].Notes)
		last = &r.Steps[i].Record
	}
	view.Frames[len(v.Stages)-1] = frameOf(last, r.Output, nil)
	v.Records = append(v.Records, view)
	return nil
}

// Close adds the counts and the verdict.
func (v *RunView) Close(status *report.Status, cutShort error) error {
	color, verdict := runVerdict(v.run, status)
	if cutShort != nil {
		color, verdict = red, "The sample could not be read to its end: "+cutShort.Error()
	}
	v.Verdict, v.Tone = verdict, map[style]string{green: "good", red: "bad", yellow: "unsure"}[color]
	v.Tally = strings.TrimSuffix(count(status.Records, "record")+": "+runTally(status), ": ")
	v.Notices = convert(status.Notices, spellInvisible)
	return nil
}

func frameOf(before, after *report.State, notes []string) *Frame {
	if after == nil {
		return nil
	}
	members := cellsOf(after)
	changes := changesBetween(cellsOf(before), members)
	cells := convert(members, func(m member) Cell { return Cell{Name: spellInvisible(m.name), Text: cellText(m.value)} })
	for _, change := range changes {
		cell := Cell{Name: spellInvisible(change.path), Text: cellText(change.after), Mark: change.mark}
		switch change.mark {
		case removedMark:
			cell.Text = cellText(change.before)
			cells = append(cells, cell)
			continue
		case changedMark:
			cell.Before = cellText(change.before)
		}
		cells[slices.IndexFunc(cells, func(c Cell) bool { return c.Name == cell.Name && c.Text == cell.Text && c.Mark == "" })] = cell
	}
	return &Frame{Cells: cells[:min(len(cells), maxTableColumns)], Notes: convert(notes, spellInvisible)}
}

func cellText(value report.JSON) string { return clip(spellInvisible(value.String()), maxShownValue) }
