// Package discover finds the connectors and workers in a tree of files, by their content.
package discover

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/parallel"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/settings"
)

// found is what one file holds.
type found struct {
	definitions []connect.Definition
	workers     []*connect.Worker
	topics      []topicSize
	broken      *document.SyntaxError
	skipped     *report.Skipped
	// patched are the folders that Flux or Argo CD patch.
	patched []string
	// terraform waits for the other files of its folder.
	terraform *document.HCLFile
}

// Read recognises the connectors in the listed files, and what surrounds them. Nil settings are the defaults.
func Read(files fs.FS, names []string, team *settings.Settings) *connect.Project {
	return ReadWithin(files, names, names, team)
}

// ReadWithin is Read for some of a tree's files. Their Kustomize overlays may use any that are in reach.
func ReadWithin(files fs.FS, names, reach []string, team *settings.Settings) *connect.Project {
	team = cmp.Or(team, &settings.Settings{})
	project := &connect.Project{}
	var definitions []connect.Definition
	var topics []topicSize
	var patched []string
	results := readAll(files, names, reach, team)
	readModules(files, names, results[:len(names)])
	for _, file := range results {
		if file == nil {
			continue
		}
		file = file.withinLimits()
		patched = append(patched, file.patched...)
		definitions = append(definitions, file.definitions...)
		project.Workers = append(project.Workers, file.workers...)
		topics = append(topics, file.topics...)
		if file.broken != nil {
			project.Broken = append(project.Broken, file.broken)
		}
		if file.skipped != nil && !slices.Contains(project.Skipped, *file.skipped) {
			project.Skipped = append(project.Skipped, *file.skipped)
		}
	}
	doubtPatched(definitions, patched)
	surroundingsOf(names, team).place(project, definitions, topics)
	addApplications(project, files, team)
	project.Connectors = parallel.Map(definitions, func(definition connect.Definition) *connect.Connector {
		return connect.Resolve(definition, team.Versions)
	})
	return project
}

func readFile(files fs.FS, name string, team *settings.Settings) *found {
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
	return recognise(file, place{files: files, declaredWorker: team.EnvironmentOnWorker(name) != nil})
}

// recognise picks the reader of a file. One for another language adds a case here: it makes nodes or
// views, hands them to place.define, place.definitions or place.definitionsIn, and fills place.result.
func recognise(file *document.File, place place) *found {
	place.result, place.extent = &found{}, document.Span{File: file, End: len(file.Text)}
	switch {
	case isTerraform(file.Path):
		place.parseTerraform(file)
	case isScript(file):
		place.readScript(file)
	default:
		place.readData(file)
	}
	return place.result
}

// readData reads a file of JSON, YAML or properties.
func (p place) readData(file *document.File) {
	if !mayDefine(file.Path, file.Text) && !mayHoldSurroundings(file.Path, []byte(file.Text)) {
		return
	}
	syntax := syntaxOf(file.Path, file.Text)
	if syntax == "" {
		return
	}
	doc, err := parse(file, syntax)
	for i, root := range doc.Roots {
		p.doc, p.extent = doc, document.Span{File: file, End: len(file.Text)}
		if i > 0 {
			p.extent.Start = root.Span.Start
		}
		if i+1 < len(doc.Roots) {
			p.extent.End = doc.Roots[i+1].Span.Start
		}
		p.readRoot(root)
	}
	p.doc = doc
	p.noteFault(err, file.Text)
}

func (p place) readRoot(root *document.Node) {
	result := p.result
	definitions := p.definitions(root)
	result.definitions = append(result.definitions, definitions...)
	if p.doc.Syntax == document.YAML {
		result.definitions = append(result.definitions, p.scriptsIn(root)...)
		result.patched = append(result.patched, patchedFolders(root)...)
	}
	if definitions == nil || p.doc.Syntax != document.Properties {
		result.workers = append(result.workers, p.workers(root)...)
		result.topics = append(result.topics, eachOf(resourcesIn(root), strimziTopic)...)
	}
	if slip := cmp.Or(misnamedConfig(root), missingAPIVersion(root)); slip != "" && definitions == nil {
		result.skipped = &report.Skipped{File: p.extent.File.Path, Reason: slip}
	}
}

// noteFault keeps a text that does not parse from passing in silence, if it was meant for Connect.
func (p place) noteFault(err *document.SyntaxError, text string) {
	if err == nil {
		return
	}
	switch namesClass := classOffset(text) >= 0; {
	case !namesClass && namesWorker(text):
		p.skip("its worker does not parse, so nothing is inherited from it")
	case !namesClass && strings.Contains(text, connect.ClassKey+`\"`):
		p.skip("it does not parse, so the connector in one of its strings was not read")
	case !namesClass:
	case (p.doc.Template.HasFlow() || p.doc.Template.Computes) && !err.OverLimit:
		p.skip("it is a template that does not parse until it is rendered")
	case p.mayBeRewritten && !err.OverLimit:
		p.skip(fmt.Sprintf("the connector in the string on line %d is not valid %s", err.Span.Line(), err.Syntax))
	default:
		p.result.broken = cmp.Or(p.result.broken, err)
	}
}

func (p place) skip(reason string) {
	p.result.skipped = &report.Skipped{File: p.extent.File.Path, Reason: reason}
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
	// result is that of the whole file.
	result *found
	// mayBeRewritten tells that the text is a string which an unknown tool reads first.
	mayBeRewritten bool
	// files hold what the document refers to.
	files fs.FS
	// declaredWorker tells that the settings name the file as a worker's.
	declaredWorker bool
}

// definitions recognises the connectors in any node of p.doc.
func (p place) definitions(node *document.Node) []connect.Definition {
	switch {
	case isResource(node):
		return eachOf(resourcesIn(node), p.resourceConnectors)
	case p.doc.Syntax == document.YAML:
		return p.search(node)
	case node.Is(document.List):
		return eachOf(node.Items, p.definitions)
	}
	if plain := p.plainConnector(node); plain != nil || p.doc.Syntax == document.Properties || misnamedConfig(node) != "" {
		return plain
	}
	return p.search(node)
}

func itemsOf(list *document.Node) []*document.Node {
	if list == nil {
		return nil
	}
	return list.Items
}

func eachOf[T any](nodes []*document.Node, recognise func(*document.Node) []T) (all []T) {
	for _, node := range nodes {
		all = append(all, recognise(node)...)
	}
	return all
}
