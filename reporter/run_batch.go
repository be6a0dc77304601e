package reporter

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// A table is for reading, so it has only so many rows and such wide cells.
const (
	maxTableRows    = 1000
	maxTableColumns = 200
	maxCellWidth    = 40
)

type batchWriter struct {
	terminal
	run                        *report.Run
	input, result, deadLetters table
	stages                     []table
}

// RunTables writes a table of the input, one for each stage and one of the results.
func RunTables(w io.Writer, run *report.Run, opts TextOptions) RunWriter {
	return &batchWriter{terminal: newTerminal(w, opts), run: run, stages: make([]table, len(run.Stages))}
}

func (b *batchWriter) Record(r *report.RunRecord) error {
	if r.Number > maxTableRows {
		return nil
	}
	before := cellsOf(r.Input)
	b.input.add(r.Number, append([]member{{fromColumn, report.JSON(recordPosition(r))}}, before...), nil)
	for i := range min(len(r.Steps), len(b.stages)) {
		after := cellsOf(&r.Steps[i].Record)
		b.stages[i].add(r.Number, withoutNumbers(after), changesBetween(before, after))
		for _, note := range r.Steps[i].Notes {
			b.stages[i].note(r.Number, note)
		}
		before = after
	}
	outcome := string(r.Outcome) + outcomeDetail(r)
	if r.Logged {
		outcome += ", logged"
	}
	b.result.add(r.Number, append([]member{{outcomeColumn, report.JSON(outcome)}}, cellsOf(r.Output)...), nil)
	if r.DeadLetter != nil {
		b.deadLetters.add(r.Number, cellsOf(r.DeadLetter), nil)
	}
	return nil
}

// withoutNumbers keeps a stage's table narrow. A partition or a timestamp shows if it changes.
func withoutNumbers(cells []member) []member {
	return slices.DeleteFunc(slices.Clone(cells), func(cell member) bool { return cell.name == "partition" || cell.name == "timestamp" })
}

const (
	outcomeColumn = "outcome"
	fromColumn    = "from"
)

// cellsOf gives each of the value's fields a column.
func cellsOf(state *report.State) (cells []member) {
	if state == nil {
		return nil
	}
	for _, part := range partsOf(state) {
		if part.name != "value" || len(part.value) <= len("{}") || !part.value.IsObject() {
			cells = append(cells, part)
			continue
		}
		for name, value := range part.value.Members() {
			cells = append(cells, member{"." + name, value})
		}
	}
	return cells
}

func (b *batchWriter) Close(status *report.Status, cutShort error) error {
	if cutShort != nil {
		return nil
	}
	b.runHeading(b.run)
	b.table("Input", &b.input)
	for i, stage := range b.run.Stages {
		b.table(fmt.Sprintf("After %s (%s)", stage.Name, stage.Plugin), &b.stages[i])
	}
	b.table("Result", &b.result)
	b.table("Dead letters", &b.deadLetters)
	b.line(b.paint(faint, "A column such as .id is a field of the value. Marks: + added, ~ changed, - removed."))
	if status.Records > maxTableRows {
		b.line(b.paint(faint, fmt.Sprintf("The tables hold the first %d records; --format json has them all.", maxTableRows)))
	}
	b.line()
	return b.runStatus(b.run, status, nil)
}

type table struct {
	columns []string
	rows    []tableRow
	notes   []string
}

type tableRow struct {
	number string
	cells  map[string]tableCell
}

type tableCell struct{ mark, text string }

func (t *table) add(number int, members []member, changes []difference) {
	row := tableRow{strconv.Itoa(number), map[string]tableCell{}}
	for _, cell := range members {
		t.put(row, cell.name, "", cell.value)
	}
	var removed []string
	for _, change := range changes {
		if change.mark == removedMark {
			removed = append(removed, change.path)
		} else {
			t.put(row, change.path, change.mark, change.after)
		}
	}
	if removed != nil {
		t.put(row, "removed", removedMark, report.JSON(strings.Join(removed, " ")))
	}
	t.rows = append(t.rows, row)
}

func (t *table) put(row tableRow, column, mark string, value report.JSON) {
	if !slices.Contains(t.columns, column) {
		if len(t.columns) == maxTableColumns {
			return
		}
		t.columns = append(t.columns, column)
	}
	text := value.String()
	if column != outcomeColumn && column != fromColumn {
		text = clip(text, maxCellWidth)
	}
	row.cells[column] = tableCell{mark, Plain(text)}
}

func (t *table) note(number int, text string) {
	t.notes = append(t.notes, fmt.Sprintf("#%d: %s", number, text))
}

func (c tableCell) width() int { return len(c.mark) + columns(c.text) }

// table writes the columns that do not fit in further bands below.
func (t terminal) table(title string, content *table) {
	if len(content.rows) == 0 {
		return
	}
	t.line(t.paint(bold, title))
	heading := tableRow{"#", map[string]tableCell{}}
	widths := make([]int, len(content.columns))
	for i, column := range content.columns {
		heading.cells[column] = tableCell{text: Plain(column)}
		widths[i] = heading.cells[column].width()
		for _, row := range content.rows {
			widths[i] = max(widths[i], row.cells[column].width())
		}
	}
	numberWidth := len(content.rows[len(content.rows)-1].number)
	for start, end := 0, 0; start < len(widths); start = end {
		for used := numberWidth + 2; end < len(widths) && (end == start || used+2+widths[end] <= runWidth); end++ {
			used += 2 + widths[end]
		}
		t.line(t.paint(faint, t.rowText(heading, numberWidth, content.columns[start:end], widths[start:end])))
		for _, row := range content.rows {
			t.line(t.rowText(row, numberWidth, content.columns[start:end], widths[start:end]))
		}
		t.line()
	}
	for _, note := range content.notes {
		t.hanging("  ", 2, note)
	}
	if content.notes != nil {
		t.line()
	}
}

func (t terminal) rowText(row tableRow, numberWidth int, names []string, widths []int) string {
	text := fmt.Sprintf("  %*s", numberWidth, row.number)
	for i, name := range names {
		cell := row.cells[name]
		shown := cell.text
		if cell.mark != "" {
			shown = t.paint(yellow, cell.mark+cell.text)
		}
		text += "  " + shown + strings.Repeat(" ", widths[i]-cell.width())
	}
	return strings.TrimRight(text, " ")
}
