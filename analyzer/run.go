package analyzer

import (
	"fmt"
	"io/fs"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/dryrun"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/sample"
)

// RunOptions choose a connector, and what to send through it.
type RunOptions struct {
	// Options find the connector. Base is not used.
	Options
	// Connector is a name. It is needed only if the paths hold several.
	Connector string
	// Set holds settings to try, each as KEY=VALUE.
	Set []string
	// Samples default to those beside the config.
	Samples []sample.File
	// Batch judges each record alone, so that none stops the others.
	Batch bool
	// Schemas is a folder that messages call SchemasName. It defaults to schemas beside the config.
	Schemas     fs.FS
	SchemasName string
	// SampleFolder holds the samples, and perhaps their schemas. It defaults to the config's folder.
	SampleFolder fs.FS
	// SchemasChosen tells that the folder's schemas describe the rows even where nothing uses Avro.
	SchemasChosen bool
	// Registry, if set, answers for schema ids in place of the folder.
	Registry     convert.SchemaSource
	ReaderSchema *avro.Schema
}

// DryRun is a connector that is ready for its samples. It runs once.
type DryRun struct {
	report.Run
	Samples []sample.File

	connector *connect.Connector
	schemas   *sample.Schemas
	batch     bool
	// refusal is the error of every record, if the pipeline's own settings are rejected.
	refusal *report.RunError
}

// NewDryRun finds the connector and its samples.
func NewDryRun(files fs.FS, options RunOptions) (*DryRun, error) {
	c, err := FindConnector(files, options)
	if err != nil {
		return nil, err
	}
	d := &DryRun{Samples: options.Samples, batch: options.Batch}
	d.Run = report.Run{Connector: c.Name, Plugin: connect.Safe(c.Component.ShortClass()), Direction: c.Direction}
	d.judgeConfig(c)
	d.connector = withoutLiteralSecrets(c, options.Settings)
	if len(d.Samples) == 0 {
		d.Samples = sample.Beside(files, c.File().Path)
	}
	if c.Direction == report.Sink {
		d.Stages = append(d.Stages, runStage(c.ValueConverter))
	}
	for _, transform := range c.Transforms {
		d.Stages = append(d.Stages, runStage(transform))
	}
	d.schemas = schemasFor(files, c, options)
	return d, nil
}

func runStage(component *connect.Component) report.RunStage {
	if component.Inherited && component.Class.Unknown {
		return report.RunStage{Name: component.Name, Plugin: "the worker's"}
	}
	return report.RunStage{Name: connect.Safe(component.Name), Plugin: connect.Safe(component.ShortClass())}
}

// Template returns a sample to fill in, and the name under which a run would find it.
func (d *DryRun) Template() (text []byte, name string) {
	text, format := sample.Template(d.connector, d.schemas)
	return text, sample.NameBeside(d.connector.File().Path, format)
}

// Records runs the samples, and hands over each result as soon as it is known. A result is valid
// only during the call. The status counts the records that ran before any error.
func (d *DryRun) Records(take func(*report.RunRecord) error) (*report.Status, error) {
	status := &report.Status{}
	if len(d.Samples) == 0 {
		return status, fmt.Errorf("no sample was given, and there is no %s beside the config; pass --sample FILE, or make one with `connectlint sample template`", sample.NameBeside(d.connector.File().Path, "*"))
	}
	feed := sample.NewFeed(d.connector, d.schemas)
	defer func() { status.Notices = feed.Notices }()
	pipeline := dryrun.New(d.connector, dryrun.Options{Schemas: d.schemas.Registry, KeepSteps: true, Arena: new(record.Arena)})
	tracer := newTracer(d.connector, pipeline, d.refusal)
	var result report.RunRecord
	for _, file := range d.Samples {
		err := feed.Read(file, func(input *sample.Input) error {
			result = report.RunRecord{
				Number: status.Records + 1, File: file.Name, Line: input.Line, Index: input.Index, Label: input.Label,
				Outcome: report.NotReached, Steps: result.Steps[:0],
			}
			if d.batch || status.Counts[report.Failed] == 0 {
				tracer.trace(input, &result)
			}
			status.Add(&result)
			return take(&result)
		})
		if err != nil {
			return status, err
		}
	}
	return status, nil
}

// Fails tells whether the connector would be rejected, or its task stopped.
func (d *DryRun) Fails(status *report.Status) bool {
	return d.Rejected || status.Counts[report.Failed] > 0
}
