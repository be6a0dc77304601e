// Package sample turns sample files into the records that a connector emits or consumes.
package sample

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// MaxRecordSize is sixteen times what Kafka accepts by default.
const MaxRecordSize = 16 << 20

// File is one sample.
type File struct {
	// Name is how the report calls it.
	Name string
	// Topic is the topic or table of the records that name none. It may be empty.
	Topic string
	// Format is empty if the name or the first bytes are to tell.
	Format Format
	Open   func() (io.ReadCloser, error)
}

// Format is the syntax of a sample.
type Format string

// The formats.
const (
	// JSON is a list, one value or values back to back.
	JSON Format = "json"
	// JSONLines differs in that a list is one value.
	JSONLines    Format = "jsonl"
	WholeRecords Format = "records"
	CSV          Format = "csv"
	Avro         Format = "avro"
)

const nameMark = ".sample."

// Beside returns the samples of a config file: orders.sample.* for orders.json.
func Beside(files fs.FS, config string) []File {
	folder, _ := path.Split(config)
	// A folder that cannot be listed has no samples.
	entries, _ := fs.ReadDir(files, path.Clean(folder))
	var names []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), NameBeside(config, "")) && entry.Type().IsRegular() {
			names = append(names, folder+entry.Name())
		}
	}
	return Named(files, names)
}

// Named returns the samples among these files, whose names tell their format and perhaps their topic.
func Named(files fs.FS, names []string) (found []File) {
	for _, name := range names {
		if formatByName(name) != "" {
			found = append(found, File{Name: name, Topic: TopicIn(name), Open: func() (io.ReadCloser, error) { return files.Open(name) }})
		}
	}
	return found
}

// NameBeside returns the name under which a config's sample is found.
func NameBeside(config string, format Format) string {
	return strings.TrimSuffix(path.Base(config), path.Ext(config)) + nameMark + string(format)
}

// IsNamedAsSample tells whether some config could find this file beside it.
func IsNamedAsSample(name string) bool { return strings.Contains(path.Base(name), nameMark) }

// TopicIn finds "payments" in a name such as orders.sample.payments.csv, or returns "".
func TopicIn(name string) string {
	_, rest, _ := strings.Cut(name, nameMark)
	rest = "." + rest
	return strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(rest, path.Ext(rest)), ".records"), ".")
}

func formatByName(name string) Format {
	name = strings.ToLower(name)
	if strings.HasSuffix("."+path.Base(name), ".records.jsonl") {
		return WholeRecords
	}
	switch path.Ext(name) {
	case ".json":
		return JSON
	case ".jsonl", ".ndjson":
		return JSONLines
	case ".csv", ".tsv":
		return CSV
	case ".avro":
		return Avro
	}
	return ""
}

// row is a record as a sample has it, before it is shaped for a connector.
type row struct {
	line, index int
	// whole tells that the row spells out the record, and does not hold a value only.
	whole                        bool
	topic, op                    string
	partition, offset, timestamp record.Number
	key, value                   part
	headers                      []record.RawHeader
}

// part is a key or a value: one of JSON, bytes and data. The zero value is null.
type part struct {
	json  report.JSON
	bytes []byte
	data  record.Data
	// writer, if set, is the Avro schema that the bytes were written with.
	writer *avro.Schema
	// columns holds a CSV file's types.
	columns *record.Schema
}

func (p part) isNull() bool { return p.json.IsNull() && p.bytes == nil && p.data.Value == nil }

func (f *Feed) readRows(file File, source io.Reader, take func(*row) error) error {
	raw := bufio.NewReaderSize(source, 64<<10)
	format := file.Format
	if format == "" {
		format = formatByName(file.Name)
	}
	start, _ := raw.Peek(4)
	switch {
	case format == Avro || string(start) == avro.ContainerMagic:
		return readContainer(raw, take)
	case string(start) == "PK\x03\x04":
		return errors.New("this is a workbook or another zip file; save the sheet as CSV")
	}
	text := bufio.NewReaderSize(transform.NewReader(raw, unicode.BOMOverride(transform.Nop)), 64<<10)
	start, _ = text.Peek(512)
	if bytes.IndexByte(start, 0) >= 0 {
		return errNotUTF8
	}
	if start = bytes.TrimSpace(start); format == CSV || format == "" && bytes.IndexAny(start, "{[") != 0 {
		return f.readCSV(file.Name, text, take)
	}
	read := valueRow
	if format == WholeRecords {
		read = wholeRow
	}
	return readJSON(text, format != JSONLines, func(line int, value report.JSON) error {
		r := row{line: line}
		if err := read(&r, value); err != nil {
			return err
		}
		return take(&r)
	})
}

var (
	errNotUTF8  = errors.New("this is not UTF-8 text; save the file as UTF-8")
	errTooLarge = fmt.Errorf("a record is larger than the limit of %d MB", MaxRecordSize>>20)
)

// limited refuses to read far past the end of the last record.
type limited struct {
	source     io.Reader
	read, mark int64
}

func (l *limited) Read(buffer []byte) (int, error) {
	room := l.mark + MaxRecordSize - l.read
	if room <= 0 {
		return 0, errTooLarge
	}
	n, err := l.source.Read(buffer[:min(int64(len(buffer)), room)])
	l.read += int64(n)
	return n, err
}

// lineError places a fault in a text file.
type lineError struct {
	line int
	err  error
}

func (e *lineError) Error() string { return fmt.Sprintf("%d: %s", e.line, e.err) }

func onLine(line int, err error) error {
	if err == nil {
		return nil
	}
	return &lineError{line, err}
}
