package convert

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/record"
)

// anythingSchema is how AvroData writes schemaless data: a record with an optional field for each type.
const anythingSchema = `{"type":"record","name":"Anything","namespace":"io.confluent.connect.avro","fields":[
{"name":"boolean","type":["null","boolean"],"default":null},
{"name":"bytes","type":["null","bytes"],"default":null},
{"name":"double","type":["null","double"],"default":null},
{"name":"float","type":["null","float"],"default":null},
{"name":"int","type":["null","int"],"default":null},
{"name":"long","type":["null","long"],"default":null},
{"name":"string","type":["null","string"],"default":null},
{"name":"array","type":["null",{"type":"array","items":"Anything"}],"default":null},
{"name":"map","type":["null",{"type":"array","items":{"type":"record","name":"MapEntry","fields":[
{"name":"key","type":"Anything"},{"name":"value","type":"Anything"}]}}],"default":null}]}`

var anythingFields = [...]record.Type{
	record.Boolean, record.Bytes, record.Float64, record.Float32, record.Int32, record.Int64, record.String, record.ArrayType, record.MapType,
}

func fromAnything(value any) any {
	fields, _ := value.([]any)
	index := slices.IndexFunc(fields, func(field any) bool {
		chosen, _ := field.(avro.Chosen)
		return chosen.Value != nil
	})
	if index < 0 {
		return nil
	}
	chosen, _ := fields[index].(avro.Chosen)
	items, isList := chosen.Value.([]any)
	switch {
	case !isList:
		return chosen.Value
	case index == len(anythingFields)-1:
		object := &record.Map{Buckets: record.BucketsFor(len(items))}
		for _, item := range items {
			if pair, _ := item.([]any); len(pair) == 2 {
				object.Set(fromAnything(pair[0]), fromAnything(pair[1]))
			}
		}
		return object
	}
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = fromAnything(item)
	}
	return list
}

func (o avroOptions) appendAnything(out []byte, value any) (_ []byte, err error) {
	kind := record.TypeOf(value)
	if value != nil && (kind == record.UnknownType || kind == record.Bytes || kind == record.StructType) {
		return nil, record.Faultf(record.NoSchema, "", "is %s, which AvroConverter cannot write without a schema", record.KindOf(value))
	}
	if kind == record.Int8 || kind == record.Int16 {
		kind = record.Int32
	}
	for _, field := range anythingFields {
		if out = avro.AppendLong(out, branchIf(field == kind)); field == kind {
			if out, err = o.appendContent(out, &record.Schema{Type: kind}, value); err != nil {
				return nil, err
			}
		}
	}
	return out, nil
}

func branchIf(second bool) int {
	if second {
		return 1
	}
	return 0
}
