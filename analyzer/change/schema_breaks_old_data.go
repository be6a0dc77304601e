package change

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var schemaBreaksOldData = Rule{
	Rule: warning(report.Rule{
		ID:      "schema-breaks-old-data",
		Summary: "An Avro schema can no longer read what its old version wrote.",
		Explanation: "Under a schema registry's default compatibility, `BACKWARD`, such a schema is refused and its writer stops. This checks each `.avsc` " +
			"that a connector, its sample or a declared topic uses against the same file in the base.",
		Before: declaredUsers(""),
		After:  declaredUsers(`, {"name": "email", "type": "string"}`),
	}),
	checkAll: checkSchemas,
}

func declaredUsers(more string) []report.ExampleFile {
	return slices.Concat(sink(), file(".connectlint.yml", "topics:\n  - {name: crm-users, value: avro, schema: users.avsc}"),
		file("users.avsc", `{"type": "record", "name": "User", "fields": [{"name": "id", "type": "long"}`+more+"]}"))
}

func checkSchemas(p *pass) {
	olds := map[string]*document.File{}
	for _, schema := range p.base.Schemas {
		olds[schema.Path] = schema
	}
	for _, schema := range p.head.Schemas {
		old := olds[p.BasePath(schema.Path)]
		if old == nil || old.Text == schema.Text {
			continue
		}
		// Any other error is a schema that does not parse, which is reported where it is used.
		fault, breaks := errors.AsType[*record.Fault](convert.CheckEvolution(old.Text, schema.Text))
		if !breaks {
			continue
		}
		problem := connect.Shorten(connect.Redact(fault.Message), 300)
		p.warnAt(nil, fieldSpan(schema, fault.Field), fault.Field, "%s, so a registry that asks for backward compatibility refuses the schema and its writer stops; %s",
			problem, cmp.Or(fault.Fix, "keep the old definition, or write to a new topic"))
		for connector, material := range p.head.Material {
			if d := p.deltas[connector]; d != nil && slices.Contains(material.Avro, schema) {
				d.effects = append(d.effects, "in "+connect.Quote(path.Base(schema.Path))+", "+problem)
			}
		}
	}
}

// fieldSpan finds the name of a field in a schema, as deep along its path as it can.
func fieldSpan(schema *document.File, field string) document.Span {
	span := schema.LineAround(0)
	doc, err := document.Parse(schema.View(), document.JSON)
	if err != nil || len(doc.Roots) == 0 {
		return span
	}
	node := doc.Roots[0]
	for name := range strings.SplitSeq(strings.ReplaceAll(field, "[]", ""), ".") {
		if node = findField(node, name); node == nil {
			break
		}
		span = node.Get("name").Span
	}
	return span
}

// findField prefers a record's own fields to those of the records inside it.
func findField(root *document.Node, name string) *document.Node {
	for queue := []*document.Node{root}; len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		if own := node.Get("name"); node != root && own != nil && own.Text == name && node.Get("fields") == nil {
			return node
		}
		queue = append(queue, node.Items...)
		for _, entry := range node.Entries {
			queue = append(queue, entry.Value)
		}
	}
	return nil
}
