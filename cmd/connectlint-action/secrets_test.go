package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// planted is the secret in the formats' connector and in secrets.txtar. Each copy gets a number in its middle.
const planted = "Zr8wNc3Hy6Kd"

// plantings edit that connector so that a secret stands somewhere else.
var plantings = map[string]*strings.Replacer{
	"plain":    strings.NewReplacer(),
	"url":      strings.NewReplacer("ssl.key.password", "registry.url", planted, "https://me:"+planted+"@registry"),
	"query":    strings.NewReplacer("ssl.key.password", "registry.url", planted, "jdbc:postgresql://db/shop?password="+planted),
	"jaas":     strings.NewReplacer("ssl.key.password", "sasl.jaas.config", planted, "PlainLoginModule required password="+planted+";"),
	"misspelt": strings.NewReplacer("password", "pasword"),
	"invalid":  strings.NewReplacer("soon", "https://me:"+planted+"@host"),
	"regex":    strings.NewReplacer("(audit", "(https://me:"+planted+"@host"),
	"name":     strings.NewReplacer("audit-file", "https://me:"+planted+"@host"),
	"quote":    strings.NewReplacer(planted, `"`+planted+`': [`+planted),
	"escape":   strings.NewReplacer(planted, planted+`\u`+planted),
	"wrapped":  strings.NewReplacer(planted, "\n"+planted),
}

// secretTree holds every planting in every format, and secrets.txtar. Each edition has other secrets.
func secretTree(t *testing.T, edition int) files {
	tree := files{}
	add := func(name, text string) {
		tree[name] = strings.ReplaceAll(text, planted, fmt.Sprintf("Zr8wNc%dx%dHy6Kd", len(tree), edition))
	}
	archive, err := txtar.ParseFile("testdata/secrets.txtar")
	must(t, err)
	for _, file := range archive.Files {
		add(file.Name, string(file.Data))
	}
	formats := os.DirFS("../../analyzer/discover/testdata/formats")
	must(t, fs.WalkDir(formats, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(formats, name)
		format, _, _ := strings.Cut(name, "/")
		for position, planting := range plantings {
			add(position+"/"+strings.ReplaceAll(format, ".", "-")+"/"+name, planting.Replace(string(text)))
		}
		return err
	}))
	return tree
}

func TestNoSecretReachesAnyOutput(t *testing.T) {
	head := secretTree(t, 2)
	base := secretTree(t, 1)
	delete(base, "own/neighbour.json")
	hub := newPull(t, base, head)
	leak := regexp.MustCompile(`(?im)^.{0,120}(Zr8wNc|Hy6Kd).{0,60}|.{120}(Zr8wNc|Hy6Kd)`)
	inspect := func(what, output string) {
		if strings.TrimSpace(output) == "" {
			t.Errorf("%s shows nothing", what)
		}
		if lower := strings.ToLower(output); strings.Contains(lower, "zr8wnc") || strings.Contains(lower, "hy6kd") {
			t.Errorf("%s shows a secret:\n%s", what, strings.Join(leak.FindAllString(output, 12), "\n"))
		}
	}
	for _, job := range []*job{hub.pullJob(), newStandInAdding(t, head).pullJob()} {
		result := job.run(exitFindings)
		inspect("the Action's log and summary", result.log+result.outputs+result.summary)
		inspect("the Action's SARIF", job.workspace.read("connectlint.sarif"))
		posted := job.hub.summary()
		for _, comment := range job.hub.inline {
			posted += comment.Body
		}
		inspect("the comments", posted)
	}

	program := filepath.Join(t.TempDir(), "connectlint")
	must(t, exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program, "../connectlint").Run())
	hub.git("checkout", "--quiet", "feature")
	commands := []string{"check --format json --effective", "draw", "draw --format mermaid", "draw --overview", "draw --overview --format mermaid"}
	for _, format := range []string{"text", "json", "sarif", "markdown"} {
		commands = append(commands, "check --format "+format, "check --base main --format "+format)
	}
	for name := range head {
		if strings.HasPrefix(name, "own/") && !strings.Contains(name, "sample") || strings.HasSuffix(name, "/plain.properties") {
			run := "run " + name + " --sample own/run.sample.jsonl"
			commands = append(commands, run, run+" --format json", "sample template "+name)
		}
	}
	for _, arguments := range append(commands, "check --config own/broken-settings.yml", "check --fix") {
		command := exec.Command(program, strings.Fields(arguments)...)
		command.Dir = hub.dir
		output, err := command.CombinedOutput()
		if code := command.ProcessState.ExitCode(); code > 1 && !strings.Contains(arguments, "/") || strings.Contains(string(output), "a bug in") {
			t.Errorf("%s: %v\n%.500s", arguments, err, output)
		}
		inspect(arguments, string(output))
	}
}

// newStandInAdding has a pull request that adds all the files, so that every finding is new.
func newStandInAdding(t *testing.T, head files) *standIn {
	repo := newRepository(t)
	repo.commit("main", files{"README.md": "Pipelines\n"})
	repo.commit("feature", head)
	return newStandIn(repo, "")
}
