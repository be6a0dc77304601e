package sample

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"slices"
	"strings"
	"time"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// Template returns a sample to fill in: CSV, or JSON where a row is nested.
func Template(c *connect.Connector, schemas *Schemas) ([]byte, Format) {
	named := fieldsNamedBy(c)
	inputs, ops := Inputs(c), []string{""}
	if len(inputs) == 0 {
		inputs = []string{endpoint.MadeUpName}
	}
	if ExpectsChanges(c) {
		ops = []string{"insert", "update", "delete"}
	}
	var rows []*record.Map
	for _, input := range inputs {
		value := named.value
		if schema := schemas.forRows(input); schema != nil {
			value = fieldsOf(exampleOf(schema, 0))
		}
		for _, op := range ops {
			row := &record.Map{}
			if len(inputs) > 1 || strings.Contains(input, endpoint.MadeUpName) {
				row.Put(topicColumn, input)
			}
			if op != "" {
				row.Put(opColumn, op)
			}
			if named.key != nil {
				row.Put(keyColumn, named.key)
			}
			row.Entries = append(row.Entries, value.Entries...)
			rows = append(rows, row)
		}
	}
	if slices.ContainsFunc(rows, isNested) {
		return jsonTemplate(rows), JSON
	}
	return csvTemplate(rows), CSV
}

// ExpectsChanges tells whether the records that enter a connector are Debezium's change events.
func ExpectsChanges(c *connect.Connector) bool {
	if c.Direction != report.Sink {
		return endpoint.SourceOf(c).Shape == endpoint.ChangeEvents
	}
	return slices.ContainsFunc(c.Components(), func(plugin *connect.Component) bool {
		return strings.HasPrefix(plugin.FullClass(), "io.debezium.")
	})
}

func isNested(row *record.Map) bool {
	return slices.ContainsFunc(row.Entries, func(entry record.Entry) bool {
		return entry.Value != nil && !record.TypeOf(entry.Value).IsPrimitive()
	})
}

func jsonTemplate(rows []*record.Map) []byte {
	text := []byte("[")
	for _, row := range rows {
		row.Linked = true
		text = append(appendPlain(append(text, "\n  "...), row), ',')
	}
	return append(bytes.TrimSuffix(text, []byte(",")), "\n]\n"...)
}

func csvTemplate(rows []*record.Map) []byte {
	columns := &record.Map{}
	for _, row := range rows {
		for _, entry := range row.Entries {
			columns.Put(record.Text(entry.Key), entry.Value)
		}
	}
	lines := make([][]string, 1+len(rows))
	for _, column := range columns.Entries {
		name, heading := record.Text(column.Key), record.Text(column.Key)
		if column.Value == exampleTime {
			heading += ":timestamp"
		}
		lines[0] = append(lines[0], guard(heading))
		for i, row := range rows {
			lines[i+1] = append(lines[i+1], guard(cellText(valueAt(row, name))))
		}
	}
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll(lines) // A buffer takes every write.
	return text.Bytes()
}

func cellText(value any) string {
	if value == nil {
		return ""
	}
	if value == exampleTime {
		// A spreadsheet would round the number.
		return time.UnixMilli(exampleTime).UTC().Format(time.RFC3339)
	}
	return record.Text(value)
}

// exampleOf stops at a depth that only a recursive schema reaches.
func exampleOf(schema *avro.Schema, depth int) any {
	const maxDepth = 6
	switch logical := schema.LogicalType(); {
	case logical == "date":
		return exampleInstant(record.DateName)
	case strings.HasPrefix(logical, "timestamp"):
		return exampleInstant(record.TimestampName)
	case logical == "decimal":
		return int64(1)
	}
	switch schema.Type {
	case "record":
		fields := &record.Map{Linked: true}
		for _, field := range schema.Fields {
			if depth < 2*maxDepth {
				fields.Put(field.Name, exampleOf(field.Schema, depth+1))
			}
		}
		return fields
	case "union":
		at := slices.IndexFunc(schema.Branches, func(branch *avro.Schema) bool { return branch.Type != "null" })
		if at < 0 || depth >= maxDepth && schema.NullBranch() >= 0 {
			return nil
		}
		return exampleOf(schema.Branches[at], depth+1)
	case "array":
		if depth >= maxDepth {
			return []any{}
		}
		return []any{exampleOf(schema.Element, depth+2)}
	case "map":
		return &record.Map{}
	case "enum":
		return cmp.Or(schema.Symbols...)
	case "fixed":
		return strings.Repeat("a", min(schema.Size, 1024))
	case "int", "long":
		return int64(1)
	case "float", "double":
		return 1.5
	case "boolean":
		return true
	case "null":
		return nil
	}
	return exampleText
}
