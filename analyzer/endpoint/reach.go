package endpoint

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// Filter is a pair of lists that choose what a source reads.
type Filter struct {
	// Level is what the items name, such as "table" or "column".
	Level            string
	Include, Exclude connect.Value
	// Backfills tells that what is added to it is read from its start.
	Backfills bool
}

// Filters lists a source's filters.
func Filters(c *connect.Connector) (filters []Filter) {
	switch source := SourceOf(c); source.Shape {
	case ChangeEvents:
		d := captureOf(c)
		outer, inner := d.levels()
		// Only these modes take no snapshot that an added table would miss.
		backfills := d.config.Get("snapshot.mode").Is("always", "never", "no_data", "schema_only")
		for _, level := range []string{outer, inner} {
			filters = append(filters, Filter{level, d.includes(level), d.excludes(level), backfills})
		}
		return append(filters, Filter{"column", d.includes("column"), source.first("column.exclude.list", "column.blacklist", "field.exclude.list"), true})
	case TableRows:
		if list, _ := source.Selection(); (poller{source, c}).query().Empty() {
			return []Filter{{"table", list, source.first("table.blacklist", "table.exclude.list"), true}}
		}
	case MirroredBytes:
		return []Filter{{"topic", source.config.Get(connect.TopicsKey), source.config.Config.Get("topics.exclude"), true}}
	}
	return nil
}

// Beyond returns the items of a list that another list does not cover. It is nil if either is unknown.
func Beyond(list, other connect.Value) (items []string) {
	if list.Unknown || other.Unknown {
		return nil
	}
	covering := patternsOf(other)
	for _, item := range patternsOf(list) {
		names := literalsOf(item)
		if names == nil && !slices.Contains(covering, item) && !mayMatch(covering, strings.ReplaceAll(item, `\.`, ".")) {
			items = append(items, item)
		}
		for _, name := range names {
			if !mayMatch(covering, name) {
				items = append(items, name)
			}
		}
	}
	return items
}

// InputOf returns the table or the topic that a source's probe comes from, or "" if it has no name.
// A tombstone does not tell.
func (s Source) InputOf(probe Probe) string {
	r := probe.Record
	value, isStruct := r.Value.Value.(*record.Struct)
	switch {
	case s.Shape == ChangeEvents && isStruct && (probe.Event == Row || probe.Event == Delete):
		block, _ := value.Lookup("source")
		text := func(name string) string {
			field, _ := fieldPresence(block, name)
			text, _ := field.Value.(string)
			return text
		}
		if table := (Table{Database: text("db"), Schema: text("schema"), Name: text("table") + text("collection")}); table.Name != "" {
			return table.qualified()
		}
	case s.Shape == TableRows && isStruct:
		return value.Schema.Name
	case s.Shape == MirroredBytes && r.Topic.Kind == record.ExactTopic:
		return strings.TrimPrefix(r.Topic.Name, s.Topic("").Name)
	}
	return ""
}

// hidingKeys start the Debezium settings that list columns whose content is replaced or cut.
var hidingKeys = []string{"column.mask.", "column.truncate."}

func (d capture) hidingLists() (lists []connect.Value) {
	for _, prefix := range hidingKeys {
		for _, setting := range d.config.Config.WithPrefix(prefix) {
			lists = append(lists, d.config.Config.Get(setting.Key))
		}
	}
	return lists
}

// Column is one that a source's own settings name. Table is "" if it may be in any.
type Column struct{ Table, Name string }

// HiddenColumns returns the columns that a source leaves out or masks by itself.
func HiddenColumns(c *connect.Connector) (columns []Column) {
	if SourceOf(c).Shape != ChangeEvents {
		return nil
	}
	d := captureOf(c)
	for _, list := range append(d.hidingLists(), d.excludes("column")) {
		columns = append(columns, columnsIn(list)...)
	}
	return columns
}

func columnsIn(list connect.Value) (columns []Column) {
	for _, item := range patternsOf(list) {
		names := literalsOf(item)
		for _, name := range names {
			if dot := strings.LastIndexByte(name, '.'); dot > 0 {
				columns = append(columns, Column{name[:dot], name[dot+1:]})
			}
		}
		if last := lastWord(item); names == nil && last != "" && !hasPlaceholder(item) {
			columns = append(columns, Column{Name: last})
		}
	}
	return columns
}

// Emitted returns what a source makes of a table's column: its content, a mask, or nil if it leaves
// the column out. A list that we cannot read is taken to mask.
func Emitted(c *connect.Connector, table, column string) *record.Unknown {
	content := &record.Unknown{Column: column}
	if SourceOf(c).Shape != ChangeEvents {
		return content
	}
	takes := func(list connect.Value) bool {
		if table != "" {
			return mayMatch(patternsOf(list), table+"."+column)
		}
		return slices.ContainsFunc(columnsIn(list), func(named Column) bool { return strings.EqualFold(named.Name, column) }) || mayMatch(patternsOf(list), "a.a."+column)
	}
	d := captureOf(c)
	switch included, excluded := d.includes("column"), d.excludes("column"); {
	case included.Unknown || excluded.Unknown:
		return &record.Unknown{}
	case takes(excluded), included.Filled() && !takes(included):
		return nil
	case slices.ContainsFunc(d.hidingLists(), takes):
		return &record.Unknown{}
	}
	return content
}

// AddedTableHarm says what else goes wrong for a table that joins a running connector, to follow a clause. It may be "".
func AddedTableHarm(c *connect.Connector) string {
	d := captureOf(c)
	switch {
	case d.first("schema.history.internal.store.only.captured.tables.ddl", "database.history.store.only.captured.tables.ddl").True():
		return ", and the schema history lacks the definition, which can fail the task"
	case d.name == "postgresql" && d.config.Get(publicationMode).Is("disabled"):
		return ", and no change arrives unless the publication has it too"
	}
	return ""
}
