package endpoint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
)

// qualifiedForm is how a filter must name a table, such as "schema.table".
func (d capture) qualifiedForm() string {
	outer, inner := d.levels()
	return outer + "." + inner
}

// cannotMatchDot tells whether a pattern certainly takes no qualified name.
func cannotMatchDot(pattern string) bool {
	plain := strings.ReplaceAll(strings.ReplaceAll(pattern, `\d`, ""), `\w`, "")
	return !strings.ContainsAny(plain, `.\`) && !strings.Contains(plain, "[^") && !hasPlaceholder(pattern)
}

// misfit returns the first item of a list that names nothing with so many parts, and whether that is certain.
// An item with too many parts can still match, as its plain dots are wildcards.
func (d capture) misfit(list connect.Value, parts int) (item string, certain bool) {
	if !list.Filled() || strings.Contains(list.Text, "{") {
		return "", false
	}
	for _, item := range patternsOf(list) {
		if !strings.Contains(item, ".") && cannotMatchDot(item) {
			return item, true
		}
		fits := func(name string) bool {
			count := strings.Count(name, ".") + 1
			return count == parts || count > parts && d.name == "mongodb"
		}
		if names := literalsOf(item); len(names) > 0 && !slices.ContainsFunc(names, fits) {
			return item, false
		}
	}
	return "", false
}

// checkExclusive follows validateExcludeField, for which an empty list counts too.
func (c captureCheck) checkExclusive(level string) {
	include, exclude := c.includes(level).Setting, c.excludes(level).Setting
	if include != nil && exclude != nil && !include.Conditional && !exclude.Conditional {
		c.report(Conflict, exclude, []string{include.Key}, "%s is set beside %s, so %s; keep one of them", exclude.Key, include.Key, isRejected).
			Assumed = include.Value == "" || exclude.Value == ""
	}
}

func checkFilters(c captureCheck) {
	outer, inner := c.levels()
	c.checkExclusive(inner)
	if c.name != "sqlserver" && c.name != "oracle" {
		c.checkExclusive(outer)
	}
	list := c.includes(inner)
	if c.name == "mongodb" && list.Empty() && c.has("table.include.list") {
		c.noEffect("MongoDB's connector ignores table.include.list, so every collection is captured; use collection.include.list", "table.include.list")
	}
	if item, certain := c.misfit(list, 2); item != "" {
		c.report(NotCaptured, list.Setting, nil, "%s has %s, but an item must match a whole %s name, so that %s is not captured; write it in that form",
			list.Setting.Key, connect.Quote(item), c.qualifiedForm(), inner).Assumed = !certain || len(list.Items()) > 1
	} else {
		c.checkOuterFilter(list)
	}
	excluded := c.excludes(inner)
	if item, _ := c.misfit(excluded, 2); item != "" {
		c.noEffect(fmt.Sprintf("%s has %s, but an item must match a whole %s name, so that %s is still captured; write it in that form",
			excluded.Setting.Key, connect.Quote(item), c.qualifiedForm(), inner), excluded.Setting.Key)
	}
	if snapshot := c.Get("snapshot.include.collection.list"); snapshot.Filled() && !slices.ContainsFunc(patternsOf(snapshot), func(item string) bool { return !cannotMatchDot(item) }) {
		c.report(NotCaptured, snapshot.Setting, nil, "%s, but an item must match a qualified name, so the snapshot is empty; qualify each name", c.shows(snapshot.Setting.Key)).Assumed = true
	}
}

// checkOuterFilter finds a listed table whose database or schema another filter leaves out.
func (c captureCheck) checkOuterFilter(list connect.Value) {
	outer, _ := c.levels()
	included, excluded := c.includes(outer), c.excludes(outer)
	if !list.Filled() || !included.Filled() && !excluded.Filled() {
		return
	}
	tables, _ := c.tables(list)
	for _, table := range tables {
		name, _, _ := strings.Cut(table.qualified(), ".")
		filter := included
		if !included.Filled() {
			filter = excluded
		}
		if patterns := patternsOf(filter); mayMatch(patterns, name) != included.Filled() && (included.Filled() || Matches(alternatives(patterns), name)) {
			problem := c.report(NotCaptured, list.Setting, []string{filter.Setting.Key}, "%s is listed, but %s, so it is not captured; a table must pass both filters",
				connect.Quote(table.qualified()), c.shows(filter.Setting.Key))
			problem.Assumed, problem.Cause = true, filter.Setting
			return
		}
	}
}

// checkAbsentLevel finds an include list for a part that this database's table ids lack. It matches none of them.
func (c captureCheck) checkAbsentLevel(level string, certain bool) {
	if list := c.Get(level + ".include.list"); list.Filled() && !c.beforeTwo() {
		outer, _ := c.levels()
		c.report(NotCaptured, list.Setting, nil, "%s, but this connector's table names have no %s part, so it matches none and nothing is captured; use %s.include.list, or remove it",
			c.shows(list.Setting.Key), level, outer).Assumed = !certain
	}
}

func checkColumnFilters(c captureCheck) {
	if c.name == "mongodb" {
		return
	}
	c.checkExclusive("column")
	included := c.includes("column")
	if item, _ := c.misfit(included, 3); item != "" {
		c.report(NotCaptured, included.Setting, nil, "%s has %s, but an item must match a whole %s.column name, so that column is left out; write it in that form",
			included.Setting.Key, connect.Quote(item), c.qualifiedForm()).Assumed = true
	} else if included.Filled() {
		c.checkStrippedTables(included)
	}
	c.checkHiddenColumns(c.excludes("column"))
	for _, setting := range c.Config.WithPrefix("column.mask.") {
		c.checkHiddenColumns(c.Config.Get(setting.Key))
	}
}

func (c captureCheck) checkHiddenColumns(list connect.Value) {
	if item, _ := c.misfit(list, 3); item != "" {
		// A hashing key holds its salt, so it is not shown.
		c.report(NoEffect, list.Setting, nil, "%s matches no whole %s.column name, so the column reaches Kafka as it is; write it in that form", connect.Quote(item), c.qualifiedForm()).Assumed = true
	}
}

// checkStrippedTables finds a table of which column.include.list keeps nothing. The list applies to every table.
func (c captureCheck) checkStrippedTables(included connect.Value) {
	patterns := patternsOf(included)
	if signal := c.Get("signal.data.collection"); signal.Filled() && len(signal.Items()) == 1 && strings.Contains(signal.Text, ".") {
		parts := strings.Split(signal.Text, ".")
		name := strings.Join(parts[len(parts)-2:], ".")
		if !slices.ContainsFunc(patterns, func(pattern string) bool { return mayTakeColumnOf(pattern, name) }) {
			problem := c.report(NotCaptured, included.Setting, nil, "%s keeps no column of the signal table, so signals arrive empty and no snapshot that they ask for starts; add %s", included.Setting.Key, connect.Quote(name+".*"))
			problem.Assumed, problem.Cause = true, signal.Setting
			return
		}
	}
	list := c.includes("table")
	tables, _ := c.tables(list)
	for _, table := range tables {
		if columns, all := listedColumns(included, table); all && columns == nil {
			problem := c.report(NotCaptured, included.Setting, nil, "%s applies to every table and names no column of %s, so its rows arrive empty; add %s", included.Setting.Key, connect.Quote(table.qualified()), connect.Quote(table.qualified()+".*"))
			problem.Assumed, problem.Cause = true, list.Setting
			return
		}
	}
}

// mayTakeColumnOf tries a signal table's usual columns, and the one that the pattern itself ends in.
func mayTakeColumnOf(pattern, table string) bool {
	return slices.ContainsFunc([]string{"id", "type", "data", lastWord(pattern)}, func(column string) bool { return mayMatch([]string{pattern}, table+"."+column) })
}
