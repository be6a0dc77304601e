package document

import (
	"strings"
	"testing"
)

func TestContentKeepsPositions(t *testing.T) {
	for name, text := range map[string]string{
		"literal":       "k: |\n  {\n    \"a\": \"é\",\n    \"key\": \"value\"\n  }\n",
		"CRLF":          "k: |- # note\r\n  {\r\n    \"a\": 1,\r\n\r\n    \"key\": \"value\"\r\n  }\r\n",
		"folded":        "k: >\n  {\"a\": 1,\n  \"b\": 2,\n\n  \"key\":\n    \"value\"}\n",
		"single quotes": "k: '{\"a\": \"it''s\",\n  \"key\": \"value\"}'\n",
		"double quotes": `k: "{\"a\": \"\x41\u00e9\U0001f600\\\\\",\n \` + "\n" + `   \ \"key\": \"value\"}"`,
		"template":      "k: |\n  {\n  {{- if .x }}\n    \"a\": {{ .a | quote }},\n  {{- end }}\n    \"key\": \"value\"}\n",
		"JSON":          `{"k": "{\"a\": \"\ud83d\ude00\",\n\t\"key\": \"value\"}"}`,
		"twice":         `{"k": "{\"k\": \"{\\\"a\\\": 1,\\n\\\"key\\\": \\\"value\\\"}\"}"}`,
	} {
		syntax := YAML
		if text[0] == '{' {
			syntax = JSON
		}
		doc, err := Parse(NewFile("f", []byte(text)).View(), syntax)
		for err == nil && doc.Roots[0].Get("k") != nil {
			node := doc.Roots[0].Get("k")
			if node.Content().Text != node.Text {
				t.Errorf("%s: the view has %q, want %q", name, node.Content().Text, node.Text)
			}
			doc, err = Parse(node.Content(), JSON)
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		entry := doc.Roots[0].Entry("key")
		if key, value := entry.KeySpan.Text(), entry.Value.Span.Text(); strings.Trim(key, `\"`) != "key" || strings.Trim(value, `\"`) != "value" {
			t.Errorf("%s: the entry stands on %q and %q", name, key, value)
		}
	}
}
