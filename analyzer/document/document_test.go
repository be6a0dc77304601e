package document

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// leaves lists every scalar as "path=value line:column written".
func leaves(node *Node, path string) []string {
	var all []string
	for _, entry := range node.Entries {
		all = append(all, leaves(entry.Value, path+"/"+entry.Key)...)
	}
	for _, item := range node.Items {
		all = append(all, leaves(item, path+"/-")...)
	}
	if node.Kind != Map && node.Kind != List {
		all = append(all, fmt.Sprintf("%s=%s %d:%d %s", path, node.Text, node.Span.Line(), node.Span.Column(), node.Span.Text()))
	}
	return all
}

func parseText(text string, syntax Syntax) (*Document, *SyntaxError) {
	return Parse(NewFile("file", []byte(text)).View(), syntax)
}

func TestValuesKeepTheirPlaces(t *testing.T) {
	for name, test := range map[string]struct {
		syntax Syntax
		text   string
		want   []string
	}{
		"escapes and wide characters": {JSON, "{\"é\": \"a\\\\.b\",\r\n \"n\": 1.0}", []string{`/é=a\.b 1:7 "a\\.b"`, "/n=1.0 2:7 1.0"}},
		"objects back to back":        {JSON, `{"a": $X} {"b": true}`, []string{"/a=$X 1:7 $X", "/b=true 1:17 true"}},
		"bare placeholders":           {JSON, `{"a": ${N:-1}, "b": {{ x }}, "c": <port>}`, []string{"/a=${N:-1} 1:7 ${N:-1}", "/b={{ x }} 1:21 {{ x }}", "/c=<port> 1:35 <port>"}},
		"quotes in an action":         {JSON, `{"a": "x{{ get "k" }}", "b": 1}`, []string{`/a=x{{ get "k" }} 1:7 "x{{ get "k" }}"`, "/b=1 1:30 1"}},
		"escaped for a shell":         {JSON, `{"a": "Cast\$Key", "b": "$URL"}`, []string{`/a=Cast$Key 1:7 "Cast\$Key"`, `/b=$URL 1:25 "$URL"`}},
		"byte order mark":             {JSON, "\ufeff{\"a\": 1}", []string{"/a=1 1:7 1"}},
		"documents and quotes":        {YAML, "a: 'it''s' # c\n---\nb: \"x\"\n", []string{"/a=it's 1:4 'it''s'", `/b=x 3:4 "x"`}},
		"folded text":                 {YAML, "a: >-\n  one\n  two\nb: three\n  four\n", []string{"/a=one two 1:4 >-\n  one\n  two", "/b=three four 4:4 three\n  four"}},
		"merge keys":                  {YAML, "x: &x {a: 1, b: 2}\ny:\n  <<: *x\n  b: &v 3\n", []string{"/x/a=1 1:11 1", "/x/b=2 1:17 2", "/y/b=3 4:9 3", "/y/a=1 1:11 1"}},
		"YAML 1.1 booleans":           {YAML, "on: yes\nb: 'yes'\n", []string{"/on=true 1:5 yes", "/b=yes 2:4 'yes'"}},
		"Helm":                        {YAML, "{{- if .x }}\na: {{ .y | quote }}\n{{- end }}\nb: 1\n", []string{"/a={{ .y | quote }} 2:4 {{ .y | quote }}", "/b=1 4:4 1"}},
		"Latin-1 in a comment":        {YAML, "# caf\xe9\na: 1\n", []string{"/a=1 2:4 1"}},
	} {
		t.Run(name, func(t *testing.T) {
			doc, err := parseText(test.text, test.syntax)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, root := range doc.Roots {
				got = append(got, leaves(root, "")...)
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("got  %q\nwant %q", got, test.want)
			}
		})
	}
}

