package endpoint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// sqlDatabase is what a JDBC sink's settings tell of the database behind it.
type sqlDatabase struct {
	// protocol follows "jdbc:" in the URL, and is empty if that is unknown.
	protocol string
	url      connect.Value
	dialect  connect.Value
}

func sqlDatabaseOf(c *connect.Component) sqlDatabase {
	d := sqlDatabase{url: c.Get("connection.url"), dialect: c.Get("dialect.name")}
	if rest, isJDBC := strings.CutPrefix(d.url.Text, "jdbc:"); isJDBC {
		d.protocol, _, _ = strings.Cut(rest, ":")
	}
	return d
}

// isBuiltIn tells that no in-house dialect, which could bind any type, is named.
func (d sqlDatabase) isBuiltIn() bool {
	name := strings.TrimSuffix(d.dialect.Text, "DatabaseDialect")
	return !d.dialect.Unknown && slices.Contains([]string{"", "Db2", "Derby", "Generic", "MySql", "Oracle", "PostgreSql", "SapHana", "SqlServer", "Sqlite", "Sybase", "Vertica"}, name)
}

func (d sqlDatabase) lacksArrays() bool {
	return d.dialect.Empty() && (d.lacksCatalogs() || d.protocol == "sqlserver")
}

// lacksCatalogs tells that a table's name has two parts at most.
func (d sqlDatabase) lacksCatalogs() bool {
	return slices.Contains([]string{"mysql", "mariadb", "oracle", "sqlite"}, d.protocol)
}

// postgresName returns the database in a PostgreSQL URL, or "".
func (d sqlDatabase) postgresName() string {
	address, _, _ := strings.Cut(strings.TrimPrefix(d.url.Text, "jdbc:postgresql://"), "?")
	_, name, _ := strings.Cut(address, "/")
	if d.url.Unknown {
		return ""
	}
	return name
}

// judgeDottedTable follows GenericDatabaseDialect.parseTableIdentifier. Two parts may well be a schema
// and a table, so they pass. Of four or more, it keeps the first two.
func (d sqlDatabase) judgeDottedTable(table string, r *record.Record) Verdict {
	first, rest, _ := strings.Cut(table, ".")
	dots := strings.Count(table, ".")
	var problem string
	switch name := d.postgresName(); {
	case dots < 2 || !d.isBuiltIn():
		return Verdict{}
	case dots > 2:
		second, _, _ := strings.Cut(rest, ".")
		r.Assume("nothing is meant to be written there")
		problem = "and only " + connect.Quote(first+"."+second) + " is kept"
	case d.lacksCatalogs():
		problem = "into three parts, and this database allows two"
	case d.protocol == "postgresql" && name != "" && !strings.EqualFold(name, first):
		problem = fmt.Sprintf("so it addresses the database %s from a connection to %s", connect.Quote(first), connect.Quote(name))
	case d.protocol == "sqlserver" && !d.url.Unknown && !strings.Contains(strings.ToLower(d.url.Text), "="+strings.ToLower(first)):
		r.Assume("the server has no such database")
		problem = "so it addresses the database " + connect.Quote(first)
	default:
		return Verdict{}
	}
	return refuse(record.BadData, "table.name.format", "the table name "+connect.Quote(table)+" is split at its dots, "+problem,
		"name the table in table.name.format, or shorten the topic with RegexRouter").reported()
}
