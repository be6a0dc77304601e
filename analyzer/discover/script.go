package discover

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

var shells = []string{"sh", "bash", "dash", "ash", "ksh", "zsh"}

// isScript tells a shell script by its first line or its name, or as a saved curl command.
func isScript(file *document.File) bool {
	if line, _, _ := strings.Cut(file.Text, "\n"); strings.HasPrefix(line, "#!") {
		return slices.ContainsFunc(strings.Fields(line), isShell)
	}
	for extension := range strings.SplitSeq(strings.ToLower(path.Base(file.Path)), ".") {
		switch {
		case slices.Contains(shells, extension):
			return true
		case slices.Contains([]string{"yaml", "yml", "properties", "makefile", "mk", "dockerfile", "jenkinsfile", "justfile", "ps1", "bat", "cmd"}, extension):
			// These have rules of their own for a dollar sign or a quote.
			return false
		}
	}
	return hasLineStart(file.Text, "curl ") && !strings.HasPrefix(firstContent(file.Text), "{")
}

func isShell(word string) bool { return slices.Contains(shells, path.Base(word)) }

// looksLikeScript tells a string that holds commands from one that holds data.
func looksLikeScript(text string) bool {
	hasCommand := strings.Contains(text, "curl ") || strings.Contains(text, "cat ") && strings.Contains(text, "<<")
	return hasCommand && !strings.HasPrefix(strings.TrimSpace(text), "{") && !strings.HasPrefix(firstContent(text), "apiVersion:")
}

func (p place) readScript(file *document.File) {
	if mayNameClass(file.Text) {
		p.result.definitions = (&scriptReader{place: p}).definitionsOf(file.View())
	}
}

// maxNestedScripts bounds bash -c inside bash -c, each of which is parsed again.
const maxNestedScripts = 5

// scriptReader collects the texts that a script, and the scripts inside it, hand to commands.
type scriptReader struct {
	place
	texts  []*scriptText
	byView map[*document.View]*scriptText
	// stored holds the latest text of each "${variable}" and each "@file".
	stored     map[string]*scriptText
	expansions []document.Expansion
	assigned   map[string]bool
	// inherits tells that variables may come from somewhere that we do not read.
	inherits bool
	depth    int
}

// scriptText may hold a connector.
type scriptText struct {
	view *document.View
	// open tells that the script may change it before Connect gets it.
	open bool
	// sent and queried tell that a request deploys it, and that one does something else with it.
	sent, queried bool
	name          *document.Entry
}

func (r *scriptReader) definitionsOf(view *document.View) []connect.Definition {
	r.parse(view, true)
	return r.finish()
}

func (r *scriptReader) parse(view *document.View, expand bool) {
	if r.depth >= maxNestedScripts {
		r.skip("its scripts are nested too deeply")
		return
	}
	script, err := document.ParseShell(view, expand)
	if err != nil {
		r.noteUnparsed(view, err)
		return
	}
	r.expansions = append(r.expansions, script.Expansions...)
	for name := range script.Assigned {
		r.assign(name)
	}
	r.depth++
	for _, command := range script.Commands {
		r.command(command)
	}
	r.depth--
}

// noteUnparsed reports only what breaks every shell, and only in a file that nothing renders first.
func (r *scriptReader) noteUnparsed(view *document.View, err *document.SyntaxError) {
	isPlain := view.Text == view.File.Text && strings.HasSuffix(view.File.Path, ".sh") && !strings.Contains(view.Text, "{{")
	switch {
	case classOffset(view.Text) < 0 && !strings.Contains(view.Text, connect.ClassKey+`\"`):
	case err.OverLimit, isPlain && err.Message == document.UnclosedQuote:
		r.result.broken = err
	default:
		r.skip(fmt.Sprintf("its script does not parse as Bash on line %d", err.Span.Line()))
	}
}

func (r *scriptReader) assign(name string) {
	if r.assigned == nil {
		r.assigned = map[string]bool{}
	}
	r.assigned[name] = true
}

