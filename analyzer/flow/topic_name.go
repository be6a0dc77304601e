package flow

import (
	"regexp/syntax"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// TopicName spells a probe's topic for people. Nobody wrote a pattern that the probes derived, so
// shop\.public\..+ reads better as shop.public.*.
func TopicName(topic record.Topic) string {
	if topic.Kind == record.PatternTopic {
		if parsed, err := syntax.Parse(topic.Name, syntax.Perl); err == nil {
			return connect.Safe(wildcardOf(parsed))
		}
	}
	return connect.Safe(topic.Name)
}

func wildcardOf(pattern *syntax.Regexp) string {
	switch pattern.Op {
	case syntax.OpLiteral:
		if pattern.Flags&syntax.FoldCase != 0 {
			return strings.ToLower(string(pattern.Rune))
		}
		return string(pattern.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		// People seldom escape the dot in a table's name.
		return "."
	case syntax.OpEmptyMatch, syntax.OpBeginText, syntax.OpEndText:
		return ""
	case syntax.OpCapture, syntax.OpConcat:
		name := ""
		for _, part := range pattern.Sub {
			name += wildcardOf(part)
		}
		for strings.Contains(name, "**") {
			name = strings.ReplaceAll(name, "**", "*")
		}
		return name
	default:
		return "*"
	}
}
