package document

import (
	"strings"
	"testing"
)

func TestColumnsOfALongLine(t *testing.T) {
	const firstLine = "é\n"
	file := NewFile("a.json", []byte(firstLine+strings.Repeat("aé€\xb5", 300)))
	want := 1
	for at := range file.Text[len(firstLine):] {
		if got := (Span{File: file, Start: len(firstLine) + at}).Column(); got != want {
			t.Fatalf("offset %d: got column %d, want %d", at, got, want)
		}
		want++
	}
}