func (r *scriptReader) command(command *document.Command) {
	words := command.Words
	runs := func(programs ...string) int {
		return slices.IndexFunc(words, func(word *document.View) bool { return slices.Contains(programs, path.Base(word.Text)) })
	}
	if at := runs("curl"); at >= 0 {
		r.send(requestOf(words[at+1:]), command.Input)
		return
	}
	r.inherits = r.inherits || len(words) > 0 && (words[0].Text == "source" || words[0].Text == "." || words[0].Text == "eval")
	edits, runsShell := runs("sed", "jq", "yq", "awk", "perl", "tee") >= 0, runs(shells...) >= 0 || runs("ssh", "eval") >= 0
	for _, word := range words {
		switch text := r.stored["@"+word.Text]; {
		case text != nil:
			text.open = text.open || edits
		case (runsShell || strings.HasPrefix(word.Text, "--")) && mayNameClass(word.Text) && looksLikeScript(word.Text):
			r.parse(word, true)
		case !edits && strings.HasPrefix(strings.TrimSpace(word.Text), "{") && word != command.Printed():
			r.textOf(word, true)
		}
	}
	if input := command.Input; input != nil && (runsShell || strings.HasSuffix(command.Output, ".sh")) && looksLikeScript(input.Text) {
		r.parse(input, true)
	} else {
		r.keep(command, edits || runsShell)
	}
}

// keep notes a command's text, and the variable or the file that receives it.
func (r *scriptReader) keep(command *document.Command, edits bool) {
	// What is merely printed may be one piece of the output.
	text := r.textOf(cmp.Or(command.Input, command.Printed()), command.Printed() != nil && command.Output == "")
	if text != nil && (edits || command.Appends || command.Variable != "") {
		text.open = true
	}
	store := "@" + command.Output
	if command.Variable != "" {
		store = "${" + command.Variable + "}"
	}
	if earlier := r.stored[store]; earlier != nil && command.Appends {
		earlier.open = true
	} else if store != "@" && (earlier != nil || text != nil) {
		r.stored[store] = text
	}
}

// textOf returns nil for a view that cannot hold a connector.
func (r *scriptReader) textOf(view *document.View, open bool) *scriptText {
	if view == nil || !mayNameClass(view.Text) {
		return nil
	}
	if r.byView == nil {
		r.byView, r.stored = map[*document.View]*scriptText{}, map[string]*scriptText{}
	}
	if r.byView[view] == nil {
		r.byView[view] = &scriptText{view: view, open: open}
		r.texts = append(r.texts, r.byView[view])
	}
	return r.byView[view]
}

func (r *scriptReader) finish() (definitions []connect.Definition) {
	for _, text := range r.texts {
		if text.queried && !text.sent {
			continue
		}
		for _, definition := range r.definitionsInFilled(text.view, text.open) {
			if text.name != nil && definition.Config.Setting(connect.NameKey) == nil {
				name := connect.NewSetting(connect.NameKey, text.name)
				name.Implied = true
				definition.Config = definition.Config.With(name)
			}
			definitions = append(definitions, definition)
		}
	}
	r.noteExpansions(definitions)
	return definitions
}

// noteExpansions tells each connector which variables are replaced in its settings.
func (r *scriptReader) noteExpansions(definitions []connect.Definition) {
	// The outermost program comes first, and leaves nothing for the others.
	slices.SortStableFunc(r.expansions, func(a, b document.Expansion) int { return a.Span.Start - b.Span.Start })
	all := slices.CompactFunc(r.expansions, func(a, b document.Expansion) bool { return a.Span.Start == b.Span.Start })
	otherUses := map[string]int{}
	for _, expansion := range all {
		otherUses[expansion.Name]++
	}
	for i := range definitions {
		for _, setting := range definitions[i].Config.Settings {
			at, _ := slices.BinarySearchFunc(all, setting.ValueSpan.Start, func(e document.Expansion, start int) int { return e.Span.Start - start })
			for ; at < len(all) && setting.ValueSpan.Contains(all[at].Span); at++ {
				if !setting.Unknown {
					// A plugin would have read this ${name} itself.
					setting.Kind, setting.Unknown = document.Unknown, true
				}
				if connect.ReadsVariables(setting.Key) {
					otherUses[all[at].Name]--
				}
				definitions[i].Expansions = append(definitions[i].Expansions, connect.Expansion{Expansion: all[at], Key: setting.Key})
			}
		}
	}
	for _, definition := range definitions {
		for i := range definition.Expansions {
			e := &definition.Expansions[i]
			e.Assigned, e.UsedElsewhere, e.MayBeInherited = e.By == document.ByShell && r.assigned[e.Name], otherUses[e.Name] > 0, r.inherits
		}
	}
}
