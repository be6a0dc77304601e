package sample

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/connectlint/connectlint/analyzer/report"
)

// readJSON finds the values in JSON text: on lines, back to back or, if lists is set, inside
// top-level arrays.
func readJSON(text io.Reader, lists bool, take func(line int, value report.JSON) error) error {
	source := &lineCounter{limited: limited{source: text}, line: 1}
	decoder := json.NewDecoder(source)
	for inList := false; ; {
		more := decoder.More()
		if !more && inList || more && lists && !inList && opensList(decoder) {
			if _, err := decoder.Token(); err != nil {
				return malformedJSON(decoder, source, err)
			}
			inList = !inList
			continue
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) && !inList {
			return nil
		} else if err != nil {
			return malformedJSON(decoder, source, err)
		}
		source.mark = decoder.InputOffset()
		line := source.lineAt(source.mark - int64(len(value)))
		if !utf8.Valid(value) {
			return &lineError{line, errNotUTF8}
		}
		if err := take(line, report.JSON(value)); err != nil {
			return onLine(line, err)
		}
	}
}

func opensList(decoder *json.Decoder) bool {
	var first [1]byte
	_, _ = decoder.Buffered().Read(first[:]) // More has just found a byte.
	return first[0] == '['
}

// malformedJSON finds the line of the fault, which a decoder's own offset does not give.
func malformedJSON(decoder *json.Decoder, source *lineCounter, err error) error {
	pending, _ := io.ReadAll(decoder.Buffered())
	record := bytes.TrimLeft(pending, " \t\r\n")
	start := decoder.InputOffset() + int64(len(pending)-len(record))
	line := source.lineAt(start)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return &lineError{line, errors.New("the JSON that starts here is cut off before its end")}
	}
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); !isSyntax {
		return &lineError{line, err}
	}
	if own, found := errors.AsType[*json.SyntaxError](json.Unmarshal(record, new(json.RawMessage))); found && own.Error() == err.Error() {
		if at := source.lineAt(start + own.Offset - 1); at != line {
			return &lineError{at, fmt.Errorf("not valid JSON: %w, in the record that starts on line %d", err, line)}
		}
	}
	return &lineError{line, fmt.Errorf("not valid JSON: %w", err)}
}

// lineCounter remembers the line breaks that were read ahead of the last question.
type lineCounter struct {
	limited
	breaks []int64
	line   int
}

func (l *lineCounter) Read(buffer []byte) (int, error) {
	n, err := l.limited.Read(buffer)
	for done := 0; ; done++ {
		next := bytes.IndexByte(buffer[done:n], '\n')
		if next < 0 {
			return n, err
		}
		done += next
		l.breaks = append(l.breaks, l.read-int64(n-done))
	}
}

// lineAt must be asked about offsets in order.
func (l *lineCounter) lineAt(offset int64) int {
	for len(l.breaks) > 0 && l.breaks[0] < offset {
		l.breaks, l.line = l.breaks[1:], l.line+1
	}
	return l.line
}
