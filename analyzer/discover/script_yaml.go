package discover

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// scriptsIn finds the connectors in the commands of a YAML document: Compose's, a container's or a pipeline's.
func (p place) scriptsIn(root *document.Node) []connect.Definition {
	if text := p.extent.Text(); !strings.Contains(text, connect.ClassKey) || !strings.Contains(text, "curl") && !strings.Contains(text, "<<") {
		return nil
	}
	search := scriptSearch{place: p, seen: map[*document.Node]bool{}}
	if services := root.Get("services"); services != nil {
		for _, service := range services.Entries {
			search.composeService(service.Value)
		}
	}
	search.anywhere(root)
	return search.found
}

type scriptSearch struct {
	place
	// seen keeps an alias from counting twice.
	seen  map[*document.Node]bool
	found []connect.Definition
}

func (s *scriptSearch) composeService(service *document.Node) {
	for _, key := range []string{"entrypoint", "command"} {
		command := service.Get(key)
		if command == nil || s.seen[command] {
			continue
		}
		reader := &scriptReader{place: s.place, inherits: service.Entry("env_file") != nil}
		for _, variable := range variablesOf(service.Get("environment")) {
			reader.assign(variable.Key)
		}
		s.read(reader, command, true)
	}
}

func (s *scriptSearch) anywhere(node *document.Node) {
	if s.seen[node] {
		return
	}
	if node.Kind == document.String || slices.ContainsFunc(node.Items, isCurl) {
		s.read(&scriptReader{place: s.place, inherits: true}, node, false)
	}
	s.seen[node] = true
	for _, entry := range node.Entries {
		s.anywhere(entry.Value)
	}
	for _, item := range node.Items {
		s.anywhere(item)
	}
}

func isCurl(word *document.Node) bool {
	return word.Text == "curl" || strings.HasSuffix(word.Text, "/curl")
}

// read takes a string, or a list of words of which one may be a script.
func (s *scriptSearch) read(reader *scriptReader, command *document.Node, isCompose bool) {
	holdsScript := func(node *document.Node) bool {
		return !s.seen[node] && mayNameClass(node.Text) && looksLikeScript(node.Text)
	}
	if holdsScript(command) {
		// Compose splits a string into words itself, and no shell sees them.
		reader.parse(reader.interpolate(command, isCompose), !isCompose)
	}
	var words []*document.View
	for _, item := range command.Items {
		if holdsScript(item) {
			reader.parse(reader.interpolate(item, isCompose), true)
		} else if item.Kind == document.String && !s.seen[item] {
			words = append(words, reader.interpolate(item, isCompose))
		}
		s.seen[item] = s.seen[item] || item.Kind == document.String && (holdsScript(item) || isCompose)
	}
	reader.command(&document.Command{Words: words})
	s.seen[command], s.found = true, append(s.found, reader.finish()...)
}

var interpolations = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$\$|\$\{\{.*?\}\}|\$([A-Za-z_]\w*)|\$\{([A-Za-z_]\w*)(?:[^{}\n]|\{[^{}\n]*\})*\}`)
})

// interpolate does what comes before the shell. Kubernetes and most pipelines read $$ as Compose does.
func (r *scriptReader) interpolate(scalar *document.Node, isCompose bool) *document.View {
	view := scalar.Content()
	if !strings.Contains(view.Text, "$") {
		return view
	}
	rewrite, kept := view.Rewrite(), 0
	for _, match := range interpolations().FindAllStringSubmatchIndex(view.Text, -1) {
		start, end, text := match[0], match[1], "$"
		switch written := view.Text[start:end]; {
		case strings.HasPrefix(written, "${{"):
			text = "$(…)"
		case written == "$$":
		case !isCompose:
			continue
		default:
			name := view.Text[max(match[2], match[4]):max(match[3], match[5])]
			text = "${" + name + "}"
			r.expansions = append(r.expansions, document.Expansion{Span: view.Span(start, end), Name: name, By: document.ByCompose})
		}
		rewrite.Keep(kept, start)
		rewrite.Replace(start, end, text)
		kept = end
	}
	rewrite.Keep(kept, len(view.Text))
	return rewrite.View()
}
