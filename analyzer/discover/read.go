package discover

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/document"
)

// MaxFileSize holds some 15,000 connectors in one file.
const MaxFileSize = 16 << 20

// buffers spare an allocation for each of the many files that turn out not to matter.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// readIfRelevant returns nil for a file whose content cannot hold a connector, a worker or a topic.
func readIfRelevant(files fs.FS, name string) (*document.File, error) {
	opened, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	buffer.Grow(64 << 10)
	if _, err := buffer.ReadFrom(io.LimitReader(opened, MaxFileSize+1)); err != nil {
		return nil, err
	}
	data := buffer.Bytes()
	switch {
	case len(data) > MaxFileSize:
		return nil, refuseIfRelevant(name, buffer, opened)
	case document.MarkOf(data) == "" && (!mayHoldConnector(data) && !mayHoldSurroundings(name, data) || isBinary(name, data)):
		return nil, nil
	}
	return document.NewFile(name, data), nil
}

// isBinary uses git's test, except on a file that is named as a config: a stray NUL only breaks that.
func isBinary(name string, data []byte) bool {
	isConfig := slices.Contains([]string{".json", ".properties", ".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
	return !isConfig && bytes.IndexByte(data[:min(len(data), 8000)], 0) >= 0
}

// refuseIfRelevant searches a file that is too large, a buffer at a time, for a connector class.
func refuseIfRelevant(name string, buffer *bytes.Buffer, rest io.Reader) error {
	const overlap = 64
	for buffer.Len() > overlap {
		if classOffset(document.NewFile(name, buffer.Bytes()).Text) >= 0 {
			return &document.SyntaxError{
				Span:      document.Span{File: &document.File{Path: name}},
				Message:   fmt.Sprintf("it is larger than %d MB", MaxFileSize>>20),
				OverLimit: true,
			}
		}
		buffer.Next(buffer.Len() - overlap)
		if _, err := buffer.ReadFrom(io.LimitReader(rest, MaxFileSize)); err != nil {
			return err
		}
	}
	return nil
}
