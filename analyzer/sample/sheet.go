package sample

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/record"
)

// sheet is the columns of a CSV file.
type sheet struct {
	columns []column
	schema  *record.Schema
	// decimalComma holds where the comma is not the separator.
	decimalComma bool
}

type column struct {
	name    string
	schema  *record.Schema
	guessed bool
}

// newSheet leaves the cells as text if a schema is going to give them their types.
func newSheet(heading []string, rows []csvRow, hasSchema, decimalComma bool) (*sheet, error) {
	s := &sheet{decimalComma: decimalComma, schema: &record.Schema{Type: record.StructType}}
	seen := map[string]bool{}
	for i, cell := range heading {
		c := columnOf(unguard(strings.TrimSpace(cell)))
		switch {
		case strings.Contains(cell, "\r"):
			return nil, errors.New("its lines end in a lone carriage return; save it with Unix or Windows line endings")
		case seen[c.name] && c.name != "":
			return nil, fmt.Errorf("two columns are named %s", connect.Quote(c.name))
		case c.schema == nil && hasSchema && c.isField():
			c.schema = record.Optional(record.String)
		case c.schema == nil:
			c.schema, c.guessed = record.Optional(s.guessType(rows, i)), true
		}
		seen[c.name] = true
		if s.columns = append(s.columns, c); c.isField() {
			s.schema.Fields = append(s.schema.Fields, record.Field{Name: c.name, Schema: c.schema})
		}
	}
	return s, nil
}

func columnOf(heading string) column {
	if at := strings.LastIndexByte(heading, ':'); at > 0 {
		if stated := schemaNamed(strings.TrimSpace(heading[at+1:])); stated != nil {
			return column{name: strings.TrimSpace(heading[:at]), schema: stated}
		}
	}
	return column{name: heading}
}

func (c column) isField() bool {
	return c.name != "" && c.name != topicColumn && c.name != opColumn && c.name != keyColumn
}

// guessed lists the types that no heading or schema gave.
func (s *sheet) guessed() string {
	var parts []string
	for _, c := range s.columns {
		if c.guessed && c.isField() {
			parts = append(parts, c.name+":"+c.schema.Type.String())
		}
	}
	return connect.Shorten(strings.Join(parts, ", "), 400)
}

func (s *sheet) guessType(rows []csvRow, index int) record.Type {
	guess := record.UnknownType
	for _, r := range rows {
		if index >= len(r.cells) || !isFilled(r.cells[index]) {
			continue
		}
		switch own := cellType(s.numeric(r.cells[index])); {
		case guess == record.UnknownType, guess == record.Int64 && own == record.Float64:
			guess = own
		case guess != own && (guess != record.Float64 || own != record.Int64):
			return record.String
		}
	}
	if guess == record.UnknownType {
		return record.String
	}
	return guess
}

// maxDigits is as many as a spreadsheet keeps, so anything longer is an identifier.
const maxDigits = 15

// cellType takes a number to be one only as JSON would write it, so 007 and +49 stay text.
func cellType(cell string) record.Type {
	if strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false") {
		return record.Boolean
	}
	digits := strings.TrimPrefix(cell, "-")
	whole := len(digits) - len(strings.TrimLeft(digits, "0123456789"))
	switch {
	case whole == 0 || whole > maxDigits || whole > 1 && digits[0] == '0':
		return record.String
	case whole == len(digits):
		return record.Int64
	case fraction().MatchString(digits[whole:]):
		return record.Float64
	}
	return record.String
}

var fraction = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\.\d+([eE][-+]?\d+)?|[eE][-+]\d+)$`) })

func (s *sheet) numeric(cell string) string {
	if cell = strings.TrimSpace(cell); s.decimalComma {
		return strings.Replace(cell, ",", ".", 1)
	}
	return cell
}

func (s *sheet) fill(r *row, cells []string) error {
	if len(cells) > len(s.columns) && slices.ContainsFunc(cells[len(s.columns):], isFilled) {
		return fmt.Errorf("this row has %d cells and the heading has %d; the first row must name the columns, and a cell that holds the separator needs quotes", len(cells), len(s.columns))
	}
	fields := &record.Map{Entries: make([]record.Entry, 0, len(s.columns))}
	for i, c := range s.columns {
		cell := ""
		if i < len(cells) {
			cell = unguard(cells[i])
		}
		value, err := s.read(c, cell)
		switch {
		case err != nil:
			return fmt.Errorf("column %s: %w", connect.Quote(c.name), err)
		case c.name == "" && value != nil:
			return fmt.Errorf("column %d has no name; the first row must name the columns", i+1)
		case c.name == topicColumn:
			r.topic = strings.TrimSpace(cell)
		case c.name == opColumn:
			r.op = strings.TrimSpace(cell)
		case c.name == keyColumn:
			r.key.data.Value = value
		case c.name != "":
			fields.Entries = append(fields.Entries, record.Entry{Key: c.name, Value: value})
		}
	}
	r.value = part{data: record.Data{Value: fields}, columns: s.schema}
	return nil
}

func (s *sheet) read(c column, cell string) (any, error) {
	switch {
	case c.schema.Type == record.String && cell != "":
		return cell, nil
	case !isFilled(cell):
		return nil, nil
	case !c.schema.Type.IsPrimitive():
		return convert.ParseJSON([]byte(strings.TrimSpace(cell)))
	}
	text := s.numeric(cell)
	if c.guessed && wasRounded(text) {
		return nil, fmt.Errorf("%s looks like a long number that a spreadsheet rounded; format the column as text, or head it %s", connect.Quote(cell), connect.Quote(c.name+":float64"))
	}
	value, err := fromText(text, c.schema)
	if c.guessed && (err != nil || cellType(text) == record.String) {
		return nil, fmt.Errorf("%s is not %s like the rows before it; state a type in the heading, as in %s", connect.Quote(cell), c.schema.Type, connect.Quote(c.name+":string"))
	}
	return value, err
}

// wasRounded recognises how a spreadsheet saves a number of twelve digits or more.
func wasRounded(text string) bool {
	_, exponent, found := strings.Cut(text, "E+")
	if !found {
		return false
	}
	power, _ := strconv.Atoi(exponent)
	return power >= 11
}

const formulaStarts = "=+-@\t\r"

// guard keeps a spreadsheet from taking a cell for a formula.
func guard(cell string) string {
	if strings.IndexAny(cell, formulaStarts) == 0 {
		return "'" + cell
	}
	return cell
}

func unguard(cell string) string {
	if len(cell) > 1 && cell[0] == '\'' && strings.IndexByte(formulaStarts, cell[1]) >= 0 {
		return cell[1:]
	}
	return cell
}
