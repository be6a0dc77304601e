package discover_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/connectlint/connectlint/analyzer/report"
)

func oneFile(name, text string) fstest.MapFS { return fstest.MapFS{name: {Data: []byte(text)}} }

func TestSecretsInCodeReachNoOutput(t *testing.T) {
	const sink = `"connector.class": "FileStreamSink", "topics": "t"`
	for name, text := range map[string]string{
		"login.sh":     `curl -u admin:SECRET c/connectors -d '{` + sink + `, "tasks.max": 0}' -H "X-Tenant: SECRET"`,
		"unparsed.sh":  `curl c/connectors -d '{` + sink + "\n" + `"file": "f"}' -u admin:SECRET`,
		"default.sh":   `curl c/connectors -d "{\"connector.class\": \"FileStreamSink\", \"topic\": \"${PASSWORD:-SECRET}\"}"`,
		"sensitive.tf": `resource "kafka-connect_connector" "a" {` + "\nconfig = {" + sink + "}\n" + `config_sensitive = {"tasks.max": "SECRET", "fiel": "SECRET"}` + "\n}",
		"local.tf":     `locals { password = "SECRET" }` + "\n" + `module "a" { config = {` + sink + `, "tasks.max": local.password, "name": "a-${local.password}"} }`,
	} {
		result := analyse(t, oneFile(name, strings.ReplaceAll(text, "SECRET", password)))
		if shown := fmt.Sprintf("%+v", *result); len(result.Connectors)+len(result.Findings) == 0 || strings.Contains(shown, password) {
			t.Errorf("%s: got %+v", name, result.Findings)
		}
	}
}

func TestAnArgumentMayBeMeant(t *testing.T) {
	const body = `deploy <<EOF
{"connector.class": "FileStreamSink", "topics": "t", "transforms": "r", "transforms.r.type": "org.apache.kafka.connect.transforms.RegexRouter",
 "transforms.r.regex": "a(.*)", "transforms.r.replacement": "$1"}
EOF
`
	for text, want := range map[string]report.Severity{body: report.Error, "echo $1\n" + body: report.Warning, "f() {\n" + body + "}": report.Warning} {
		if got := analyse(t, oneFile("a.sh", text)).Findings; len(got) != 1 || got[0].Rule != "expanded-by-shell" || got[0].Severity != want {
			t.Errorf("%s: got %+v, want one %v", text, got, want)
		}
	}
}

func TestCodePastALimitIsRefused(t *testing.T) {
	const class, deep = `{"connector.class": "FileStreamSink"}`, 100_000
	doubling := "locals {\nl0 = " + class + "\n"
	for i := range 60 {
		doubling += fmt.Sprintf("l%d = [local.l%d, local.l%[2]d]\n", i+1, i)
	}
	for name, text := range map[string]string{
		"doubling.tf": doubling + "}",
		"brackets.tf": "a = " + strings.Repeat("[", deep) + class,
		"negated.tf":  "a = " + strings.Repeat("!", deep) + "true\nb = " + class,
		"nested.sh":   strings.Repeat("$(", deep) + "'" + class + "'",
	} {
		if got := analyse(t, oneFile(name, text)).Findings; len(got) != 1 || !strings.Contains(got[0].Message, "was not checked") {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func FuzzTerraform(f *testing.F) { fuzzTraits(f, "testdata/terraform.txtar") }

func FuzzScripts(f *testing.F) { fuzzTraits(f, "testdata/scripts.txtar") }

func fuzzTraits(f *testing.F, seeds string) {
	archive, err := txtar.ParseFile(seeds)
	if err != nil {
		f.Fatal(err)
	}
	for i, file := range archive.Files {
		_, text, _ := strings.Cut(string(file.Data), "\n")
		f.Add(uint(i), text)
	}
	f.Fuzz(func(t *testing.T, index uint, text string) {
		for _, finding := range analyse(t, oneFile(archive.Files[index%uint(len(archive.Files))].Name, text)).Findings {
			if finding.Line < 1 || finding.Line > strings.Count(text, "\n")+1 {
				t.Errorf("%s is on line %d", finding.Rule, finding.Line)
			}
		}
	})
}
