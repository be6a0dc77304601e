package main

import (
	"maps"
	"os"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

func TestManifestAndManualAgreeWithTheProgram(t *testing.T) {
	var manifest struct {
		Inputs, Outputs map[string]struct{ Default string }
	}
	text, err := os.ReadFile("../../action.yml")
	must(t, err)
	must(t, yaml.Unmarshal(text, &manifest))
	manual, err := os.ReadFile("../../docs/action.md")
	must(t, err)
	declared := map[string]string{}
	for name, input := range manifest.Inputs {
		declared[name] = strings.TrimPrefix(input.Default, "${{ github.token }}")
		wantText(t, string(manual), "| `"+name+"` |")
	}
	if !maps.Equal(declared, defaults) {
		t.Errorf("action.yml has %q, and the program %q", declared, defaults)
	}
	outputs := newBrokenPull(t).pullJob().run(exitFindings).outputs
	wantEqual(t, "outputs", strings.Count(outputs, "\n"), len(manifest.Outputs))
	for name := range manifest.Outputs {
		wantText(t, outputs, name+"=")
		wantText(t, string(manual), "| `"+name+"` |")
	}
}

func TestBadInputsCannotRun(t *testing.T) {
	job := newBrokenPull(t).pullJob()
	for _, input := range []string{"fail-on=fatal", "fail-on-change=maybe", "comments=nope", "diagrams=3d", "upload-sarif=0", "id=a --> b", "paths=nowhere", "config=missing.yml"} {
		_, value, _ := strings.Cut(input, "=")
		job.run(exitCouldNotRun, input).wantFaults(value)
	}
}

func TestQuietInputs(t *testing.T) {
	hub := newBrokenPull(t)
	job := hub.pullJob()
	got := job.run(passed, "fail-on=never", "comments=False", "upload-sarif=false", "sarif-file="+job.workspace.dir+"/out/lint.sarif", "paths= ")
	wantEqual(t, "writes", len(hub.commentWrites())+len(hub.uploads), 0)
	wantText(t, got.outputs, "sarif-file=out/lint.sarif\n", "errors=1\n")
	wantText(t, job.workspace.read("out/lint.sarif"), "sometimes")
}

func TestDiagramsInput(t *testing.T) {
	hub := newBrokenPull(t)
	job := hub.pullJob()
	job.run(exitFindings)
	job.run(exitFindings, "diagrams=summary")
	wantList(t, "inline diagrams", hub.places("diagram"))
	wantText(t, hub.summary(), "```mermaid")
	got := job.run(exitFindings, "diagrams=off")
	wantEqual(t, "drawn", strings.Contains(hub.summary()+got.summary, "```mermaid"), false)
}

func TestPathList(t *testing.T) {
	wantList(t, "paths", pathList("./a b/\r\n\nc, **/*.{json,yml}\n"), "a b", "c", "**/*.{json,yml}")
}