func TestErrorsNameTheirLineAndQuoteNothing(t *testing.T) {
	aliasBomb := "a0: &a0 [x, x]\n"
	for i := 1; i < 40; i++ {
		aliasBomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
	}
	for _, test := range []struct {
		syntax Syntax
		text   string
		line   int
		says   string
	}{
		{JSON, "{\n\"a\": 1\n\"b\": 2}", 3, "comma is missing"},
		{JSON, "{}\n{\n\"a\": hunter2}", 3, "double quotes"},
		{JSON, "{\n'a': 1}", 2, "plain double quotes"},
		{JSON, "{\n\"a\": \"hunter2\\.\"}", 2, "backslash"},
		{JSON, "{\n\"a\": \"hunter2,\n\"b\": 1}", 2, "not closed"},
		{JSON, "{\n\"a\": 1\n\n", 2, "ends before"},
		{JSON, strings.Repeat("[", 1<<20), 1, "nested more than"},
		{JSON, "```json\n{}\n```\n", 1, "code fence"},
		{YAML, "a:\n\tb: 1\n", 2, "a tab"},
		{YAML, "a: 1\nb:\u00a02\nc: 3\n", 2, "no-break space"},
		{YAML, "a: 1\nb: *hunter2\n", 2, "alias"},
		{YAML, "a: 1\nb: \"hunter2\nc: 1\n", 2, "quotes"},
		{YAML, "a:\n  b: 1\n c: 2\n", 3, "indentation"},
		{YAML, strings.Repeat("[", 1<<20), 1, "nested more than"},
		{YAML, aliasBomb, 19, "aliases expand"},
	} {
		_, err := parseText(test.text, test.syntax)
		if err == nil || err.Span.Line() != test.line || !strings.Contains(err.Message, test.says) || strings.Contains(err.Message, "hunter2") {
			t.Errorf("%.40q: got %v, want %q on line %d", test.text, err, test.says, test.line)
		}
	}
}

func TestLapsesAreReadPast(t *testing.T) {
	doc, err := parseText("// top\n{\"a\": 1, /* b */\n\"c\": [2,],\n} // end", JSON)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, lapse := range doc.Lapses {
		got = append(got, fmt.Sprintf("%s %d:%d", lapse.Kind, lapse.Span.Line(), lapse.Span.Column()))
	}
	if want := []string{"comment 1:1", "comment 2:10", "trailing comma 3:8", "trailing comma 3:10", "comment 4:3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPlaceholders(t *testing.T) {
	for value, want := range map[string]string{
		"jdbc:x://${HOST}:5432/$DB": "${HOST} $DB", "${file:/a:b}": "${file:/a:b}", "{{ .Values.x }}-dlq": "{{ .Values.x }}", "${{NAME}}": "${{NAME}}",
		"<topic name>": "<topic name>", "__TOKEN__": "__TOKEN__", "EXAMPLE_USER": "EXAMPLE_USER", "***key***": "***key***", "var.port": "var.port", "xxxx": "xxxx", "{port}": "{port}", `\p{Alpha}{2}`: "",
		"a.MaskField$Value": "", "a.Outer$Inner": "", "$1.$2": "", `(?<name>\w+)$`: "", "__debezium-heartbeat": "", "a < b and c > d": "", "local-db": "", "ORDER_ITEMS_V2": "",
	} {
		var got []string
		for _, at := range Placeholders(value) {
			got = append(got, value[at.Start:at.End])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", value, got, want)
		}
	}
}

// FuzzParse requires that whatever comes back lies inside the file.
func FuzzParse(f *testing.F) {
	f.Add(`{"a": [${X}, "\$Key $Y1"], /* c */ "b": {{ x }},} {}`)
	f.Add("a: &x\n  - |\n    é\n  - 'b'\n{{- if .x }}\n<<: *x\n{{ end }}\n---\n\"c\": !t d\n")
	f.Add("a = b\\\r\n  c\n{% if x %}\nd:\\u00e9\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, syntax := range []Syntax{JSON, YAML, Properties} {
			doc, err := parseText(text, syntax)
			if err != nil && (err.Span.Column() < 1 || len(err.Span.Text()) > len(err.Span.File.Text)) {
				t.Errorf("%s: the error is at %+v", syntax, err.Span)
			}
			for _, root := range doc.Roots {
				leaves(root, root.Span.Text())
			}
		}
	})
}
