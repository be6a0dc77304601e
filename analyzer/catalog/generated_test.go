//go:build jvm

package catalog

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const project = "../../testdata/jvm"

func TestGeneratedDataIsCurrent(t *testing.T) {
	dir := t.TempDir()
	if output, err := exec.Command(project+"/run", "connectlint.catalog.Generate", project, dir).CombinedOutput(); err != nil {
		t.Fatalf("generating: %v\n%s", err, output)
	}
	generated := os.DirFS(dir)
	paths, err := fs.Glob(generated, "*/*.json")
	if err != nil || len(paths) == 0 {
		t.Fatalf("generated %d files: %v", len(paths), err)
	}
	for _, path := range paths {
		want, err := fs.ReadFile(generated, path)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := data.ReadFile("data/" + path); !bytes.Equal(got, want) {
			t.Errorf("data/%s is out of date; run go generate ./analyzer/catalog", path)
		}
	}
	t.Run("has every plugin that Kafka ships", testKafkasManifests)
}

// testKafkasManifests reads the jars that the generator has downloaded.
func testKafkasManifests(t *testing.T) {
	jars, _ := filepath.Glob(project + "/target/releases/connect-*-4.*.jar")
	if len(jars) == 0 {
		t.Fatal("found no jars")
	}
	for _, path := range jars {
		jar, err := zip.OpenReader(path)
		if err != nil {
			t.Fatal(err)
		}
		for service, kind := range map[string]Kind{
			"source.SourceConnector": Connector, "sink.SinkConnector": Connector,
			"storage.Converter": Converter, "storage.HeaderConverter": Converter,
			"transforms.Transformation": Transform, "transforms.predicates.Predicate": Predicate,
		} {
			manifest, _ := fs.ReadFile(jar, "META-INF/services/org.apache.kafka.connect."+service) // Most jars lack most.
			for line := range strings.Lines(string(manifest)) {
				if class, _, _ := strings.Cut(strings.TrimSpace(line), "$"); InKafkaPackage(class) && Find(kind, class) == nil {
					t.Errorf("%s ships the %s %s", filepath.Base(path), kind, class)
				}
			}
		}
		jar.Close()
	}
}
