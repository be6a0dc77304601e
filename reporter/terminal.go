package reporter

import (
	"bufio"
	"io"

	"github.com/connectlint/connectlint/analyzer/report"
)

// TextOptions control the output for a terminal.
type TextOptions struct {
	Color bool
	// FailOn is the severity that fails the check. The default is report.Error.
	FailOn report.Severity
}

// style is an ANSI "select graphic rendition" parameter.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	cyan   style = "1;36"
)

func severityStyle(severity report.Severity) style {
	return [...]style{report.Note: cyan, report.Warning: yellow, report.Error: red}[severity]
}

// terminal writes lines, and keeps the first write error for Flush to return.
type terminal struct {
	*bufio.Writer
	color bool
}

func newTerminal(w io.Writer, opts TextOptions) terminal {
	return terminal{Writer: bufio.NewWriter(w), color: opts.Color}
}

func (t terminal) line(parts ...string) {
	for _, part := range parts {
		_, _ = t.WriteString(part)
	}
	_ = t.WriteByte('\n')
}

// paint makes text plain, and colours it if the terminal takes colour.
func (t terminal) paint(s style, text string) string {
	if !t.color || text == "" {
		return Plain(text)
	}
	return "\x1b[" + string(s) + "m" + Plain(text) + "\x1b[0m"
}
