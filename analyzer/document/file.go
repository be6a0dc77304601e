// Package document turns a file's bytes into one kind of tree, whatever the syntax, and keeps the
// position of every key and value.
package document

import (
	"bytes"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// File is the text of one file.
type File struct {
	Path string
	// Text has no byte order mark and is never UTF-16. All other bytes are as saved.
	Text string
	// Mark is the byte order mark that the file starts with, if any.
	Mark string

	indexOnce  sync.Once
	lineStarts []int
	marksOnce  sync.Once
	// marks hold the offset of every markInterval-th character.
	marks []int
}

// The byte order marks that editors write.
const (
	MarkUTF8    = "\xef\xbb\xbf"
	MarkUTF16LE = "\xff\xfe"
	MarkUTF16BE = "\xfe\xff"
)

// MarkOf returns the byte order mark that data starts with, or "".
func MarkOf(data []byte) string {
	for _, mark := range []string{MarkUTF8, MarkUTF16LE, MarkUTF16BE} {
		if bytes.HasPrefix(data, []byte(mark)) {
			return mark
		}
	}
	return ""
}

// NewFile decodes a file's bytes.
func NewFile(path string, data []byte) *File {
	// These decoders replace what they cannot read and never fail.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return &File{Path: path, Text: string(text), Mark: MarkOf(data)}
}

// Encode is the reverse of NewFile: it returns the bytes of a text that is saved with a mark.
func Encode(text, mark string) []byte {
	switch mark {
	case MarkUTF16LE:
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(text)
	case MarkUTF16BE:
		text, _ = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(text)
	}
	return []byte(mark + text)
}

// Line returns the number of the line that holds an offset, from 1.
func (f *File) Line(offset int) int {
	f.indexOnce.Do(func() { f.lineStarts = lineStarts(f.Text) })
	return sort.SearchInts(f.lineStarts, offset+1)
}

// LineAround returns the line that holds an offset, without its ending.
func (f *File) LineAround(offset int) Span {
	line := f.Line(offset)
	start, end := f.lineStarts[line-1], len(f.Text)
	if line < len(f.lineStarts) {
		end = f.lineStarts[line]
	}
	return Span{f, start, start + len(strings.TrimRight(f.Text[start:end], "\r\n"))}
}

// lineStarts counts lines as git does, so that they agree with a pull request's diff.
func lineStarts(text string) []int {
	starts := make([]int, 1, strings.Count(text, "\n")+1)
	for offset := 0; ; {
		length := strings.IndexByte(text[offset:], '\n')
		if length < 0 {
			return starts
		}
		offset += length + 1
		starts = append(starts, offset)
	}
}

// Span is a range of bytes in a file's text.
type Span struct {
	File       *File
	Start, End int
}

// Text returns the span as it is written.
func (s Span) Text() string { return s.File.Text[s.Start:s.End] }

// Line returns the line on which the span starts.
func (s Span) Line() int { return s.File.Line(s.Start) }

// Column returns the character of its line at which the span starts, from 1.
func (s Span) Column() int {
	lineStart := s.File.LineAround(s.Start).Start
	if s.Start-lineStart < markInterval {
		return utf8.RuneCountInString(s.File.Text[lineStart:s.Start]) + 1
	}
	return s.File.charactersBefore(s.Start) - s.File.charactersBefore(lineStart) + 1
}

const markInterval = 256

// charactersBefore counts from the nearest mark, so that a minified file is not recounted for every column.
func (f *File) charactersBefore(offset int) int {
	f.marksOnce.Do(func() {
		count := 0
		for at := range f.Text {
			if count%markInterval == 0 {
				f.marks = append(f.marks, at)
			}
			count++
		}
	})
	mark := sort.SearchInts(f.marks, offset+1) - 1
	return mark*markInterval + utf8.RuneCountInString(f.Text[f.marks[mark]:offset])
}

// FirstLine returns the part of the span that is on its first line.
func (s Span) FirstLine() Span {
	s.End = max(s.Start, min(s.End, s.File.LineAround(s.Start).End))
	return s
}

// Contains tells whether another span starts inside this one.
func (s Span) Contains(other Span) bool {
	return s.File == other.File && s.Start <= other.Start && other.Start < s.End
}
