package convert

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/record"
)

// The names that AvroData gives to what Connect or Avro lacks.
const (
	avroNamespace      = "io.confluent.connect.avro"
	avroUnionName      = avroNamespace + ".Union"
	avroEnumParameter  = avroNamespace + ".Enum"
	avroAnythingName   = avroNamespace + ".Anything"
	avroMapEntryName   = avroNamespace + ".MapEntry"
	avroDefaultName    = avroNamespace + ".ConnectDefault"
	avroDefaultFlag    = avroNamespace + ".field.default"
	fixedSizeParameter = "connect.fixed.size"
	precisionParameter = "connect.decimal.precision"
	defaultPrecision   = 64
)

// AvroMapping is AvroData's view of one Avro schema as Connect data.
type AvroMapping struct {
	avroOptions
	avro    *avro.Schema
	connect *record.Schema
	err     error
	// built holds nil for a schema that is still being mapped.
	built map[*avro.Schema]*record.Schema
}

// NewAvroMapping maps a schema under AvroConverter's default settings.
func NewAvroMapping(schema *avro.Schema) *AvroMapping { return defaultAvroOptions.mapping(schema) }

func (o avroOptions) mapping(schema *avro.Schema) *AvroMapping {
	m := &AvroMapping{avroOptions: o, avro: schema, built: map[*avro.Schema]*record.Schema{}}
	if schema.Name != avroAnythingName {
		m.connect, m.err = m.schemaOf(schema)
		m.err = record.Located(m.err)
	}
	return m
}

// Schema returns the Connect schema, which is nil for the Avro schema of schemaless data.
func (m *AvroMapping) Schema() (*record.Schema, error) { return m.connect, m.err }

func (m *AvroMapping) schemaOf(s *avro.Schema) (*record.Schema, error) {
	schema, seen := m.built[s]
	switch {
	case schema != nil:
		return schema, nil
	case seen:
		return nil, fmt.Errorf("%s contains itself, which we do not follow, so its fields are %w", s.Name, record.ErrUnknown)
	}
	m.built[s] = nil
	var err error
	if only := onlyBranch(s); only != nil {
		if schema, err = m.schemaOf(only); err == nil && len(s.Branches) > 1 {
			schema = optionalCopy(schema)
		}
	} else if schema, err = m.shapeOf(s); err == nil {
		err = m.annotate(schema, s)
	}
	m.built[s] = schema
	return schema, err
}

// onlyBranch returns the one type that a union holds besides null, or nil.
func onlyBranch(s *avro.Schema) *avro.Schema {
	switch {
	case len(s.Branches) == 1:
		return s.Branches[0]
	case len(s.Branches) == 2 && s.NullBranch() >= 0:
		return s.Branches[1-s.NullBranch()]
	}
	return nil
}

func optionalCopy(schema *record.Schema) *record.Schema {
	optional := *schema
	optional.Optional = true
	return &optional
}

func (m *AvroMapping) shapeOf(s *avro.Schema) (_ *record.Schema, err error) {
	schema := &record.Schema{}
	switch s.Type {
	case avro.Null:
		return nil, record.Faultf(record.BadData, "", "has the Avro type null, which AvroConverter takes only in a union")
	case avro.Record:
		return m.structOf(s)
	case avro.Union:
		return m.unionOf(s)
	case avro.Array:
		if isMapEntry(s.Element) {
			return m.mapOfEntries(s.Element)
		}
		schema.Type = record.ArrayType
		schema.Value, err = m.schemaOf(s.Element)
	case avro.Map:
		schema.Type, schema.Key = record.MapType, record.Required(record.String)
		schema.Value, err = m.schemaOf(s.Element)
	case avro.Enum:
		return m.enumOf(s), nil
	case avro.Bytes, avro.Fixed:
		return bytesOf(s), nil
	default:
		return scalarOf(s)
	}
	return schema, record.Within("[]", err)
}

func scalarOf(s *avro.Schema) (*record.Schema, error) {
	switch kind := string(s.Type) + " " + s.LogicalType(); {
	case kind == "int date":
		return new(*record.DateSchema), nil
	case kind == "int time-millis":
		return new(*record.TimeSchema), nil
	case kind == "long timestamp-millis":
		return new(*record.TimestampSchema), nil
	case kind != "int " || s.Properties["connect.type"] == nil:
	case s.Properties["connect.type"] == "int8":
		return &record.Schema{Type: record.Int8}, nil
	case s.Properties["connect.type"] == "int16":
		return &record.Schema{Type: record.Int16}, nil
	default:
		return nil, record.Faultf(record.BadData, "", "has a connect.type other than int8 and int16")
	}
	return &record.Schema{Type: record.Int32 + record.Type(slices.Index(avroPrimitives[record.Int32:], s.Type))}, nil
}

var avroPrimitives = [...]avro.Type{
	record.Int8: avro.Int, record.Int16: avro.Int, record.Int32: avro.Int, record.Int64: avro.Long, record.Float32: avro.Float,
	record.Float64: avro.Double, record.Boolean: avro.Boolean, record.String: avro.String, record.Bytes: avro.Bytes,
}

func bytesOf(s *avro.Schema) *record.Schema {
	schema := &record.Schema{Type: record.Bytes}
	if s.LogicalType() == "decimal" {
		schema = record.DecimalSchema(s.Scale())
		if precision, has := s.Properties["precision"].(int64); has && precision != defaultPrecision {
			setParameter(schema, precisionParameter, strconv.FormatInt(precision, 10))
		}
	}
	if s.Type == avro.Fixed {
		setParameter(schema, fixedSizeParameter, strconv.Itoa(s.Size))
	}
	return schema
}

