package transform

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// fieldPath is SingleFieldPath. key is the setting that it is written in.
type fieldPath struct {
	key, text string
	steps     []string
}

func (o *options) fieldPath(key, text string) fieldPath {
	path := fieldPath{key, text, []string{text}}
	if o.value("field.syntax.version").Is("V2") {
		var closed bool
		if path.steps, closed = splitPath(text); !closed {
			o.refuse(key, "close it before a dot or at the end", "%s has an open backtick", connect.Quote(text))
		}
	}
	return path
}

// splitPath splits at dots, except between backticks.
func splitPath(path string) (steps []string, closed bool) {
	for rest := path; rest != ""; {
		var step string
		if rest[0] != '`' {
			step, rest, _ = strings.Cut(rest, ".")
		} else if step, rest, closed = cutQuotedStep(rest[1:]); !closed {
			return nil, false
		}
		steps = append(steps, step)
	}
	if strings.HasSuffix(path, ".") {
		steps = append(steps, "")
	}
	return steps, true
}

// cutQuotedStep reads up to an unescaped backtick that stands before a dot or at the end.
func cutQuotedStep(text string) (step, rest string, closed bool) {
	for {
		before, after, found := strings.Cut(text, "`.")
		if !found {
			before, closed = strings.CutSuffix(text, "`")
			return step + before, "", closed && !strings.HasSuffix(before, `\`)
		}
		before, escaped := strings.CutSuffix(before, `\`)
		if step += before; !escaped {
			return step, after, true
		}
		step, text = step+"`.", after
	}
}

func (p fieldPath) check() error {
	if len(p.steps) == 0 {
		return thrownAs(illegalArgumentException, withFix(record.Faultf(record.BadConfig, p.key, "%q is empty", p.key), "name a field"))
	}
	return nil
}

func (p fieldPath) notNested(step int, what string) error {
	return record.Faultf(record.NoFields, p.key, "%s is %s, so it has no fields", connect.Quote(strings.Join(p.steps[:step], ".")), what).At(p.text)
}

// schemaIn is fieldFrom, for a struct's schema. exception is thrown for a field that is certainly absent.
func (p fieldPath) schemaIn(schema *record.Schema, exception string) (*record.Schema, error) {
	for i, step := range p.steps {
		if schema.Type == record.UnknownType {
			return record.AnySchema, nil
		}
		if schema.Type != record.StructType {
			return nil, p.notNested(i, withArticle(schema.Type))
		}
		if schema, _ = schema.Lookup(step); schema == nil {
			return nil, thrownAs(exception, record.Faultf(record.MissingField, p.key, "there is no field %s", connect.Quote(p.text)).At(p.text))
		}
	}
	return schema, p.check()
}

// inStruct is valueFrom, for a path that schemaIn has followed to this schema.
func (p fieldPath) inStruct(value any, schema *record.Schema, nulls nullPolicy) any {
	for i, step := range p.steps {
		switch parent := value.(type) {
		case *record.Unknown:
			return &record.Unknown{Type: schema.Type}
		case *record.Struct:
			data, _ := parent.Lookup(step)
			if value = data.Value; value == nil && data.Schema != nil && (bool(nulls) || i < len(p.steps)-1) {
				value = data.Schema.Default
			}
		}
	}
	return value
}

// inMap is valueFrom, which gives null for a missing field.
func (p fieldPath) inMap(value any, notes *record.Notes) (any, error) {
	for i, step := range p.steps {
		if unknown, isUnknown := value.(*record.Unknown); isUnknown && (unknown.Type == record.UnknownType || unknown.Type == record.MapType || !unknown.NotNull) {
			return &record.Unknown{}, nil
		}
		switch parent := value.(type) {
		case nil:
			return nil, nil
		case *record.Map:
			var presence record.Presence
			if value, presence = parent.Lookup(step); presence == record.Absent {
				notes.Skip(record.MissingField, p.key, p.text)
			}
		default:
			return nil, p.notNested(i, describe(record.Data{Value: value}))
		}
	}
	return value, p.check()
}
