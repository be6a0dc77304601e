package fix_test

import (
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"github.com/connectlint/connectlint/analyzer/document"
)

type entry struct{ key, value string }

// style is how one author writes a file.
type style struct {
	indent, separator, quote, comment string
	// single forgets to escape a backslash in properties and a $Value in a heredoc. comma leaves one after JSON's last member.
	single, comma bool
}

type format struct {
	file  string
	write func(style, []entry) string
}

var formats = map[string]format{
	"properties":   {"sink.properties", properties},
	"flat JSON":    {"sink.json", func(s style, entries []entry) string { return object(s, "\n"+s.indent, entries) + "\n" }},
	"compact JSON": {"sink.json", func(s style, entries []entry) string { return object(s, " ", entries) + "\n" }},
	"REST body": {"sink.json", func(s style, entries []entry) string {
		return "{\n" + s.indent + `"name": "café",` + "\n" + s.indent + `"config": ` + object(s, "\n"+s.indent+s.indent, entries[1:]) + "\n}\n"
	}},
	"Strimzi": {"sink.yaml", strimzi},
	"Helm template": {"templates/sink.yaml", func(s style, entries []entry) string {
		return "{{- if .Values.enabled }}\n" + strimzi(s, entries) + "    file: {{ .Values.file | quote }}\n{{- end }}\n"
	}},
	"Terraform": {"main.tf", func(s style, entries []entry) string {
		text := s.comment + "\n" + `resource "kafka-connect_connector" "audit" {` + "\n  name = \"audit\"\n  config = {\n"
		for _, e := range entries {
			text += s.indent + strconv.Quote(e.key) + " = " + strings.ReplaceAll(strconv.Quote(e.value), "${", "$${") + "\n"
		}
		return text + "  }\n}\n"
	}},
	"heredoc": {"deploy.sh", func(s style, entries []entry) string {
		body := strings.NewReplacer(`\`, `\\`, "$", `\$`).Replace(object(s, "\n"+s.indent, entries))
		if s.single {
			body = strings.ReplaceAll(body, `Flatten\$V`, "Flatten$V")
		}
		return s.comment + "\n" + curl + "@- <<EOF\n" + body + "\nEOF\n"
	}},
	"shell word": {"deploy.sh", func(s style, entries []entry) string {
		return curl + "'" + object(s, "\n"+s.indent, entries) + "'\n"
	}},
	"JSON in a block": {"map.yaml", func(s style, entries []entry) string {
		return configMap + "  sink.json: |\n" + indented("    ", object(s, "\n  ", entries)+"\n")
	}},
	"JSON in a string": {"map.yaml", func(s style, entries []entry) string {
		return configMap + "  sink.json: " + strconv.Quote(object(s, " ", entries)) + "\n"
	}},
	"properties in a block": {"map.yaml", func(s style, entries []entry) string {
		return configMap + "  sink.properties: |\n" + indented("    ", properties(s, entries))
	}},
}

const curl = "curl -X PUT http://localhost:8083/connectors/audit/config -d "

const configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: sinks\ndata:\n"

func properties(s style, entries []entry) string {
	text := s.comment + "\n"
	for _, e := range entries {
		if !s.single {
			e.value = strings.ReplaceAll(e.value, `\`, `\\`)
		}
		text += e.key + s.separator + strings.Replace(e.value, ",", ",\\\n"+s.indent, 1) + "\n"
	}
	return text
}

func object(s style, between string, entries []entry) string {
	members := make([]string, len(entries))
	for i, e := range entries {
		members[i] = between + strconv.Quote(e.key) + ": " + strconv.Quote(e.value)
	}
	text := "{" + strings.Join(members, ",")
	if s.comma {
		text += ","
	}
	return text + between + "}"
}

func strimzi(s style, entries []entry) string {
	text := "apiVersion: kafka.strimzi.io/v1\nkind: KafkaConnector\nmetadata:\n  name: audit\n  labels:\n    strimzi.io/cluster: main\n" +
		"spec:\n  class: " + entries[1].value + "\n  config:\n"
	for _, e := range entries[2:] {
		switch {
		case s.quote == `"`:
			e.value = strconv.Quote(e.value)
		case s.quote == "'" || strings.HasPrefix(e.key, "transforms.rename.ren") || strings.HasSuffix(e.key, "predicate"):
			e.value = "'" + e.value + "'"
		}
		// A fix neither writes a comment nor removes one.
		if e.key != "topics" && !strings.HasSuffix(e.key, "credentials.source") {
			e.value += " " + s.comment
		}
		text += "    " + e.key + ": " + e.value + "\n"
	}
	return text
}

func indented(indent, text string) (result string) {
	for line := range strings.Lines(text) {
		result += indent + line
	}
	return result
}

func drawStyle(t *rapid.T) style {
	pick := func(label string, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, label) }
	return style{
		indent: pick("indent", "  ", "    ", "\t"), separator: pick("separator", "=", " = ", ": "),
		quote: pick("quote", "", `"`, "'"), comment: pick("comment", "", "# ALL of it, YYYY", "# naïve 😀"),
	}
}

// saving is how an editor turns a text into bytes.
type saving struct {
	lineBreak, mark string
	unended         bool
}

func drawSaving(t *rapid.T) saving {
	return saving{
		lineBreak: rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line break"),
		mark:      rapid.SampledFrom([]string{"", "", document.MarkUTF8, document.MarkUTF16LE, document.MarkUTF16BE}).Draw(t, "mark"),
		unended:   rapid.Bool().Draw(t, "unended"),
	}
}

func (s saving) bytes(text string) []byte {
	if s.unended {
		text = strings.TrimSuffix(text, "\n")
	}
	return document.Encode(strings.ReplaceAll(text, "\n", s.lineBreak), s.mark)
}
