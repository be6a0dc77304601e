package analyzer

import (
	"io/fs"
	"path"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/sample"
)

// findSamples finds the samples beside each file that holds one connector. With several, nothing says whose they are.
func findSamples(files fs.FS, listed []string, routes []*flow.Route) map[*connect.Connector][]sample.File {
	byStem := map[string][]string{}
	for _, name := range listed {
		if sample.IsNamedAsSample(name) {
			stem := name[:strings.LastIndex(name, ".sample.")]
			byStem[stem] = append(byStem[stem], name)
		}
	}
	if len(byStem) == 0 {
		return nil
	}
	perFile := map[string]int{}
	counted := map[connect.Origin]bool{}
	for _, route := range routes {
		if origin := route.Origin(); route.Overlay == nil || !counted[origin] {
			perFile[origin.File]++
			counted[origin] = true
		}
	}
	found := map[*connect.Connector][]sample.File{}
	for _, route := range routes {
		file := route.File().Path
		samples := sample.Named(files, byStem[strings.TrimSuffix(file, path.Ext(file))])
		if len(samples) > 0 && perFile[file] == 1 && !route.Managed && route.Direction != report.UnknownDirection {
			found[route.Connector] = samples
		}
	}
	return found
}

// schemasFor finds the schemas that a connector's samples use.
func schemasFor(files fs.FS, c *connect.Connector, options RunOptions) *sample.Schemas {
	if options.Schemas == nil {
		options.SchemasName = path.Join(path.Dir(c.File().Path), "schemas")
		// Sub fails only for a malformed path, and this one comes from the tree.
		options.Schemas, _ = fs.Sub(files, options.SchemasName)
	}
	registry := convert.SchemasIn(options.Schemas, options.SchemasName)
	if options.Registry != nil {
		registry = convert.NewSchemas(options.Registry)
	}
	if registry.Reader = options.ReaderSchema; !options.SchemasChosen && !sample.UsesAvro(c) {
		options.Schemas = nil
	}
	schemas := sample.NewSchemas(registry, options.Schemas)
	if sample.UsesAvro(c) {
		if options.SampleFolder == nil {
			options.SampleFolder, _ = fs.Sub(files, path.Dir(c.File().Path))
		}
		schemas.LookBeside(options.SampleFolder)
	}
	return schemas
}
