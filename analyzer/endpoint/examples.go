package endpoint

import (
	"regexp/syntax"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/javaregex"
)

// MadeUpName stands where a config leaves a name open.
const MadeUpName = "sample"

func firstExample(list connect.Value) string {
	for _, item := range list.Items() {
		for _, name := range ExamplesOf(item) {
			return name
		}
	}
	return ""
}

// ExamplesOf makes up names that a pattern matches, for samples. Probes never use them.
func ExamplesOf(pattern string) []string {
	if len(connect.Placeholders("", pattern)) > 0 {
		return []string{pattern}
	}
	compiled, err := javaregex.Compile(pattern)
	if err != nil {
		return nil
	}
	if all, few := compiled.DottedLiterals(); few && len(all) <= 20 {
		return all
	}
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(spell(tree.Simplify()), func(name string) bool { return name == "" || !Matches(pattern, name) })
}

// spell makes up a text for each of a pattern's alternatives.
func spell(node *syntax.Regexp) (texts []string) {
	switch node.Op {
	case syntax.OpLiteral:
		return []string{string(node.Rune)}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return []string{"."}
	case syntax.OpCharClass:
		return []string{memberOf(node.Rune)}
	case syntax.OpStar, syntax.OpPlus:
		if texts = spell(node.Sub[0]); texts[0] == "a" && node.Sub[0].Op == syntax.OpCharClass || node.Sub[0].Op == syntax.OpAnyCharNotNL {
			return []string{MadeUpName}
		}
		return texts
	case syntax.OpCapture, syntax.OpAlternate:
		for _, branch := range node.Sub {
			texts = append(texts, spell(branch)...)
		}
		return texts
	case syntax.OpConcat:
		return spellSequence(node.Sub)
	}
	return []string{""}
}

func spellSequence(nodes []*syntax.Regexp) []string {
	texts := []string{""}
	for _, node := range nodes {
		var longer []string
		tails := spell(node)
		for _, head := range texts {
			for _, tail := range tails {
				longer = append(longer, head+tail)
			}
		}
		texts = longer[:min(len(longer), 20)]
	}
	return texts
}

func memberOf(ranges []rune) string {
	for _, r := range "a1A_-." {
		for pair := range slices.Chunk(ranges, 2) {
			if pair[0] <= r && r <= pair[1] {
				return string(r)
			}
		}
	}
	return string(ranges[:min(len(ranges), 1)])
}

// Matches tells whether a pattern certainly matches a whole name, ignoring case.
func Matches(pattern, name string) bool {
	compiled, err := javaregex.CompileIgnoreCase(pattern)
	if err != nil {
		return false
	}
	found, _ := compiled.Matches(name)
	return found
}
