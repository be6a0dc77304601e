package discover

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// The names that tools give to the parts of a connector.
var (
	classFields  = []string{"class", "connectorClass", "connector_class", "className", "classname"}
	configFields = []string{"config", "configs", "userConfig", "configuration", "properties"}
	tasksFields  = []string{"tasksMax", "taskMax", "maxTasks", "tasks_max"}
)

// search finds connectors at any depth in the data of a tool that we do not know.
type search struct {
	definitions []connect.Definition
	// seen keeps what a YAML alias repeats from being read twice.
	seen map[*document.Node]bool
	// mounted tells that strings become files as they stand, as in a ConfigMap.
	mounted bool
}

// spot is where the search stands.
type spot struct {
	place
	// entry leads to the node or to its list. It is nil at the root.
	entry *document.Entry
	// name is what the maps around the node call it.
	name *document.Entry
	// complete tells that the tool is known to add no settings.
	complete bool
}

func (p place) search(root *document.Node) []connect.Definition {
	s := search{seen: map[*document.Node]bool{}}
	s.visit(root, spot{place: p})
	return s.definitions
}

// searchResource takes a resource that is called a connector, as in Jikkou, ns4kafka and Conduktor, to be all of it.
func (p place) searchResource(resource *document.Node) []connect.Definition {
	kind := resource.TextAt("kind")
	s := search{seen: map[*document.Node]bool{}, mounted: kind == "ConfigMap" || kind == "Secret"}
	s.visitEntries(resource, spot{place: p, name: resource.Get("metadata").Entry("name"), complete: strings.HasSuffix(kind, "Connector")})
	return s.definitions
}

func (s *search) visit(node *document.Node, at spot) {
	switch node.Kind {
	case document.String:
		if syntax := syntaxOfString(at.entry, node.Text); syntax != "" && s.isNew(node) {
			at.mayBeRewritten = at.mayBeRewritten || !s.mounted
			s.definitions = append(s.definitions, at.definitionsInside(node.Content(), syntax)...)
		}
	case document.List:
		if slices.ContainsFunc(node.Items, isCurl) && at.doc.Syntax == document.YAML {
			// scriptsIn reads a command.
			return
		}
		at.name = nil
		for _, item := range node.Items {
			s.visit(item, at)
		}
	case document.Map:
		s.visitMap(node, at)
	}
}

func (s *search) isNew(node *document.Node) bool {
	seen := s.seen[node]
	s.seen[node] = true
	return !seen
}

func (s *search) visitMap(node *document.Node, at spot) {
	if isResource(node) {
		if s.isNew(node) {
			s.definitions = append(s.definitions, eachOf(resourcesIn(node), at.resourceConnectors)...)
		}
		return
	}
	if describesConnectors(node) {
		return
	}
	if outline, found := at.outlineOf(node); !found {
		at.name = cmp.Or(scalarEntry(node, connect.NameKey), node.Get("metadata").Entry("name"), at.name)
		s.visitEntries(node, at)
	} else if s.isNew(node) {
		s.definitions = append(s.definitions, at.define(outline)...)
	}
}

func (s *search) visitEntries(node *document.Node, outer spot) {
	for i := range node.Entries {
		entry := &node.Entries[i]
		if isForAnotherProgram(outer.entry, node, entry.Key) {
			continue
		}
		at := outer
		at.entry, at.extent = entry, extentOf(node, i, outer.extent)
		// cp-ansible sends each item of this list as it stands.
		at.complete = at.complete || entry.Key == "kafka_connect_connectors"
		if entry.Value.Kind == document.Map && !isPartName(entry.Key) {
			at.name = standIn(entry, entry.Key)
		}
		s.visit(entry.Value, at)
	}
}

// isPartName tells a key that says what its value is from one that names a connector.
func isPartName(key string) bool {
	return slices.Contains([]string{"spec", "body", "app", "data", "stringData"}, key) || strings.Contains(strings.ToLower(key), "config") || slices.Contains(configFields, key)
}

// extentOf reaches from one key of a map to the next, over any template actions between them.
func extentOf(node *document.Node, index int, outer document.Span) document.Span {
	if key := node.Entries[index].KeySpan; outer.Contains(key) {
		outer.Start = key.Start
		if index+1 < len(node.Entries) && outer.Contains(node.Entries[index+1].KeySpan) {
			outer.End = node.Entries[index+1].KeySpan.Start
		}
	}
	return outer
}

// outlineOf recognises a map that is a connector's settings, or that has them beside a name or a class.
func (at spot) outlineOf(node *document.Node) (outline, bool) {
	result := outline{dialect: connect.Nested, node: node, config: node, partial: !at.complete}
	name := at.name
	if len(node.Entries) < 2 || !isNestedConfig(node, at.entry == nil) {
		config := firstEntry(node, configFields)
		if config == nil || config.Value.Kind != document.Map || isForAnotherProgram(at.entry, node, config.Key) || hasWorkerKeys(config.Value) {
			return result, false
		}
		result.config, name = config.Value, cmp.Or(scalarEntry(node, connect.NameKey), name)
		result.implyUnlessSet(connect.TasksKey, firstEntry(node, tasksFields))
		if !isNestedConfig(config.Value, false) {
			class := cmp.Or(firstEntry(node, classFields), firstEntry(node.Get("spec"), classFields))
			if class == nil || !isConnectorClass(class.Value.Text) {
				return result, false
			}
			result.implyUnlessSet(connect.ClassKey, class)
		}
	}
	result.implyUnlessSet(connect.NameKey, name)
	return result, true
}

func (o *outline) implyUnlessSet(key string, entry *document.Entry) {
	if o.config.Entry(key) == nil {
		o.implied = append(o.implied, impliedSetting{key, entry})
	}
}

func firstEntry(node *document.Node, keys []string) *document.Entry {
	for _, key := range keys {
		if entry := node.Entry(key); entry != nil {
			return entry
		}
	}
	return nil
}

func scalarEntry(node *document.Node, key string) *document.Entry {
	if entry := node.Entry(key); entry != nil && entry.Value.Text != "" {
		return entry
	}
	return nil
}

// isConnectorClass is for a key such as "class", under which any program may name one of its own.
func isConnectorClass(class string) bool {
	mentions := func(word string) bool { return strings.Contains(class, word) }
	return catalog.Find(catalog.Connector, class) != nil || strings.HasSuffix(class, "Connector") &&
		slices.ContainsFunc([]string{"SinkConnector", "SourceConnector", ".connect.", "debezium"}, mentions)
}
