package rules

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var registryURLMissing = Rule{
	Rule: report.Rule{
		ID:       "registry-url-missing",
		Severity: report.Error,
		Summary:  "A schema registry converter has no URL.",
		Explanation: "A converter that the connector names inherits none of the worker's options, so it needs its own `schema.registry.url` under its " +
			"own prefix.",
		Bad:  sink(avroValues),
		Good: sink(avroValues, registryURL),
	},
	Check: checkRegistryURLMissing,
}

func checkRegistryURLMissing(p *Pass) {
	for _, converter := range p.Converters() {
		if !converter.Inherited && usesConfluentRegistry(converter) && p.lacks(converter.Prefix+registryURLKey) {
			p.Report(converter.Class.Setting, "%s has no registry URL and does not inherit the worker's, so the connector cannot run; set %s",
				readerOf(converter), converter.Prefix+registryURLKey)
		}
	}
}

func usesConfluentRegistry(c *connect.Component) bool {
	return c.Kind == catalog.Converter && c.Plugin.Key(registryURLKey) != nil && strings.HasPrefix(c.Plugin.Class, "io.confluent.")
}
