package transform

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

const extractTopicHeader = "io.confluent.connect.transforms.ExtractTopic$Header"

// jsonPathStep matches the steps of a JSON path that name one field.
var jsonPathStep = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.(\w+)|\["([^"\\]+)"]|\['([^'\\]+)']`) })

// extractTopic is Confluent's ExtractTopic, as its documentation describes it.
type extractTopic struct {
	side       side
	fromHeader bool
	field      string
	path       []string
	skips      bool
}

func newExtractTopic(o *options) Transform {
	e := &extractTopic{side: o.side(), fromHeader: o.Is(extractTopicHeader), field: o.text("field"), skips: o.flag("skip.missing.or.null")}
	switch format := o.text("field.format"); {
	case e.field == "" && e.fromHeader:
		o.refuse("field", "name the header", `"field" is required`)
	case e.field == "":
	case format == "" || format == "PLAIN":
		e.path = []string{e.field}
	case format == "JSON_PATH" && !e.fromHeader && jsonPathStep().ReplaceAllString(e.field, "") == "$":
		for _, step := range jsonPathStep().FindAllStringSubmatch(e.field, -1) {
			e.path = append(e.path, strings.Join(step[1:], ""))
		}
	default:
		o.giveUp(`the meaning of "field" in this "field.format"`)
	}
	return e.apply
}

func (e *extractTopic) apply(r *record.Record, notes *record.Notes) (bool, error) {
	value, fault := e.find(r)
	if fault == nil && value == nil {
		fault = record.Faultf(record.NullData, "field", "the topic's name would be null").At(e.field)
	}
	_, isText := value.(string)
	switch {
	case fault == nil && (isText || isUnknown(value)):
		routeTo(r, value)
		return true, nil
	case fault == nil, fault.Cause == record.NoFields && e.skips:
		return false, cannotTell("what ExtractTopic does with a value of this type")
	case !e.skips:
		return false, fault
	case fault.Cause == record.MissingField:
		notes.Skip(record.MissingField, "field", e.field)
	}
	return true, nil
}

func (e *extractTopic) find(r *record.Record) (any, *record.Fault) {
	if e.fromHeader {
		for _, header := range slices.Backward(r.Headers) {
			if header.Name == e.field {
				return header.Value, nil
			}
		}
		if r.MoreHeaders {
			return &record.Unknown{}, nil
		}
		return nil, record.Faultf(record.MissingField, "field", "there is no header %s", connect.Quote(e.field)).At(e.field)
	}
	data := *e.side.of(r)
	for _, name := range e.path {
		var presence record.Presence
		switch parent := data.Value.(type) {
		case nil:
			return nil, nil
		case *record.Struct:
			if data, presence = parent.Lookup(name); presence != record.Absent && data.Value == nil {
				data.Value = data.Schema.Default
			}
		case *record.Map:
			data.Value, presence = parent.Lookup(name)
		default:
			if kind := record.TypeOf(parent); isUnknown(parent) && !kind.IsPrimitive() {
				return &record.Unknown{}, nil
			}
			return nil, record.Faultf(record.NoFields, "field", "%s is sought in %s", connect.Quote(name), describe(data))
		}
		if presence == record.Absent {
			return nil, record.Faultf(record.MissingField, "field", "there is no field %s", connect.Quote(name)).At(name)
		}
	}
	return data.Value, nil
}
