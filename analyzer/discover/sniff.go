package discover

import (
	"bytes"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// mayHoldConnector is the quick test that every candidate file gets.
func mayHoldConnector(data []byte) bool {
	return bytes.Contains(data, []byte("onnector")) || bytes.Contains(data, []byte(connect.TasksKey))
}

// mayDefine is the second test, and decides whether a file is parsed. It is strictest on YAML, which is slowest.
func mayDefine(name, text string) bool {
	if strings.Contains(text, connect.ClassKey) && !isNamedYAML(name) || classOffset(text) >= 0 || namesOuterClass(text) {
		return true
	}
	if isNamedYAML(name) && !strings.HasPrefix(firstContent(text), "{") {
		return strings.Contains(text, connect.ClassKey+`\"`)
	}
	return strings.Contains(text, connect.TasksKey) || strings.Contains(strings.ToLower(text), "class")
}

// namesOuterClass looks for a connector's class under a key such as "class" or "connectorClass".
func namesOuterClass(text string) bool {
	for {
		_, rest, found := strings.Cut(text, "lass")
		if !found {
			return false
		}
		text = rest
		rest = strings.TrimPrefix(strings.TrimPrefix(rest, "Name"), "name")
		value := strings.TrimLeft(rest, `"': `)
		if end := strings.IndexAny(value, "\"', }\r\n"); end >= 0 {
			value = value[:end]
		}
		if strings.HasPrefix(strings.TrimLeft(rest, `"' `), ":") && (strings.Contains(value, "Connector") || strings.HasSuffix(value, "Sink") || strings.HasSuffix(value, "Source")) {
			return true
		}
	}
}

// classOffset returns where a text names a connector class outside a comment, or -1.
func classOffset(text string) int {
	markers := []string{connect.ClassKey, "KafkaConnector", "KafkaMirrorMaker2"}
	if strings.Contains(text, confluentGroup) {
		markers = append(markers, "Connector")
	}
	for _, marker := range markers {
		for from := 0; ; {
			at := strings.Index(text[from:], marker)
			if at < 0 {
				break
			}
			at, from = from+at, from+at+len(marker)
			before := text[max(0, at-200):at]
			before = strings.TrimLeft(before[strings.LastIndexByte(before, '\n')+1:], " \t-")
			if isClassMention(marker, before, text[from:]) {
				return at
			}
		}
	}
	return -1
}

func isClassMention(marker, before, after string) bool {
	if strings.HasPrefix(before, "#") || strings.HasPrefix(before, "//") || strings.HasPrefix(before, "!") {
		return false
	}
	if marker == connect.ClassKey {
		// A longer key, such as debezium.source.connector.class, belongs to another program.
		value := strings.TrimLeft(after, `"':= `)
		return endsKey(after) && !strings.HasSuffix(before, ".") && !isTypeName(value[:max(0, strings.IndexAny(value, "\"'\r\n"))])
	}
	return strings.Trim(before, `"': `) == "kind" && (after == "" || strings.IndexByte("\"' \t\r\n", after[0]) >= 0)
}

// endsKey tells a key from the same words in a log line or inside a string, by the text after them.
func endsKey(after string) bool {
	next := strings.TrimLeft(after, " \t")
	word := next[:len(next)-len(strings.TrimLeft(next, "abcdefghijklmnopqrstuvwxyz"))]
	isProse := word != "" && !strings.HasPrefix(next[len(word):], ".")
	return !isProse && !strings.HasPrefix(next, `\`)
}

// syntaxOf tells a file's syntax from its content first, since extensions lie. It returns "" for
// a syntax that we do not read.
func syntaxOf(name, text string) document.Syntax {
	name = strings.ToLower(path.Base(name))
	named := func(extension string) bool {
		return strings.HasSuffix(name, extension) || strings.Contains(name, extension+".")
	}
	first := firstContent(text)
	switch {
	case strings.HasPrefix(first, "{"), strings.HasPrefix(first, "[") && strings.HasPrefix(strings.TrimLeft(first[1:], " \t\r\n"), "{"):
		return document.JSON
	case strings.HasPrefix(text, "#!"), named(".sh"), named(".tf"), strings.HasPrefix(first, "curl "):
		return ""
	case hasLineStart(text, "apiVersion:"):
		return document.YAML
	case named(".properties"):
		return document.Properties
	case (named(".yaml") || named(".yml")) && !hasLineStart(text, connect.ClassKey+"="):
		return document.YAML
	case looksLikeProperties(text):
		return document.Properties
	case named(".json") && !strings.Contains(text, "curl "):
		return document.JSON
	case (named(".tpl") || named(".j2") || named(".tftpl")) && strings.Contains(text, connect.ClassKey+": "):
		return document.YAML
	}
	return ""
}

// firstContent skips the blank lines, comments and template actions at the top of a text.
func firstContent(text string) string {
	for {
		text = strings.TrimLeft(text, " \t\r\n")
		switch {
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text, "*/")
		case strings.HasPrefix(text, "#"), strings.HasPrefix(text, "//"), strings.HasPrefix(text, "{{"), strings.HasPrefix(text, "{%"), strings.HasPrefix(text, "{#"):
			_, text, _ = strings.Cut(text, "\n")
		default:
			return text
		}
	}
}

func hasLineStart(text, prefix string) bool {
	return strings.HasPrefix(text, prefix) || strings.Contains(text, "\n"+prefix)
}

var propertyLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w.$-]+\s*=`) })

// looksLikeProperties tells settings from prose that quotes some, which Java would load just as happily.
func looksLikeProperties(text string) bool {
	settings, others, continued := 0, 0, false
	for line := range strings.Lines(text) {
		switch line = strings.TrimSpace(line); {
		case continued, line == "", strings.IndexByte("#!{", line[0]) >= 0:
		case propertyLine().MatchString(line):
			settings++
		default:
			others++
		}
		continued = strings.HasSuffix(line, `\`)
	}
	return settings > 10*others
}
