package endpoint

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// someTable is a captured table whose name we do not know.
func (d capture) someTable() Table {
	table := Table{Connector: d.config.FullClass()}
	if prefix := d.prefix(); prefix.Filled() {
		table.Prefix = prefix.Text
	}
	return table
}

// tables returns those that an include list names, and the topics of any others that it may take.
func (d capture) tables(list connect.Value) (named []Table, rest *record.Topic) {
	var open []string
	databases, vague := d.databases(), list.Unknown
	for _, item := range patternsOf(list) {
		names := literalsOf(item)
		if names == nil || len(named)+len(names)*len(databases) > maxTopicsFollowed {
			open = append(open, item)
			continue
		}
		for _, name := range names {
			for _, database := range databases {
				if table, fits := d.place(name, database); fits && !slices.Contains(named, table) {
					named = append(named, table)
				}
			}
		}
	}
	switch {
	case vague || named == nil && open == nil && list.Filled():
		return named, new(unknownTopic)
	case named == nil || open != nil:
		return named, new(d.topicPattern(open))
	}
	return named, nil
}

// databases returns those in which a filter's schema.table is looked up. An empty name is unknown.
func (d capture) databases() []string {
	if list := d.first("database.names", "database.dbname"); list.Filled() && d.name == "sqlserver" {
		return list.Items()
	} else if name := d.config.Get("database.dbname"); name.Filled() && d.name == "postgresql" {
		return []string{name.Text}
	}
	return []string{""}
}

// place reads a name as filters do: schema.table, db.table or db.collection.
func (d capture) place(name, database string) (table Table, fits bool) {
	table = d.someTable()
	outer, inner, _ := strings.Cut(name, ".")
	if table.Name, table.Database = inner, outer; d.bySchema() {
		table.Database, table.Schema = database, outer
	}
	return table, outer != "" && inner != "" && (d.name == "mongodb" || !strings.Contains(inner, "."))
}

// delimiter is unknown under a naming strategy other than the connector's own.
func (s Source) delimiter() connect.Value {
	delimiter := s.config.Get("topic.delimiter")
	if delimiter.Text == "" {
		delimiter.Text = "."
	}
	if strategy := s.config.Config.Get("topic.naming.strategy"); strategy.Text != "" {
		own := "io.debezium.schema.DefaultTopicNamingStrategy"
		if slices.Contains(originOf(s.config.FullClass()).topic, "schema") {
			own = "io.debezium.schema.SchemaTopicNamingStrategy"
		}
		delimiter.Unknown = delimiter.Unknown || strategy.Text != own
	}
	return delimiter
}

// topicFields returns the parts of a table's name that follow the prefix.
func (s Source) topicFields() []string {
	fields := originOf(s.config.FullClass()).topic[1:]
	if len(fields) == 3 && s.config.Config.Setting("database.dbname") != nil && s.config.Config.Lacks("database.names") {
		// SQL Server's topics gained the database with database.names.
		return fields[1:]
	}
	return fields
}

func (d capture) tableTopic(table Table) record.Topic {
	if len(d.topicFields()) == 3 && table.Database == "" {
		return unknownTopic
	}
	if topic := d.changeTopic(table); table.Prefix != "" && topic.Kind == record.ExactTopic && connect.IsLegalTopic(topic.Name) {
		return topic
	}
	return unknownTopic
}

// topicPattern describes the topics of the tables that some patterns take, or of all if there are none.
func (d capture) topicPattern(patterns []string) record.Topic {
	start, rest := exactTopic(d.prefix(), d.delimiter()), `[^.]+\..+`
	level, _ := d.levels()
	switch outer := d.includes(level); {
	case !d.prefix().Filled():
		return unknownTopic
	case d.delimiter().Text != ".":
		return topicsAfter(start, ".+")
	case patterns != nil:
		rest = "(?i:" + alternatives(patterns) + ")"
	case outer.Filled():
		rest = "(?i:" + alternatives(patternsOf(outer)) + `)\..+`
	}
	if len(d.topicFields()) == 3 {
		rest = `[^.]+\.` + rest
	}
	return topicsAfter(start, rest)
}

// columnsOf returns what is known of a table's row and of its key. Nil means nothing.
func (d capture) columnsOf(table Table) (row, key *record.Schema) {
	if table.Name == "" || d.name == "mongodb" {
		return nil, nil
	}
	if !d.config.Get("message.key.columns").Unknown {
		key = d.closedColumns(d.KeyColumns(table), keyColumnSchema)
	}
	if included := d.includes("column"); included.Filled() {
		if names, all := listedColumns(included, table); all {
			row = d.closedColumns(names, record.AnySchema)
		}
	} else if excluded := d.excludes("column"); excluded.Filled() {
		gone, _ := listedColumns(excluded, table)
		row = &record.Schema{Rest: record.Rest{Open: true, Gone: gone}}
	}
	return row, key
}

var keyColumnSchema = &record.Schema{}

// closedColumns returns nil unless the names are those of the fields. Filters ignore case, so
// they are trusted only when written as the database folds an unquoted name.
func (d capture) closedColumns(names []string, schema *record.Schema) *record.Schema {
	if len(names) == 0 {
		return nil
	}
	columns := &record.Schema{}
	for _, name := range names {
		if !isIdentifier(name) || d.name == "oracle" && name != strings.ToUpper(name) || d.spelledOtherwise(name) {
			return nil
		}
		if columns.Index(name) < 0 {
			columns.Fields = append(columns.Fields, record.Field{Name: name, Schema: schema})
		}
	}
	return columns
}

// spelledOtherwise tells whether a transform names a column in another case.
func (d capture) spelledOtherwise(column string) bool {
	for _, setting := range d.config.Config.WithPrefix("transforms.") {
		for word := range strings.FieldsFuncSeq(setting.Value, isNoNameCharacter) {
			if word != column && strings.EqualFold(word, column) {
				return true
			}
		}
	}
	return false
}

// listedColumns returns the table's columns that a column filter names, and whether it can take no others.
func listedColumns(list connect.Value, table Table) (columns []string, all bool) {
	all = true
	qualifier := table.qualified() + "."
	for _, item := range patternsOf(list) {
		names := literalsOf(item)
		for _, name := range names {
			if len(name) > len(qualifier) && strings.EqualFold(name[:len(qualifier)], qualifier) {
				columns = append(columns, name[len(qualifier):])
			}
		}
		if names == nil {
			all = false
			if last := lastWord(item); last != "" && Matches(item, qualifier+last) {
				columns = append(columns, last)
			}
		}
	}
	return columns, all
}

func isNoNameCharacter(r rune) bool { return r == '.' || r == '-' || topicCharacter(r) != r }

func isIdentifier(name string) bool {
	return name != "" && !strings.ContainsFunc(name, isNoNameCharacter)
}

// lastWord returns what follows the last dot, if that is a plain name.
func lastWord(pattern string) string {
	if word := strings.TrimSuffix(pattern[strings.LastIndexByte(pattern, '.')+1:], "$"); isIdentifier(word) {
		return word
	}
	return ""
}
