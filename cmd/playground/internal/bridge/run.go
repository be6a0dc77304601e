package bridge

import (
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/sample"
	"github.com/connectlint/connectlint/reporter"
)

type run struct {
	// Samples are the files that ran, and Choices all those that could.
	Samples []string `json:"samples"`
	Choices []string `json:"choices"`
	// View is nil when there is no sample.
	View *reporter.RunView `json:"view"`
}

func (f Files) dryRun(r request) (*analyzer.DryRun, error) {
	tree, options, err := f.open()
	if err != nil {
		return nil, err
	}
	options.Paths = []string{r.File}
	chosen := analyzer.RunOptions{Options: options, Connector: r.Connector, Batch: r.Batch}
	if _, exists := f[r.Sample]; exists {
		open := func() (io.ReadCloser, error) { return tree.Open(r.Sample) }
		chosen.Samples = []sample.File{{Name: r.Sample, Topic: sample.TopicIn(r.Sample), Open: open}}
	}
	// Files that are dropped one by one have no folder.
	if _, err := fs.Stat(tree, path.Join(path.Dir(r.File), "schemas")); err != nil {
		chosen.Schemas, chosen.SchemasName = tree, "."
	}
	return analyzer.NewDryRun(tree, chosen)
}

func (f Files) run(r request) (*run, error) {
	dry, err := f.dryRun(r)
	if err != nil {
		return nil, err
	}
	nameOf := func(file sample.File) string { return file.Name }
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(name string) bool { return name == r.File })
	result := &run{Samples: each(dry.Samples, nameOf), Choices: each(sample.Named(discover.Overlay(nil, f), others), nameOf)}
	if len(dry.Samples) == 0 {
		return result, nil
	}
	result.View = reporter.NewRunView(&dry.Run)
	return result, result.View.Close(dry.Records(result.View.Record))
}

func (f Files) template(r request) (*textFile, error) {
	dry, err := f.dryRun(r)
	if err != nil {
		return nil, err
	}
	text, name := dry.Template()
	return &textFile{path.Join(path.Dir(r.File), name), string(text)}, nil
}
