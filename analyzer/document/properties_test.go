package document

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"
)

const propertiesVectors = "testdata/properties.jsonl"

func loadProperties(data []byte) ([]Entry, *SyntaxError) {
	doc, err := Parse(NewFile("sink.properties", data).View(), Properties)
	if err != nil {
		return nil, err
	}
	return doc.Roots[0].Entries, nil
}

func recordedProperties(t *testing.T) []byte {
	t.Helper()
	lines, err := os.ReadFile(propertiesVectors)
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestPropertiesAgreeWithRecordedJava(t *testing.T) { checkProperties(t, recordedProperties(t)) }

// checkProperties compares us with what PropertiesVectors.java printed.
func checkProperties(t *testing.T, lines []byte) {
	for line := range bytes.SplitSeq(bytes.TrimSpace(lines), []byte("\n")) {
		var want struct {
			File    []byte
			Entries [][2]string
			Refused bool
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		entries, err := loadProperties(want.File)
		var got [][2]string
		for _, entry := range entries {
			got = append(got, [2]string{entry.Key, entry.Value.Text})
		}
		if (err != nil) != want.Refused || !slices.Equal(got, want.Entries) {
			t.Errorf("%q: got %+q, refused %t; Java: %+q, refused %t", want.File, got, err != nil, want.Entries, want.Refused)
		}
		checkPropertySpans(t, want.File, entries)
	}
}

// checkPropertySpans wants spans in order, each holding just what its key or value was read from.
func checkPropertySpans(t *testing.T, file []byte, entries []Entry) {
	end := 0
	for _, entry := range entries {
		key, value := entry.KeySpan, entry.Value.Span
		if !slices.IsSorted([]int{end, key.Start, key.End, value.Start, value.End, len(file)}) {
			t.Errorf("%q: spans %d-%d and %d-%d are out of order", file, key.Start, key.End, value.Start, value.End)
			return
		}
		end = value.End
		again, _ := loadProperties([]byte(key.Text() + "=" + value.Text()))
		if len(again) != 1 || again[0].Key != entry.Key || again[0].Value.Text != entry.Value.Text {
			t.Errorf("%q: spans hold %q and %q", file, key.Text(), value.Text())
		}
	}
}

func TestPropertyPositions(t *testing.T) {
	const file = MarkUTF8 + "# note\r\n  name : sink\r\ntopics=\\\r\n    a,\\\r\n    b\r\nempty=\r\n\\\r\n"
	entries, err := loadProperties([]byte(file + " tasks\\\r\n .max 1"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, entry := range entries {
		key, value := entry.KeySpan, entry.Value.Span
		got = append(got, fmt.Sprintf("%s %d:%d %d:%d", entry.Key, key.Line(), key.Column(), value.Line(), value.Column()))
	}
	want := []string{"name 2:3 2:10", "topics 3:1 4:5", "empty 6:1 6:7", "tasks.max 8:2 9:7"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMalformedUnicodeEscapeIsPlaced(t *testing.T) {
	_, err := loadProperties([]byte("name=sink\nfiles=a,\\\n  C:\\users\\b"))
	if err == nil || err.Span.Line() != 3 || err.Span.Text() != `\u` {
		t.Errorf("got %v, want an error at the escape on line 3", err)
	}
}

func FuzzProperties(f *testing.F) {
	f.Add([]byte("a\\ b = c\\\r\n  \\ud83d\\ude00\n#d\\\n:e\\"))
	f.Fuzz(func(t *testing.T, file []byte) {
		// Templates and byte order marks change the text before it is parsed.
		if entries, err := loadProperties(file); err == nil && !bytes.ContainsAny(file, "{\ufeff\ufffd") {
			checkPropertySpans(t, file, entries)
		}
	})
}
