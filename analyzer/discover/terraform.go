package discover

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/parallel"
)

func isTerraform(name string) bool {
	name = strings.TrimSuffix(strings.ToLower(name), ".example")
	return slices.Contains([]string{".tf", ".tofu", ".tfvars", ".hcl"}, path.Ext(name))
}

// parseTerraform leaves the recognising to readModules, since a folder's files share their locals.
func (p place) parseTerraform(file *document.File) {
	namesClass := classOffset(file.Text) >= 0
	if !namesClass && !strings.Contains(file.Text, `_connector`) && !strings.Contains(file.Text, "class") {
		return
	}
	parsed, err := document.ParseHCL(file)
	switch {
	case err == nil:
		p.result.terraform = parsed
	case !namesClass:
	case !err.OverLimit && (strings.Contains(file.Text, "{{") || strings.Contains(file.Text, "{%") || !strings.HasSuffix(strings.ToLower(file.Path), ".tf")):
		p.skip("it does not parse as Terraform, and may be a template")
	default:
		p.result.broken = err
	}
}

// terraformFolder is one module.
type terraformFolder struct {
	place
	names []string
	// results are those of the files that may hold a connector, by name.
	results map[string]*found
	module  *document.Module
	// seen are the values that have been searched, or that a connector has taken.
	seen map[document.Span]bool
}

// readModules adds the connectors of Terraform files to their results.
func readModules(files fs.FS, names []string, results []*found) {
	var folders []*terraformFolder
	byPath := map[string]*terraformFolder{}
	for i, name := range names {
		if !isTerraform(name) {
			continue
		}
		folder := byPath[path.Dir(name)]
		if folder == nil {
			folder = &terraformFolder{results: map[string]*found{}, seen: map[document.Span]bool{}}
			folder.files, folder.doc = files, &document.Document{Syntax: document.HCL}
			byPath[path.Dir(name)], folders = folder, append(folders, folder)
		}
		folder.names = append(folder.names, name)
		if results[i] != nil && results[i].terraform != nil {
			folder.results[name] = results[i]
		}
	}
	parallel.Map(folders, func(folder *terraformFolder) bool { folder.read(); return true })
}

// filesWithLocals also parses the files that mention no connector. One that cannot be read leaves its locals unknown.
func (f *terraformFolder) filesWithLocals() (files []*document.HCLFile) {
	for _, name := range f.names {
		if result := f.results[name]; result != nil {
			files = append(files, result.terraform)
		} else if info, err := fs.Stat(f.files, name); err == nil && info.Size() <= MaxFileSize {
			data, _ := fs.ReadFile(f.files, name)
			if file := document.NewFile(name, data); strings.Contains(file.Text, "locals") {
				if parsed, err := document.ParseHCL(file); err == nil {
					files = append(files, parsed)
				}
			}
		}
	}
	return files
}

type terraformBlock struct {
	document.Block
	tree *document.Node
}

// rank puts first the blocks that say most about a connector, since each value is read once.
func (b terraformBlock) rank() int {
	switch {
	case b.provider() != nil:
		return 0
	case b.Type == "locals":
		return 2
	}
	return 1
}

func (f *terraformFolder) read() {
	f.module = document.NewModule(f.filesWithLocals, connect.MayHoldSecret)
	var blocks []terraformBlock
	for _, name := range f.names {
		if f.results[name] == nil {
			continue
		}
		for _, block := range f.results[name].terraform.Blocks() {
			// A variable's default is not its value, and no other block deploys anything.
			if slices.Contains([]string{"resource", "module", "locals", ""}, block.Type) {
				blocks = append(blocks, terraformBlock{block, f.module.Tree(block)})
			}
			f.results[name].broken = cmp.Or(f.results[name].broken, f.module.TakeError())
		}
	}
	slices.SortStableFunc(blocks, func(a, b terraformBlock) int { return a.rank() - b.rank() })
	for _, block := range blocks {
		f.result, f.extent = f.results[block.Span.File.Path], block.Span
		definitions := f.resource(block)
		definitions = append(definitions, f.search(block.tree, nil)...)
		for _, definition := range definitions {
			f.traceLocals(definition.Config)
		}
		f.result.definitions = append(f.result.definitions, definitions...)
	}
	for _, result := range f.results {
		slices.SortStableFunc(result.definitions, func(a, b connect.Definition) int { return a.Node.Span.Start - b.Node.Span.Start })
	}
}

func (f *terraformFolder) traceLocals(config *connect.Config) {
	for _, setting := range slices.Concat(config.Settings, config.Shadowed) {
		if setting.Origin = f.module.Origins[setting.ValueSpan]; setting.Origin != nil && connect.MayHoldSecret(setting.Origin.Key) {
			conceal(setting)
		}
	}
}

// conceal marks a setting as secret. Its value is kept only if it is a credential, which is a finding.
func conceal(setting *connect.Setting) {
	if !setting.Secret && len(connect.EmbeddedSecrets(setting.Value)) == 0 {
		setting.Value, setting.Kind, setting.Unknown = "${sensitive}", document.Unknown, true
	}
	setting.Secret = true
}

// search finds connectors in any value. A module or an expression may add to them, so they are partial.
func (f *terraformFolder) search(node, parent *document.Node) (definitions []connect.Definition) {
	if node.Kind == document.String {
		return f.searchText(f.module.Content(node))
	}
	if len(node.Entries)+len(node.Items) == 0 || f.seen[node.Span] {
		return nil
	}
	f.seen[node.Span] = true
	switch {
	case describesConnectors(node):
		return nil
	case isResource(node):
		return f.definitions(node)
	case node.Entry(connect.ClassKey) != nil && isConnectorConfig(node, false):
		if f.module.Merged[node.Span] {
			return nil
		}
		name := cmp.Or(parent.Entry("connector_name"), parent.Entry(connect.NameKey))
		return f.define(terraformOutline(connect.Terraform, node, node, name, true))
	}
	if firstEntry(node, classFields) != nil {
		// This is the spec of a resource that a module completes.
		return f.place.search(node)
	}
	for _, entry := range node.Entries {
		definitions = append(definitions, f.search(entry.Value, node)...)
	}
	for _, item := range node.Items {
		definitions = append(definitions, f.search(item, parent)...)
	}
	return definitions
}

func (f *terraformFolder) searchText(text *document.View) []connect.Definition {
	if text == nil || !mayNameClass(text.Text) || f.seen[text.Span(0, len(text.Text))] {
		return nil
	}
	f.seen[text.Span(0, len(text.Text))] = true
	if looksLikeScript(text.Text) {
		return (&scriptReader{place: f.place, inherits: true}).definitionsOf(document.ExpressionsAsCommands(text))
	}
	return f.definitionsInFilled(text, true)
}
