// Package discover finds the connectors in a tree of files, by their content.
package discover

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/parallel"
	"github.com/connectlint/connectlint/analyzer/report"
)

// found is what one file holds.
type found struct {
	definitions []connect.Definition
	broken      *document.SyntaxError
	skipped     *report.Skipped
}

// Read recognises the connectors in the listed files. pinned holds the known versions, by product.
func Read(files fs.FS, names []string, pinned map[string]catalog.Version) *connect.Project {
	project := &connect.Project{}
	var definitions []connect.Definition
	for _, file := range parallel.Map(names, func(name string) *found { return readFile(files, name) }) {
		if file == nil {
			continue
		}
		definitions = append(definitions, file.definitions...)
		if file.broken != nil {
			project.Broken = append(project.Broken, file.broken)
		}
		if file.skipped != nil {
			project.Skipped = append(project.Skipped, *file.skipped)
		}
	}
	project.Connectors = parallel.Map(definitions, func(definition connect.Definition) *connect.Connector {
		return connect.Resolve(definition, pinned)
	})
	return project
}

func readFile(files fs.FS, name string) *found {
	if !Candidate(name) {
		return nil
	}
	file, err := readIfRelevant(files, name)
	var refusal *document.SyntaxError
	switch {
	case errors.As(err, &refusal):
		return &found{broken: refusal}
	case err != nil:
		skipped := unreadable(name, err)
		return &found{skipped: &skipped}
	case file == nil:
		return nil
	}
	return recognise(file)
}

func recognise(file *document.File) *found {
	namesClass := classOffset(file.Text) >= 0
	if !namesClass && !strings.Contains(file.Text, connect.TasksKey) && !strings.Contains(strings.ToLower(file.Text), "class") {
		return nil
	}
	syntax := syntaxOf(file)
	if syntax == "" {
		return nil
	}
	doc, err := parse(file, syntax)
	result := &found{}
	for i, root := range doc.Roots {
		place := place{doc: doc, extent: document.Span{File: file, End: len(file.Text)}}
		if i > 0 {
			place.extent.Start = root.Span.Start
		}
		if i+1 < len(doc.Roots) {
			place.extent.End = doc.Roots[i+1].Span.Start
		}
		result.definitions = append(result.definitions, place.definitions(root)...)
		if slip := cmp.Or(misnamedConfig(root), missingAPIVersion(root)); slip != "" {
			result.skipped = &report.Skipped{File: file.Path, Reason: slip}
		}
	}
	switch {
	case err == nil || !namesClass:
	case doc.Template.HasFlow() && !err.OverLimit:
		result.skipped = &report.Skipped{File: file.Path, Reason: "it is a template that does not parse until it is rendered"}
	default:
		result.broken = err
	}
	return result
}

// parse gives a file that is named as YAML and starts like JSON both readings, since YAML allows that.
func parse(file *document.File, syntax document.Syntax) (*document.Document, *document.SyntaxError) {
	doc, err := document.Parse(file.View(), syntax)
	name := strings.ToLower(file.Path)
	if err != nil && syntax == document.JSON && (strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml")) {
		if asYAML, yamlErr := document.Parse(file.View(), document.YAML); yamlErr == nil && slices.ContainsFunc(asYAML.Roots, isResource) {
			return asYAML, nil
		}
	}
	return doc, err
}

// place is one root of a document, which may hold connectors.
type place struct {
	doc *document.Document
	// extent reaches to the next root, so it includes a template's actions after the last key.
	extent document.Span
}

func (p place) definitions(node *document.Node) []connect.Definition {
	switch {
	case isResource(node) && strings.HasSuffix(node.TextAt("kind"), "List"):
		return eachOf(node.Get("items"), p.strimziConnector)
	case isResource(node):
		return p.strimziConnector(node)
	case p.doc.Syntax == document.YAML:
		return nil
	case node.Is(document.List):
		return eachOf(node, p.plainConnector)
	}
	return p.plainConnector(node)
}

func eachOf(list *document.Node, recognise func(*document.Node) []connect.Definition) (all []connect.Definition) {
	if list.Is(document.List) {
		for _, item := range list.Items {
			all = append(all, recognise(item)...)
		}
	}
	return all
}
