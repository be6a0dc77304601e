package sample

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// rowChange is what a change event says, in whichever dialect.
type rowChange struct {
	op            string
	before, after any
	// table is as qualified as the event has it.
	table string
	keys  []string
	time  int64
	// event is the whole of a Debezium event, and nil for any other.
	event *record.Map
}

var opLabels = map[string]string{"c": "insert", "r": "snapshot", "u": "update", "d": "delete", "t": "truncate"}

func opNamed(name string) (string, error) {
	name = strings.ToLower(cmp.Or(name, "c"))
	for op, label := range opLabels {
		if name == op || name == label {
			return op, nil
		}
	}
	return "", fmt.Errorf("the operation %s is not insert, update, delete, snapshot or truncate", connect.Quote(name))
}

func has(fields *record.Map, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return fields.Index(name) < 0 })
}

func isDebezium(fields *record.Map) bool {
	return textAt(fields, "op") != "" && (has(fields, "after") || has(fields, "before") || has(fields, "source", "ts_ms"))
}

func isCanal(fields *record.Map) bool {
	return has(fields, "type", "table", "data") && (has(fields, "isDdl") || listAt(fields, "data") != nil)
}

func isMaxwell(fields *record.Map) bool {
	return has(fields, "type", "database") && (has(fields, "table", "data") || has(fields, "sql", "ts"))
}

// changesIn reads a change event, or takes a plain row for a change with the given operation.
// A Canal event may hold several changes, and one about the schema holds none.
func changesIn(value any, op string) ([]rowChange, error) {
	fields := fieldsOf(value)
	switch {
	case isDebezium(fields):
		return debeziumChange(fields)
	case isCanal(fields):
		return canalChanges(fields)
	case isMaxwell(fields):
		return maxwellChange(fields), nil
	case len(fields.Entries) == 0:
		return nil, fmt.Errorf("this connector emits rows, so the sample needs an object with fields here and has %s", record.KindOf(value))
	}
	op, err := opNamed(op)
	return []rowChange{changeOf(op, fields, nil)}, err
}

// changeOf takes the row as it ends up, and the old values of the columns that changed.
func changeOf(op string, row, old *record.Map) rowChange {
	change := rowChange{op: op, after: row, time: fixedTime}
	switch op {
	case "t":
		change.after = nil
	case "d":
		change.before, change.after = row, nil
	case "u":
		before := &record.Map{Entries: slices.Clone(row.Entries)}
		for _, entry := range fieldsOf(old).Entries {
			before.Put(record.Text(entry.Key), entry.Value)
		}
		change.before = before
	}
	return change
}

func debeziumChange(event *record.Map) ([]rowChange, error) {
	op, err := opNamed(textAt(event, "op"))
	source := fieldsOf(valueAt(event, "source"))
	change := rowChange{op: op, before: valueAt(event, "before"), after: valueAt(event, "after"), event: event, time: timeAt(event, "ts_ms", 1)}
	if name := cmp.Or(textAt(source, "table"), textAt(source, "collection")); name != "" {
		change.table = dotted(textAt(source, "db"), textAt(source, "schema"), name)
	}
	return []rowChange{change}, err
}

func canalChanges(event *record.Map) (changes []rowChange, err error) {
	op, err := opNamed(textAt(event, "type"))
	if err != nil || valueAt(event, "isDdl") == true {
		return nil, nil
	}
	types, olds := fieldsOf(valueAt(event, "mysqlType")), listAt(event, "old")
	for i, row := range listAt(event, "data") {
		var old *record.Map
		if i < len(olds) {
			old = canalRow(olds[i], types)
		}
		change := changeOf(op, canalRow(row, types), old)
		change.describe(event, "pkNames", timeAt(event, "es", 1))
		changes = append(changes, change)
	}
	return changes, nil
}

// canalRow restores the numbers, since Canal writes every value as a string.
func canalRow(row any, types *record.Map) *record.Map {
	typed := &record.Map{Entries: slices.Clone(fieldsOf(row).Entries)}
	for i, entry := range typed.Entries {
		kind, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(textAt(types, record.Text(entry.Key))), "(", " "), " ")
		schema := record.Optional(record.Int64)
		switch kind {
		case "tinyint", "smallint", "mediumint", "int", "integer", "bigint", "year":
		case "float", "double", "real", "decimal":
			schema = record.Optional(record.Float64)
		default:
			continue
		}
		if number, err := conform(entry.Value, schema); err == nil {
			typed.Entries[i].Value = number
		}
	}
	return typed
}

func maxwellChange(event *record.Map) []rowChange {
	op, err := opNamed(strings.Replace(textAt(event, "type"), "bootstrap-insert", "snapshot", 1))
	if err != nil {
		return nil
	}
	change := changeOf(op, fieldsOf(valueAt(event, "data")), fieldsOf(valueAt(event, "old")))
	change.describe(event, "primary_key_columns", timeAt(event, "ts", 1000))
	return []rowChange{change}
}

func (c *rowChange) describe(event *record.Map, keysField string, time int64) {
	c.table, c.time = dotted(textAt(event, "database"), textAt(event, "table")), time
	for _, key := range listAt(event, keysField) {
		c.keys = append(c.keys, record.Text(key))
	}
}

func timeAt(event *record.Map, name string, millis int64) int64 {
	if time, isNumber := valueAt(event, name).(int64); isNumber {
		return time * millis
	}
	return fixedTime
}

func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ".")
}

// row returns the row that the change is about.
func (c *rowChange) row() any {
	if c.after != nil {
		return c.after
	}
	return c.before
}
