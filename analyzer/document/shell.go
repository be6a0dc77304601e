package document

import (
	"errors"
	"io"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// Shell is the syntax of scripts, which ParseShell reads.
const Shell Syntax = "shell syntax"

// Script is what a shell script hands to its commands. Nothing in it is run.
type Script struct {
	// Commands are in the order in which the shell finishes reading them.
	Commands   []*Command
	Expansions []Expansion
	// Assigned are the variables that the script sets.
	Assigned map[string]bool
}

// Command is a simple command, or an assignment. In its views, each expansion is a placeholder.
type Command struct {
	Words []*View
	// Input is a heredoc, a here-string, or what echo or cat pipes in.
	Input *View
	// Variable is the name that receives the input, and Output the file that does.
	Variable, Output string
	// Appends tells that Output keeps what it held.
	Appends bool
}

// Expansion is a variable that something replaces in a text before a command gets it.
type Expansion struct {
	Span Span
	Name string
	// By is the program that replaces it.
	By         string
	InFunction bool
}

// The programs that expand variables.
const (
	ByShell   = "the shell"
	ByCompose = "Compose"
)

// maxShellDepth bounds the parser's calls and the tree's height. It allows far more than MaxDepth levels of either.
const maxShellDepth = 5000

// ParseShell reads a view as Bash does. Without expand it only splits words, as Compose splits a command.
func ParseShell(view *View, expand bool) (*Script, *SyntaxError) {
	view = withoutCarriageReturns(view)
	file, err := syntax.NewParser().Parse(shallowReader{strings.NewReader(withProvidersAsDefaults(view.Text))}, "")
	if err != nil {
		return nil, explainShell(view, err)
	}
	reader := shellReader{view: view, expand: expand, script: &Script{Assigned: map[string]bool{}}, commands: map[*syntax.Stmt]*Command{}}
	syntax.Walk(file, reader.visit)
	if reader.tooDeep {
		return nil, explainShell(view, errShellTooDeep)
	}
	return reader.script, nil
}

// UnclosedQuote is the message for the one fault on which all shells agree.
const UnclosedQuote = "a quote on this line or before it is never closed"

var errShellTooDeep = errors.New("too deep")

func explainShell(view *View, err error) *SyntaxError {
	var fault syntax.ParseError
	var other syntax.LangError
	switch {
	case errors.Is(err, errShellTooDeep):
		return tooDeep(view.Span(0, 0))
	case errors.As(err, &other):
		fault.Pos = other.Pos
	case errors.As(err, &fault):
	}
	at := min(int(fault.Pos.Offset()), len(view.Text))
	explained := &SyntaxError{Syntax: Shell, Span: view.Span(at, at), Message: "it is not well-formed"}
	if strings.HasPrefix(fault.Text, "reached EOF without closing quote") {
		explained.Message = UnclosedQuote
	}
	return explained
}

var providerReferences = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{\w+:[/.A-Za-z]`) })

// withProvidersAsDefaults lets the parser past a ${file:/path:key}, which Bash refuses only when it gets there. Offsets stay as they are.
func withProvidersAsDefaults(text string) string {
	return providerReferences().ReplaceAllStringFunc(text, func(start string) string { return start[:len(start)-1] + "-" })
}

// shallowReader stops the parser, which has no bound of its own, once it asks for more from deep in its recursion.
type shallowReader struct{ io.Reader }

func (r shallowReader) Read(buffer []byte) (int, error) {
	if runtime.Callers(maxShellDepth, make([]uintptr, 1)) > 0 {
		return 0, errShellTooDeep
	}
	return r.Reader.Read(buffer)
}

func withoutCarriageReturns(view *View) *View {
	if !strings.Contains(view.Text, "\r\n") {
		return view
	}
	rewrite, at := view.Rewrite(), 0
	for line := range strings.SplitSeq(view.Text, "\r") {
		rewrite.Keep(at, at+len(line))
		at += len(line) + 1
	}
	return rewrite.View()
}

type shellReader struct {
	view      *View
	expand    bool
	script    *Script
	commands  map[*syntax.Stmt]*Command
	path      []syntax.Node
	functions int
	tooDeep   bool
}

func (r *shellReader) visit(node syntax.Node) bool {
	if node == nil {
		last := len(r.path) - 1
		r.leave(r.path[last])
		r.path = r.path[:last]
		return true
	}
	if r.tooDeep = r.tooDeep || len(r.path) > maxShellDepth; r.tooDeep {
		return false
	}
	if _, isFunction := node.(*syntax.FuncDecl); isFunction {
		r.functions++
	}
	r.path = append(r.path, node)
	return true
}

// leave runs after a node's children, so the commands inside it are known.
func (r *shellReader) leave(node syntax.Node) {
	switch node := node.(type) {
	case *syntax.FuncDecl:
		r.functions--
	case *syntax.WordIter:
		r.script.Assigned[node.Name.Value] = true
	case *syntax.ParamExp:
		if r.expand && node.Param != nil {
			span := r.view.Span(r.extent(node))
			r.script.Expansions = append(r.script.Expansions, Expansion{span, node.Param.Value, ByShell, r.functions > 0})
		}
	case *syntax.Assign:
		r.assign(node)
	case *syntax.Stmt:
		r.statement(node)
	}
}

func (r *shellReader) assign(assignment *syntax.Assign) {
	if assignment.Name == nil {
		return
	}
	r.script.Assigned[assignment.Name.Value] = true
	if assignment.Value != nil {
		r.script.Commands = append(r.script.Commands, &Command{Variable: assignment.Name.Value, Input: r.word(assignment.Value), Appends: assignment.Append})
	}
}

func (r *shellReader) statement(statement *syntax.Stmt) {
	call, isCall := statement.Cmd.(*syntax.CallExpr)
	if !isCall || len(call.Args) == 0 {
		if pipe, isPipe := statement.Cmd.(*syntax.BinaryCmd); isPipe && pipe.Op == syntax.Pipe {
			if to := r.commands[pipe.Y]; to != nil && to.Input == nil {
				to.Input = r.commands[pipe.X].Printed()
			}
			r.commands[statement] = r.commands[pipe.Y]
		}
		return
	}
	command := &Command{Words: make([]*View, len(call.Args))}
	for i, argument := range call.Args {
		command.Words[i] = r.word(argument)
	}
	for _, redirect := range statement.Redirs {
		switch redirect.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			command.Input = r.heredoc(redirect)
		case syntax.WordHdoc:
			command.Input = r.word(redirect.Word)
		case syntax.RdrOut, syntax.AppOut:
			if redirect.N == nil {
				command.Output, command.Appends = r.word(redirect.Word).Text, redirect.Op == syntax.AppOut
			}
		}
	}
	if command.Words[0].Text == "read" {
		for _, word := range command.Words[1:] {
			command.Variable, r.script.Assigned[word.Text] = word.Text, true
		}
	}
	r.commands[statement], r.script.Commands = command, append(r.script.Commands, command)
}

// Printed returns what echo or cat writes, and nil for any other command.
func (c *Command) Printed() *View {
	switch {
	case c == nil, len(c.Words) == 0:
	case c.Words[0].Text == "cat" && len(c.Words) == 1:
		return c.Input
	case c.Words[0].Text == "echo":
		if words := slices.DeleteFunc(slices.Clone(c.Words[1:]), func(word *View) bool { return word.Text == "-n" }); len(words) == 1 {
			return words[0]
		}
	}
	return nil
}

func (r *shellReader) extent(node syntax.Node) (start, end int) {
	start = min(int(node.Pos().Offset()), len(r.view.Text))
	return start, min(max(start, int(node.End().Offset())), len(r.view.Text))
}
