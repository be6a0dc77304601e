package sample

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/report"
)

// selectionOf returns the setting that lists a connector's topics or tables.
func selectionOf(c *connect.Connector) (items []string, patterns bool) {
	list := c.Config.Get(connect.TopicsKey)
	if regex := c.Config.Get(connect.TopicsRegexKey); c.Direction != report.Sink {
		list, patterns = endpoint.SourceOf(c).Selection()
	} else if regex.Text != "" {
		return []string{regex.Text}, !regex.Unknown
	}
	return slices.DeleteFunc(list.Items(), func(item string) bool { return item == "" }), patterns
}

// Inputs returns the topics or tables that a connector reads, with an example for each open pattern.
func Inputs(c *connect.Connector) (names []string) {
	items, patterns := selectionOf(c)
	if !patterns {
		return items
	}
	for _, item := range items {
		names = append(names, endpoint.ExamplesOf(item)...)
	}
	return names
}

// qualify turns a bare table's name into the one that the connector lists.
func qualify(name string, inputs []string) string {
	for _, input := range inputs {
		if strings.HasSuffix(input, "."+name) && !slices.Contains(inputs, name) {
			return input
		}
	}
	return name
}
