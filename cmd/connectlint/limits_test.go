//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const (
	plainSink  = "name=big\nconnector.class=FileStreamSink\ntopics=audit\n"
	yamlSink   = "connector:\n  name: big\n  connector.class: FileStreamSink\n"
	hclSink    = "resource \"aws_mskconnect_connector\" \"a\" {\n name = \"big\"\n connector_configuration = merge(local.l40, {\"connector.class\" = \"FileStreamSink\"})\n}\n"
	transforms = "org.apache.kafka.connect.transforms."
	faultySink = "name=small\nconnector.class=FileStreamSink\ntopics=audit\ntasks.max=many\n"
)

// numbered repeats a text, with # standing for 0, 1, 2... and ^ for the number after.
func numbered(count int, text string) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "#", fmt.Sprint(i)), "^", fmt.Sprint(i+1)))
	}
	return all.String()
}

func chain(count int, stage string) string {
	return plainSink + "transforms=" + numbered(count, ",t#")[1:] + "\n" + numbered(count, stage)
}

// capped runs the program with limits on processor time and memory, which a busy machine does not eat into.
func capped(t *testing.T, folder string, args ...string) (output string, status int) {
	command := exec.Command("sh", append([]string{"-c", `ulimit -t 60 && exec connectlint "$@"`, "sh"}, args...)...)
	command.Dir = folder
	text, err := command.CombinedOutput()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	if kilobytes := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss; kilobytes > 2<<20 {
		t.Errorf("it took %d MB", kilobytes>>10)
	}
	return string(text), command.ProcessState.ExitCode()
}

