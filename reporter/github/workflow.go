package github

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/reporter"
)

// The runner drops a step's annotations past this many of one level.
const annotationsPerLevel = 10

// Workflow is the only place that knows the runner's protocol: inputs, outputs, workflow commands
// and the job summary.
type Workflow struct {
	getenv func(string) string

	mu        sync.Mutex
	log       io.Writer
	annotated map[report.Severity]int
}

// NewWorkflow reads variables with getenv, and writes commands and plain lines to log.
func NewWorkflow(getenv func(string) string, log io.Writer) *Workflow {
	return &Workflow{getenv: getenv, log: log, annotated: map[report.Severity]int{}}
}

// Input returns an input of the step, or the fallback if it is absent or blank.
func (w *Workflow) Input(name, fallback string) string {
	return cmp.Or(strings.TrimSpace(w.getenv("INPUT_"+strings.ToUpper(name))), fallback)
}

// SetOutput sets an output of the step to one line of text.
func (w *Workflow) SetOutput(name, value string) error {
	if strings.ContainsAny(value, "\r\n") {
		return fmt.Errorf("output %s must be one line, and is %q", name, value)
	}
	return w.appendTo("GITHUB_OUTPUT", name+"="+value+"\n")
}

// Logf prints one line that the runner cannot take for a command.
func (w *Workflow) Logf(format string, args ...any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	fmt.Fprintln(w.log, reporter.Plain(fmt.Sprintf(format, args...)))
}

// Annotate shows a message on the run's page and, if it has a location, in the diff.
func (w *Workflow) Annotate(severity report.Severity, at report.Location, title, message string) {
	level := severity.String()
	if severity == report.Note {
		level = "notice"
	}
	properties := "title=" + escapeProperty(reporter.Plain(title))
	if at.File != "" {
		properties += fmt.Sprintf(",file=%s,line=%d", escapeProperty(at.File), max(at.Line, 1))
	}
	if at.Column > 0 {
		// The runner's end column is inclusive.
		properties += fmt.Sprintf(",col=%d,endColumn=%d", at.Column, max(at.EndColumn-1, at.Column))
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.annotated[severity]++
	fmt.Fprintf(w.log, "::%s %s::%s\n", level, properties, strings.ReplaceAll(reporter.Plain(message), "%", "%25"))
}

func (w *Workflow) hasRoomFor(severity report.Severity) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.annotated[severity] < annotationsPerLevel
}

func (w *Workflow) addSummary(markdown string) error {
	return w.appendTo("GITHUB_STEP_SUMMARY", markdown)
}

// appendTo writes to the file that a variable names. Old runners lack some of these files.
func (w *Workflow) appendTo(variable, text string) error {
	name := w.getenv(variable)
	if name == "" {
		return nil
	}
	file, err := os.OpenFile(name, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return fmt.Errorf("writing %s: %w", variable, err)
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

func escapeProperty(text string) string {
	return strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C").Replace(text)
}
