package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/connectlint/connectlint/analyzer/rules"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"The shell: ${enum}."`
}

// Every shell asks the program itself, so the completions never go stale. With no answer it offers files.
const (
	bashCompletion = "complete -o default -C 'connectlint complete --' connectlint\n"
	zshCompletion  = "autoload -U +X bashcompinit && bashcompinit\n" + bashCompletion
	fishCompletion = "complete -c connectlint -a '(COMP_LINE=(commandline -cp) connectlint complete)'\n"
)

func (c *completionCommand) Run(console *console) error {
	_, err := io.WriteString(console.out, map[string]string{"bash": bashCompletion, "zsh": zshCompletion, "fish": fishCompletion}[c.Shell])
	return err
}

// completeCommand answers a shell, which passes the line in COMP_LINE and the cursor in COMP_POINT.
type completeCommand struct {
	Ignored []string `arg:"" optional:""`
}

func (*completeCommand) Run(console *console, context *kong.Context) error {
	line := []rune(os.Getenv("COMP_LINE"))
	cursor := len(line)
	_, _ = fmt.Sscan(os.Getenv("COMP_POINT"), &cursor)
	words := strings.Split(string(line[:min(max(cursor, 0), len(line))]), " ")
	typed := words[len(words)-1]
	var answer strings.Builder
	for _, choice := range completions(context.Model.Node, words[:len(words)-1], typed) {
		if strings.HasPrefix(choice, typed) {
			answer.WriteString(choice + "\n")
		}
	}
	_, err := io.WriteString(console.out, answer.String())
	return err
}

func completions(command *kong.Node, before []string, typed string) (words []string) {
	for _, word := range before {
		if at := slices.IndexFunc(command.Children, func(child *kong.Node) bool { return child.Name == word }); at >= 0 {
			command = command.Children[at]
		}
	}
	for _, flag := range slices.Concat(command.AllFlags(true)...) {
		if len(before) > 0 && before[len(before)-1] == "--"+flag.Name && !flag.IsBool() {
			return valuesOf(flag.Value)
		}
		words = append(words, "--"+flag.Name)
	}
	if strings.HasPrefix(typed, "-") {
		return words
	}
	words = nil
	for _, child := range command.Children {
		if !child.Hidden {
			words = append(words, child.Name)
		}
	}
	for _, argument := range command.Positional {
		words = append(words, valuesOf(argument)...)
	}
	return words
}

func valuesOf(value *kong.Value) (words []string) {
	switch {
	case value.Name == "fail-on":
		return []string{"error", "warning", "note", "never"}
	case value.Name == "id":
		for _, rule := range rules.All {
			words = append(words, rule.ID)
		}
	case value.Enum != "":
		return value.EnumSlice()
	}
	return words
}