func setParameter(schema *record.Schema, name, value string) {
	if index := slices.IndexFunc(schema.Parameters, func(p record.Parameter) bool { return p.Name == name }); index >= 0 {
		schema.Parameters[index].Value = value
	} else {
		schema.Parameters = append(schema.Parameters, record.Parameter{Name: name, Value: value})
	}
}

// setMetadata keeps what connect.meta.data asks for.
func (m *AvroMapping) setMetadata(schema *record.Schema, name, value string) {
	if m.metadata && value != "" {
		setParameter(schema, name, value)
	}
}

func (m *AvroMapping) enumOf(s *avro.Schema) *record.Schema {
	schema := &record.Schema{Type: record.String}
	m.setMetadata(schema, avroNamespace+".enum.doc."+s.ShortName(), s.Doc)
	m.setMetadata(schema, avroNamespace+".enum.default."+s.ShortName(), s.DefaultSymbol)
	setParameter(schema, avroEnumParameter, s.Name)
	for _, symbol := range s.Symbols {
		schema.Parameters = append(schema.Parameters, record.Parameter{Name: avroEnumParameter + "." + symbol, Value: symbol})
	}
	return schema
}

func isMapEntry(s *avro.Schema) bool {
	return s.Type == avro.Record && (s.Name == avroMapEntryName || s.Properties["connect.internal.type"] == "MapEntry")
}

func (m *AvroMapping) mapOfEntries(s *avro.Schema) (*record.Schema, error) {
	entry, err := m.schemaOf(s)
	if err != nil {
		return nil, err
	}
	key, _ := entry.Lookup("key")
	value, _ := entry.Lookup("value")
	if len(entry.Fields) != 2 || key == nil || value == nil {
		return nil, record.Faultf(record.BadData, "", "is a list of map entries that have other fields than key and value")
	}
	return &record.Schema{Type: record.MapType, Key: key, Value: value}, nil
}

func (m *AvroMapping) structOf(s *avro.Schema) (*record.Schema, error) {
	schema := &record.Schema{Type: record.StructType}
	m.setMetadata(schema, avroNamespace+".record.doc", s.Doc)
	for _, field := range s.Fields {
		m.setMetadata(schema, avroNamespace+".field.doc."+field.Name, field.Doc)
		fieldSchema, err := m.schemaOf(field.Schema)
		if err != nil {
			return nil, record.Within(field.Name, err)
		}
		// AvroData drops the default of a nullable field, unless connect.default repeats it.
		if field.HasDefault && onlyBranch(field.Schema) == nil {
			withDefault := *fieldSchema
			withDefault.Parameters, fieldSchema = slices.Clone(withDefault.Parameters), &withDefault
			if field.Schema.Properties["connect.default"] == nil {
				m.setMetadata(fieldSchema, avroDefaultFlag, "true")
			}
			setDefault(fieldSchema, field.Schema, field.Default)
		}
		schema.Fields = append(schema.Fields, record.Field{Name: field.Name, Schema: fieldSchema})
	}
	return schema, nil
}

// setDefault ignores a default that does not fit, as AvroData does.
func setDefault(schema *record.Schema, s *avro.Schema, written any) {
	if value, err := s.Value(written); err == nil {
		schema.Default, _ = connectValue(schema, s, value)
	}
}

func (m *AvroMapping) unionOf(s *avro.Schema) (*record.Schema, error) {
	schema := &record.Schema{Type: record.StructType, Name: avroUnionName, Optional: s.NullBranch() >= 0}
	for _, branch := range s.Branches {
		if branch.Type == avro.Null {
			continue
		}
		name := branch.Label()
		if !m.enhanced {
			_, name = avro.SplitName(name)
		}
		if schema.Index(name) >= 0 {
			return nil, record.Faultf(record.BadData, "enhanced.avro.schema.support", "is a union of two types named %s", name)
		}
		member, err := m.schemaOf(branch)
		if err != nil {
			return nil, err
		}
		schema.Fields = append(schema.Fields, record.Field{Name: name, Schema: optionalCopy(member)})
	}
	return schema, nil
}

// annotate applies the connect.* properties, which carry what Avro cannot say.
func (m *AvroMapping) annotate(schema *record.Schema, s *avro.Schema) error {
	if version, has := s.Properties["connect.version"].(int64); has && version >= 0 {
		schema.Version = new(int32(version))
	}
	if parameters, _ := s.Properties["connect.parameters"].(map[string]any); m.metadata {
		schema.Doc, _ = s.Properties["connect.doc"].(string)
		for _, name := range slices.Sorted(maps.Keys(parameters)) {
			value, isText := parameters[name].(string)
			if !isText {
				return record.Faultf(record.BadData, "", "has connect.parameters that are not all text")
			}
			setParameter(schema, name, value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if strings.HasPrefix(name, "avro") {
			setParameter(schema, name, record.Text(s.Property(name)))
		}
	}
	name, _ := s.Properties["connect.name"].(string)
	if name != "" && schema.Name != "" && name != schema.Name {
		return record.Faultf(record.BadData, "", "has a connect.name that contradicts its logical type")
	}
	if name = cmp.Or(name, schema.Name, s.Name); !strings.HasPrefix(name, avroDefaultName) {
		schema.Name = name
	}
	if written := s.Property("connect.default"); written != nil {
		setDefault(schema, s, written)
	}
	return nil
}
