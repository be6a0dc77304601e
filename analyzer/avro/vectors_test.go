package avro

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/record"
)

const vectorsFile = "../../testdata/conformance/avro/vectors.jsonl.gz"

// vector is a line from connectlint.avro.Vectors. One with no writer is a container file.
type vector struct {
	Writer, Reader json.RawMessage
	Bytes          []byte
	Damaged        bool
	// Read is nil where Java throws.
	Read *string
}

func recordedVectors(t testing.TB) []byte {
	t.Helper()
	lines := must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(vectorsFile)))))
	return must(io.ReadAll(lines))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parseVectors(lines []byte) (vectors []vector) {
	for line := range bytes.Lines(lines) {
		var v vector
		must(0, json.Unmarshal(line, &v))
		vectors = append(vectors, v)
	}
	return vectors
}

func TestRecordedVectors(t *testing.T) { checkVectors(t, recordedVectors(t)) }

func checkVectors(t *testing.T, lines []byte) {
	t.Helper()
	vectors, refused, stricter, lenient, unknown := parseVectors(lines), 0, 0, 0, 0
	for i, v := range vectors {
		got, err := v.read()
		switch {
		case errors.Is(err, record.ErrUnknown):
			unknown++
		case err != nil && v.Read == nil:
			refused++
		case err != nil && v.Damaged:
			stricter++ // Java takes some damaged containers for ones that end early.
		case v.Read == nil && v.Damaged && bytes.Contains(v.Bytes, []byte("bzip2")):
			lenient++ // Go's bzip2 passes over damage that leaves the data and its checksum whole.
		case err != nil || v.Read == nil || got != *v.Read:
			t.Errorf("vector %d: got %.200q, %v\nJava %.200s\n%x\n%s\n%s", i, got, err, must(json.Marshal(v.Read)), v.Bytes, v.Writer, v.Reader)
		}
	}
	t.Logf("%d vectors: both refuse %d, only we refuse %d damaged containers, only Java %d, and %d are unknown", len(vectors), refused, stricter, lenient, unknown)
	if refused == 0 || unknown+lenient > len(vectors)/100 {
		t.Error("too few are refused, or too many unknown")
	}
}

func (v vector) read() (string, error) {
	if v.Writer == nil {
		return readContainer(v.Bytes)
	}
	writer, err := Parse(string(v.Writer))
	reader := writer
	if v.Reader != nil && err == nil {
		reader, err = Parse(string(v.Reader))
	}
	if err != nil {
		return "", err
	}
	value, _, err := NewReader(writer, reader).Read(v.Bytes)
	if err != nil {
		return "", err
	}
	return printed(reader, value), nil
}

func readContainer(file []byte) (string, error) {
	container, err := OpenContainer(bytes.NewReader(file))
	var records []string
	for err == nil {
		var datum []byte
		if datum, err = container.Next(); err == nil {
			value, _, _ := NewReader(container.Schema, container.Schema).Read(datum)
			records = append(records, printed(container.Schema, value))
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return strings.Join(records, ";"), err
}

// printed is Values.print.
func printed(s *Schema, value any) string {
	var parts []string
	switch value := value.(type) {
	case nil:
		return "null"
	case float32:
		return floatBits(float64(value), uint64(math.Float32bits(value)))
	case float64:
		return floatBits(value, math.Float64bits(value))
	case Chosen:
		return fmt.Sprint(value.Branch, ":", printed(s.Branches[value.Branch], value.Value))
	case *record.Map:
		for _, entry := range value.Entries {
			parts = append(parts, fmt.Sprintf("%x=%s", entry.Key, printed(s.Element, entry.Value)))
		}
		slices.Sort(parts)
	case []any:
		for i, item := range value {
			element := s.Element
			if element == nil {
				element = s.Fields[i].Schema
			}
			parts = append(parts, printed(element, item))
		}
	default:
		if s.Type == String || s.Type == Bytes || s.Type == Fixed {
			return fmt.Sprintf("%x", value)
		}
		return fmt.Sprint(value)
	}
	return "[" + strings.Join(parts, ",") + "]"
}

func floatBits(number float64, bits uint64) string {
	if math.IsNaN(number) {
		return "NaN"
	}
	return fmt.Sprintf("%x", bits)
}

func TestEvolutionCheckCoversWhatJavaRefuses(t *testing.T) {
	passed := 0
	for i, v := range parseVectors(recordedVectors(t)) {
		if v.Reader == nil {
			continue
		}
		writer, reader := must(Parse(string(v.Writer))), must(Parse(string(v.Reader)))
		if _, _, corrupt := NewReader(writer, writer).Read(v.Bytes); corrupt == nil && CheckEvolution(writer, reader) == nil {
			if passed++; v.Read == nil {
				t.Errorf("vector %d: Java refuses a change that passes the check\n%s\n%s", i, v.Writer, v.Reader)
			}
		}
	}
	if passed == 0 {
		t.Error("no change passes")
	}
}

func FuzzRead(f *testing.F) {
	for _, v := range parseVectors(recordedVectors(f))[:100] {
		f.Add([]byte(v.Writer), []byte(v.Reader), v.Bytes)
	}
	f.Fuzz(func(t *testing.T, writer, reader, data []byte) {
		v := vector{Bytes: data}
		if len(writer) > 0 {
			v.Writer = writer
		}
		if len(reader) > 0 {
			v.Reader = reader
		}
		if _, err := v.read(); err != nil && err.Error() == "" {
			t.Error("an error with no message")
		}
	})
}
