package sample

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// A column's type is taken from so much of a file, since memory must not grow with it.
const (
	lookaheadRows  = 1000
	lookaheadBytes = 4 << 20
)

type csvRow struct {
	line  int
	cells []string
}

type csvReader struct {
	*csv.Reader
	source  *limited
	skipped int
}

func (f *Feed) readCSV(name string, text *bufio.Reader, take func(*row) error) error {
	reader := newCSVReader(text)
	var ahead []csvRow
	next, err := reader.next()
	for ; err == nil && len(ahead) <= lookaheadRows && (len(ahead) < 2 || reader.InputOffset() < lookaheadBytes); next, err = reader.next() {
		ahead = append(ahead, next)
	}
	if len(ahead) == 0 {
		return unlessEOF(err)
	}
	sheet, headErr := newSheet(ahead[0].cells, ahead[1:], f.schemas.forRows(cmp.Or(f.file.Topic, f.firstInput())) != nil, reader.Comma != ',')
	if headErr != nil {
		return onLine(ahead[0].line, headErr)
	}
	if guessed := sheet.guessed(); guessed != "" {
		f.notice("The cells of %s give these types: %s. State another in the heading, as in zip:string.", name, guessed)
	}
	emit := func(cells csvRow) error {
		r := row{line: cells.line}
		if err := sheet.fill(&r, cells.cells); err != nil {
			return onLine(r.line, err)
		}
		return onLine(r.line, take(&r))
	}
	for _, cells := range ahead[1:] {
		if err := emit(cells); err != nil {
			return err
		}
	}
	for ; err == nil; next, err = reader.next() {
		if err := emit(next); err != nil {
			return err
		}
	}
	return unlessEOF(err)
}

func unlessEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func newCSVReader(text *bufio.Reader) *csvReader {
	start, _ := text.Peek(text.Size())
	first, _, _ := bytes.Cut(start, []byte("\n"))
	reader := &csvReader{source: &limited{source: text}}
	reader.Reader = csv.NewReader(reader.source)
	reader.FieldsPerRecord = -1
	// Excel names its separator on a line of its own.
	if named, found := bytes.CutPrefix(bytes.TrimLeft(first, `"`), []byte("sep=")); found && len(named) > 0 {
		reader.Comma, reader.skipped = rune(named[0]), 1
		_, _ = text.Discard(len(first) + 1)
	} else {
		reader.Comma = separatorOf(bytes.TrimLeft(start, " \r\n"))
	}
	reader.TrimLeadingSpace = reader.Comma != '\t'
	return reader
}

// separatorOf returns the most frequent one outside quotes on the first line.
func separatorOf(text []byte) rune {
	const separators = ",;\t|"
	var counts [len(separators)]int
	quoted := false
	for _, c := range text {
		if c == '\n' && !quoted {
			break
		}
		if quoted = quoted != (c == '"'); !quoted && strings.IndexByte(separators, c) >= 0 {
			counts[strings.IndexByte(separators, c)]++
		}
	}
	return rune(separators[slices.Index(counts[:], slices.Max(counts[:]))])
}

// next passes over blank rows.
func (r *csvReader) next() (csvRow, error) {
	for {
		cells, err := r.Read()
		if fault, found := errors.AsType[*csv.ParseError](err); found {
			return csvRow{}, onLine(fault.StartLine+r.skipped, fmt.Errorf("not valid CSV: %w; put the cell in quotes and double each quote inside it", fault.Err))
		} else if err != nil {
			return csvRow{}, err
		}
		line, _ := r.FieldPos(0)
		r.source.mark = r.InputOffset()
		if slices.ContainsFunc(cells, func(cell string) bool { return !utf8.ValidString(cell) }) {
			return csvRow{}, onLine(line+r.skipped, errNotUTF8)
		}
		if slices.ContainsFunc(cells, isFilled) {
			return csvRow{line + r.skipped, cells}, nil
		}
	}
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }
