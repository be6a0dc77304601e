package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/sample"
	"github.com/connectlint/connectlint/cmd/internal/checkout"
	"github.com/connectlint/connectlint/reporter"
)

// runChoice is the arguments that choose one connector and its schemas.
type runChoice struct {
	Path         string   `arg:"" help:"The file or folder that holds the connector; - is standard input."`
	Connector    string   `placeholder:"NAME" help:"The connector, if the path holds several."`
	Set          []string `sep:"none" placeholder:"KEY=VALUE" help:"Try a setting, or fill in a placeholder."`
	Schemas      string   `placeholder:"DIR" help:"Where schema 7 is 7.avsc or 7.json. The default is schemas/ beside the sample."`
	ReaderSchema string   `placeholder:"FILE" help:"Read Avro values with this schema."`
	Config       string   `placeholder:"FILE" help:"The settings. The default is the nearest .connectlint.yml."`
}

func (c *runChoice) prepare(console *console, options analyzer.RunOptions) (*analyzer.DryRun, error) {
	space, err := (&selection{Paths: []string{c.Path}, Config: c.Config}).open(console.in)
	if err != nil {
		return nil, err
	}
	options.Options, options.Connector, options.Set = space.options, c.Connector, c.Set
	if options.SchemasChosen = c.Schemas != ""; options.SchemasChosen && !isFolder(c.Schemas) {
		return nil, fmt.Errorf("--schemas %s is not a folder", c.Schemas)
	}
	if options.SchemasChosen {
		options.SchemasName, options.Schemas = c.Schemas, os.DirFS(c.Schemas)
	}
	if c.ReaderSchema != "" {
		if options.ReaderSchema, err = sample.ReadSchema(os.DirFS(filepath.Dir(c.ReaderSchema)), filepath.Base(c.ReaderSchema)); err != nil {
			return nil, fmt.Errorf("reading --reader-schema %s: %w", c.ReaderSchema, err)
		}
	}
	run, err := analyzer.NewDryRun(space.files, options)
	if err != nil {
		return nil, err
	}
	fromHere := func(name string) string { return relativeTo(space.workingDir, filepath.Join(space.root, name)) }
	for i := range run.Errors {
		if finding := &run.Errors[i]; finding.File != analyzer.SetFile {
			finding.File = fromHere(finding.File)
		}
	}
	for i := 0; options.Samples == nil && i < len(run.Samples); i++ {
		run.Samples[i].Name = fromHere(run.Samples[i].Name)
	}
	return run, nil
}

type runCommand struct {
	runChoice
	More         []string `arg:"" optional:"" name:"sample" sep:"none" help:"More samples, as for --sample."`
	Sample       []string `sep:"none" placeholder:"[TOPIC=]FILE" help:"Records to send; - is standard input. The default for orders.json is orders.sample.* beside it."`
	SampleFormat string   `enum:"auto,json,jsonl,records,csv,avro" default:"auto" help:"The samples' format, where their names do not tell: ${enum}."`
	Mode         string   `enum:"stream,batch" default:"stream" help:"stream runs as the task would; batch judges each record alone and prints tables."`
	Format       string   `enum:"text,json" default:"text" help:"The report's format: ${enum}."`
	Registry     string   `placeholder:"URL" help:"Fetch schemas from this registry. No other is ever contacted."`
}

func (c *runCommand) Run(console *console) error {
	options, err := c.options(console.in)
	if err != nil {
		return err
	}
	schemaRegistry := &registry{}
	if c.Registry != "" {
		if schemaRegistry, err = newRegistry(c.Registry); err != nil {
			return err
		}
		options.Registry = schemaRegistry
	}
	run, err := c.prepare(console, options)
	if err != nil {
		return err
	}
	writer, meter := c.writer(console, &run.Run), newProgress(console, c.Mode == "batch" && c.Format == "text")
	status, err := run.Records(func(result *report.RunRecord) error {
		if schemaRegistry.err != nil {
			return schemaRegistry.err
		}
		meter.count(result.Number)
		return writer.Record(result)
	})
	meter.clear()
	if err = cmp.Or(err, writer.Close(status, err)); err == nil && run.Fails(status) {
		return errFailed
	}
	return err
}

func (c *runCommand) writer(console *console, run *report.Run) reporter.RunWriter {
	switch options := (reporter.TextOptions{Color: console.color}); {
	case c.Format == "json":
		return reporter.RunJSON(console.out, run)
	case c.Mode == "batch":
		return reporter.RunTables(console.out, run, options)
	default:
		return reporter.RunStream(console.out, run, options)
	}
}

func (c *runCommand) options(stdin io.Reader) (options analyzer.RunOptions, err error) {
	options.Batch = c.Mode == "batch"
	piped := c.Path == "-"
	for _, argument := range append(c.Sample, c.More...) {
		file := sampleFile(argument, stdin)
		if c.SampleFormat != "auto" {
			file.Format = sample.Format(c.SampleFormat)
		}
		switch {
		case file.Name == "-" && piped:
			return options, errors.New("standard input can be read only once")
		case file.Name == "-":
			file.Name, piped = stdinName, true
		case isFolder(file.Name):
			return options, fmt.Errorf("%s is a folder; name the samples in it", file.Name)
		default:
			if _, err := os.Stat(file.Name); err != nil {
				return options, fmt.Errorf("reading the sample %s: %w", file.Name, errors.Unwrap(err))
			}
			if folder := filepath.Dir(file.Name); options.SampleFolder == nil {
				var err error
				if options.SampleFolder, err = checkout.At(folder); err != nil {
					return options, fmt.Errorf("reading the folder of %s: %w", file.Name, err)
				}
				options.SchemasName = filepath.Join(folder, "schemas")
				options.Schemas, _ = fs.Sub(options.SampleFolder, "schemas") // Only a malformed name fails.
			}
		}
		options.Samples = append(options.Samples, file)
	}
	return options, nil
}

// sampleFile reads [TOPIC=]FILE. A file's own name may hold an equals sign.
func sampleFile(argument string, stdin io.Reader) sample.File {
	file := sample.File{Name: argument}
	if _, err := os.Stat(argument); err != nil && strings.Contains(argument, "=") {
		file.Topic, file.Name, _ = strings.Cut(argument, "=")
	} else {
		file.Topic = sample.TopicIn(filepath.Base(argument))
	}
	name := file.Name
	file.Open = func() (io.ReadCloser, error) {
		if name == "-" {
			return io.NopCloser(stdin), nil
		}
		return os.Open(name)
	}
	return file
}
