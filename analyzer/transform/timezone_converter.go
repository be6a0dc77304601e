package transform

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// timezoneRuleList is TimezoneConverter.LIST_PATTERN, which sees the list as Java prints it.
var timezoneRuleList = sync.OnceValue(func() *regexp.Regexp {
	const name = `[".\w\s]+`
	return regexp.MustCompile(`^\[` + name + `:(` + name + `(:` + name + `)?(,|]$))+$`)
})

// timezoneConverter is TimezoneConverter.
type timezoneConverter struct {
	zone zoneRules
	// key is the list that is set, or is empty.
	key string
	// rules hold the fields listed for each name. Their prefix is "topic", "source" or "".
	rules map[timezoneScope][]string
	// skipsUnlisted is not made where include.list leaves no table out.
	skipsUnlisted, shiftsEpochs, keepsNulls change
}

type timezoneScope struct{ prefix, name string }

func newTimezoneConverter(o *options) Transform {
	t := &timezoneConverter{
		zone: o.zoneRules(), rules: map[timezoneScope][]string{},
		skipsUnlisted: o.since(debezium, "3.0.5"), shiftsEpochs: o.since(debezium, "3.4"), keepsNulls: o.since(debezium, "3.7"),
	}
	for _, key := range []string{"include.list", "exclude.list"} {
		items := o.rawList(key)
		switch {
		case len(items) == 0:
			continue
		case t.key != "":
			o.refuse(key, "remove one of them", `both "include.list" and "exclude.list" are set`)
		case !timezoneRuleList().MatchString("[" + strings.Join(items, ", ") + "]"):
			o.refuse(key, `write it as "source:table:field,table:field"`, "%q is malformed", key)
		}
		t.key = key
		t.addRules(items)
	}
	return t.apply
}

// addRules carries each prefix on to the items after it.
func (t *timezoneConverter) addRules(items []string) {
	prefix := ""
	for _, item := range items {
		parts := strings.Split(item, ":")
		if len(parts) > 1 && (connect.Value{Text: parts[0]}).Is("source", "topic") {
			if prefix, parts = parts[0], parts[1:]; prefix != strings.ToLower(prefix) {
				prefix = ""
			}
		}
		scope := timezoneScope{prefix, parts[0]}
		t.rules[scope] = append(t.rules[scope], parts[1:min(2, len(parts))]...)
	}
}

// timezoneChoice tells which of a record's fields are converted.
type timezoneChoice struct {
	fields   []string
	excludes bool
	// unsure tells that any may be.
	unsure bool
}

func (c timezoneChoice) lists(block, field string) bool {
	return slices.ContainsFunc(c.fields, func(listed string) bool {
		if head, rest, _ := strings.Cut(listed, "."); rest != "" && (head == "source" || head == "before" || head == "after") {
			return head == block && rest == field
		}
		return block != "source" && listed == field
	})
}

// covers leaves the source block alone unless the list names one of its fields.
func (c timezoneChoice) covers(block string) bool {
	return block != "source" || c.unsure || slices.ContainsFunc(c.fields, func(listed string) bool { return strings.HasPrefix(listed, "source.") })
}

func (t *timezoneConverter) choose(r *record.Record, event *record.Struct) (choice timezoneChoice, converts bool) {
	everything := timezoneChoice{excludes: true}
	if t.key == "" {
		return everything, true
	}
	var table any
	if source, _ := event.Lookup("source"); isUnknown(source.Value) {
		table = source.Value
	} else if source, isStruct := source.Value.(*record.Struct); isStruct {
		name, _ := source.Lookup("table")
		table = name.Value
	}
	if r.Topic.Kind != record.ExactTopic || isUnknown(table) {
		return timezoneChoice{excludes: true, unsure: true}, true
	}
	excludes := t.key == "exclude.list"
	name, _ := table.(string)
	for _, scope := range []timezoneScope{{"topic", r.Topic.Name}, {"source", name}, {"", r.Topic.Name}, {"", name}} {
		if fields, listed := t.rules[scope]; listed && len(fields) == 0 {
			return everything, !excludes
		} else if listed {
			return timezoneChoice{fields: fields, excludes: excludes}, true
		}
	}
	return everything, excludes || !t.skipsUnlisted.holds(r)
}

func (t *timezoneConverter) apply(r *record.Record, notes *record.Notes) (bool, error) {
	if r.Value.Value == nil {
		return true, nil
	}
	event, _, err := changeEvent(r, notes)
	if event == nil {
		return err == nil, err
	}
	choice, converts := t.choose(r, event)
	if !converts {
		return true, nil
	}
	converted := &record.Struct{Schema: event.Schema, Values: slices.Clone(event.Values)}
	for i, field := range event.Schema.Fields {
		block, isStruct := event.Values[i].(*record.Struct)
		if isStruct && (isRowState(field) || field.Name == "source") && choice.covers(field.Name) {
			if converted.Values[i], err = t.convertBlock(r, field.Name, block, choice); err != nil {
				return false, err
			}
		}
	}
	t.noteMissing(event, choice, notes)
	r.Value.Value = converted
	return true, nil
}

func (t *timezoneConverter) noteMissing(event *record.Struct, choice timezoneChoice, notes *record.Notes) {
	row, _ := event.Schema.Lookup("after")
	for _, name := range choice.fields {
		if row == nil || row.Type != record.StructType || strings.Contains(name, ".") {
			continue
		}
		if _, presence := row.Lookup(name); presence == record.Absent {
			notes.Skip(record.MissingField, t.key, name)
		}
	}
}

func (t *timezoneConverter) convertBlock(r *record.Record, name string, block *record.Struct, choice timezoneChoice) (*record.Struct, error) {
	converted := block
	for i, field := range block.Schema.Fields {
		convert := timeConversionOf(name, field)
		if convert == nil || block.At(i) == nil || isUnknown(block.At(i)) || choice.lists(name, field.Name) == choice.excludes ||
			field.Schema.Name == "" && !t.shiftsEpochs.holds(r) || block.Values[i] == nil && t.keepsNulls.holds(r) {
			continue
		}
		if converted == block {
			converted = &record.Struct{Schema: block.Schema, Values: slices.Clone(block.Values)}
		}
		if choice.unsure {
			converted.Values[i] = &record.Unknown{Type: field.Schema.Type, NotNull: block.Values[i] != nil}
			continue
		}
		var err error
		if converted.Values[i], err = t.zone.convert(convert, block.At(i)); err != nil {
			return nil, inField(r, err, timezoneKey, name+"."+field.Name, record.Data{})
		}
	}
	return converted, nil
}