func folderWith(t *testing.T, files map[string]string) string {
	folder := t.TempDir()
	for name, text := range files {
		name = filepath.Join(folder, name)
		succeed(t, os.MkdirAll(filepath.Dir(name), 0o755))
		succeed(t, os.WriteFile(name, []byte(text), 0o644))
	}
	return folder
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestLimits(t *testing.T) {
	const hoist = "transforms.t#.type=" + transforms + "HoistField$Value\ntransforms.t#.field=f\n"
	// An input with no refusal is within the limits, and must merely finish.
	for name, input := range map[string]struct{ text, refusal string }{
		"size.properties":     {plainSink + strings.Repeat("#\n", 9<<20), "larger than 16 MB"},
		"size.tf":             {hclSink + strings.Repeat("!", 3<<20), "larger than 2 MB"},
		"config.properties":   {plainSink + "file=" + strings.Repeat("x", 3<<20), "larger than 2 MB"},
		"nesting.json":        {`{"connector.class": "FileStreamSink", "a": ` + strings.Repeat("[", 100_000), "200 levels"},
		"nesting.yaml":        {yamlSink + "  a: " + strings.Repeat("[", 100_000), "200 levels"},
		"nesting.tf":          {hclSink + "a = " + strings.Repeat("[", 100_000), "200 levels"},
		"nesting.sh":          {`curl -d '{"connector.class": "FileStreamSink"}'` + "\n" + strings.Repeat("if a; then ", 100_000), "200 levels"},
		"aliases.yaml":        {yamlSink + "a0: &a0 x\n" + numbered(40, "a^: &a^ [*a#, *a#]\n"), "aliases expand"},
		"aliased-text.yaml":   {yamlSink + "  a: &a " + strings.Repeat("x", 500_000) + "\n" + numbered(1000, "  k#: *a\n"), "aliases expand"},
		"locals.tf":           {hclSink + "locals {\nl0 = {}\n" + numbered(40, "l^ = {a = local.l#, b = local.l#}\n") + "}\n", "locals expand"},
		"chain.properties":    {chain(201, hoist), "more than 200 transforms"},
		"fields.properties":   {chain(1, hoist) + "transforms.t0.fields=" + numbered(2001, "f#,"), "more than 2000 items"},
		"settings.properties": {plainSink + numbered(2001, "k#=v\n"), "more than 2000 settings"},
		"repeats.properties":  {plainSink + strings.Repeat("file=a\n", 2001), "more than 2000 settings"},

		"hoists.properties":   {text: chain(200, hoist)},
		"flattens.properties": {text: chain(200, "transforms.t#.type="+transforms+"Flatten$Value\n")},
		"routers.properties":  {text: chain(200, "transforms.t#.type="+transforms+"RegexRouter\ntransforms.t#.regex=(.*)\ntransforms.t#.replacement=$1$1$1\n")},
		"stamps.properties":   {text: chain(200, "transforms.t#.type="+transforms+"TimestampRouter\ntransforms.t#.topic.format=${topic}${topic}\n")},
		"secrets.properties":  {text: plainSink + "tasks.max=" + strings.Repeat("password=a ", 30_000)},
		"fixes.properties":    {text: plainSink + strings.Repeat("file=a\n", 1900)},
		"topics.properties":   {text: plainSink + "topics=" + numbered(30_000, "t #,")},
		"braces.yaml":         {text: yamlSink + `  a: "` + strings.Repeat("{{ ${ <", 50_000) + `"`},
		"branches.yaml":       {text: yamlSink + numbered(1900, "  {{- if .a# }}\n  k#: {{ .b }}\n") + strings.Repeat("  {{- end }}\n", 1900)},
		"variables.sh":        {text: "A=a\n" + strings.Repeat("A=$A$A\n", 60) + `curl -d '{"connector.class": "FileStreamSink", "topics": "'$A'"}' h/connectors`},
		"patterns.json": {text: "[" + numbered(1000, `{"name": "n#", "connector.class": "FileStreamSink", "topics": "`+strings.Repeat("a", 60)+`", "transforms": "r",
			"transforms.r.type": "`+transforms+`RegexRouter", "transforms.r.regex": "(?=a)(a+)+\\1b#", "transforms.r.replacement": "x"},`) + "{}]"},
	} {
		t.Run(name, func(t *testing.T) {
			output, status := capped(t, folderWith(t, map[string]string{"big/" + name: input.text, "small.properties": faultySink}), "check")
			refused := strings.Contains(output, "error: this file was not checked")
			if status != exitFailed || refused != (input.refusal != "") || !strings.Contains(output, input.refusal) || !strings.Contains(output, "small.properties:4:1: error") {
				t.Errorf("exit status %d:\n%.1000s", status, output)
			}
		})
	}
}

func TestGlobOfTooManyAlternatives(t *testing.T) {
	folder := folderWith(t, map[string]string{strings.Repeat("a", 60): plainSink})
	if output, status := capped(t, folder, "check", "--exclude", strings.Repeat("{a,a}", 50)); status != exitCannotRun || !strings.Contains(output, "not a valid path or glob") {
		t.Errorf("exit status %d: %s", status, output)
	}
}

// TestSpecialFiles puts a pipe, a loop and a link out of the repository under every name that is opened.
func TestSpecialFiles(t *testing.T) {
	outside := folderWith(t, map[string]string{"file": `{"name": "outsider", "connector.class": "outsider", "type": "outsider"}`})
	kinds := map[string]func(name string) error{
		"pipe":   func(name string) error { return syscall.Mkfifo(name, 0o644) },
		"loop":   func(name string) error { return os.Symlink(filepath.Base(name), name) },
		"file":   func(name string) error { return os.Symlink(outside+"/file", name) },
		"folder": func(name string) error { return os.Symlink(outside, name) },
	}
	const odd = "-a\n::error::\x1b[31m|`%0A\xff.properties"
	for kind, create := range kinds {
		t.Run(kind, func(t *testing.T) {
			folder := folderWith(t, map[string]string{
				".connectlint.yml":     "topics: [{name: audit, value: avro, schema: topic.avsc}]\nenvironments: {a: {paths: [w], worker: w.properties}}\n",
				"small.properties":     faultySink + "value.converter=io.confluent.connect.avro.AvroConverter\nvalue.converter.schema.registry.url=http://registry\n",
				"small.sample.json":    `{"id": 1}`,
				"k/kustomization.yaml": "resources: [a.yaml, ../base]\npatches: [{path: patch.yaml}]\nconfigMapGenerator: [{name: a, files: [b.json]}]\n",
				"tf/main.tf":           hclSink,
				"c/compose.yml":        "services: {connect: {build: ., environment: {CONNECT_BOOTSTRAP_SERVERS: k, CONNECT_VALUE_CONVERTER: a}}}\n",
				odd:                    faultySink,
			})
			for _, name := range []string{
				"a.json", "small.sample.jsonl", "small.avsc", "schemas", "topic.avsc", "w", "w.properties", "base",
				"k/a.yaml", "k/patch.yaml", "k/b.json", "tf/locals.tf", "c/Dockerfile",
			} {
				succeed(t, create(filepath.Join(folder, name)))
			}
			expect := func(arguments, phrase string) {
				output, _ := capped(t, folder, strings.Fields(arguments)...)
				if again, _ := capped(t, folder, strings.Fields(arguments)...); again != output {
					t.Errorf("%s gives other bytes each time", arguments)
				}
				if !strings.Contains(output, phrase) || strings.Contains(output, "outsider") || strings.Contains(output, "\x1b") || strings.Contains(output, "\n::") {
					t.Errorf("%s:\n%s", arguments, output)
				}
			}
			for _, format := range []string{"text", "json", "sarif", "markdown"} {
				expect("check --format "+format, "many")
			}
			expect("check --base-dir k", "many")
			expect("draw --format mermaid", "small")
			expect("run small.properties", "small")
			expect("run small.properties --sample small.sample.json", "small")
			expect("check a.json/x", "connectlint:")
			succeed(t, os.Remove(folder+"/.connectlint.yml"))
			succeed(t, create(folder+"/.connectlint.yml"))
			expect("check", `the settings file ".connectlint.yml" cannot be read`)
		})
	}
}
