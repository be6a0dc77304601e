package kustomize

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/connectlint/connectlint/analyzer/document"
)

func render(files map[string]string) Result {
	read := func(name string) *document.File { return document.NewFile(name, []byte(files[name])) }
	names := slices.Sorted(maps.Keys(files))
	return Render(Tree{Files: names, Wanted: names, Read: read, Manifest: func(name string) *document.Document {
		doc, _ := document.Parse(read(name).View(), document.YAML)
		return doc
	}})
}

// flatten lists every value with the keys that lead to it.
func flatten(prefix string, node *document.Node) (lines []string) {
	for _, entry := range node.Entries {
		lines = append(lines, flatten(prefix+"/"+entry.Key, entry.Value)...)
	}
	for i, item := range node.Items {
		lines = append(lines, flatten(fmt.Sprint(prefix, "/", i), item)...)
	}
	return append(lines, prefix+"="+node.Text)
}

func TestBuildsWhatKustomizeBuilds(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/builds.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files, got, want := map[string]string{}, map[string][]string{}, map[string][]string{}
	for _, file := range archive.Files {
		if files[file.Name] = string(file.Data); path.Base(file.Name) == "built.yaml" {
			for _, root := range parseView(document.NewFile(file.Name, file.Data).View()).roots {
				want[path.Dir(file.Name)] = append(want[path.Dir(file.Name)], flatten(fmt.Sprint(idOf(root)), root)...)
			}
		}
	}
	for _, object := range render(files).Objects {
		got[path.Dir(object.Overlay)] = append(got[path.Dir(object.Overlay)], flatten(fmt.Sprint(object.id()), object.Node)...)
	}
	if len(got) != len(want) {
		t.Errorf("built %d overlays, want %d", len(got), len(want))
	}
	for overlay := range want {
		slices.Sort(got[overlay])
		if slices.Sort(want[overlay]); !slices.Equal(got[overlay], want[overlay]) {
			t.Errorf("%s: got\n%s\nwant\n%s", overlay, strings.Join(got[overlay], "\n"), strings.Join(want[overlay], "\n"))
		}
	}
}

const connector = "apiVersion: kafka.strimzi.io/v1\nkind: KafkaConnector\nmetadata: {name: a}\n"

func TestFanOutIsRefused(t *testing.T) {
	for _, field := range []string{"resources", "components"} {
		files := map[string]string{"0/kustomization.yaml": "resources: [a.yaml]", "0/a.yaml": connector}
		for level := range 60 {
			files[fmt.Sprint(level+1, "/kustomization.yaml")] = fmt.Sprintf("%s: [../%d, ../%[2]d]", field, level)
		}
		if result := render(files); len(result.Objects) > 0 || len(result.Broken) != 1 || !result.Broken[0].OverLimit {
			t.Errorf("%s: got %d objects and %v", field, len(result.Objects), result.Broken)
		}
	}
}

func TestCyclesAndOutsidePathsAreUnseen(t *testing.T) {
	for reference, skipped := range map[string]int{"../b": 1, ".": 1, "../../a": 0, "/a": 0, "https://example.com/a": 0} {
		result := render(map[string]string{
			"a/kustomization.yaml": fmt.Sprintf("resources: [a.yaml, %q]", reference), "a/a.yaml": connector,
			"b/kustomization.yaml": "resources: [../a]",
		})
		if len(result.Objects) != 1 || !result.Objects[0].AmongUnseen || len(result.Skipped) != skipped {
			t.Errorf("%s: got %+v", reference, result)
		}
	}
}
