package endpoint

import (
	"fmt"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// primaryKeyNames are the keys with which a JDBC sink chooses its primary key. The vendors differ only in these.
type primaryKeyNames struct{ mode, fields string }

// primaryKey is a JDBC sink's choice of primary key.
type primaryKey struct {
	names        primaryKeyNames
	mode, fields connect.Value
}

func (n primaryKeyNames) read(c *connect.Component) primaryKey {
	return primaryKey{n, c.Get(n.mode), c.Get(n.fields)}
}

func (n primaryKeyNames) check(c settingsCheck, outcome string) {
	switch {
	case !c.Get(n.mode).Is("none"):
	case c.Get("insert.mode").Is("upsert"):
		c.clash("insert.mode", n.mode, outcome, "an upsert needs a key, so set "+n.mode+" to record_key or record_value")
	case !c.Get(n.fields).Is("none"):
		c.ignored(n.fields, n.mode, "set "+n.mode+" to record_key or record_value")
	}
}

// judgeKey follows FieldsMetadata.extract.
func (k *primaryKey) judgeKey(r *record.Record) Verdict {
	if k.mode.Is("record_value") {
		return refuseMissing(r.Value, "value", k.names.fields, knownItems(k.fields)...)
	}
	if verdict := k.judgeKeyShape(r.Key); verdict.Fault != nil || !k.mode.Is("record_key") {
		return verdict
	}
	if dataType(r.Key).IsPrimitive() && !k.fields.Unknown && len(k.fields.Items()) > 1 {
		return refuse(record.NoFields, k.names.fields, fmt.Sprintf("the key is %s, but %s names several columns", typeInWords(r.Key), k.names.fields),
			"name one, or read the key with a converter that gives a struct")
	}
	return refuseMissing(r.Key, "key", k.names.fields, knownItems(k.fields)...)
}

// judgeKeyShape refuses a record key that cannot be a primary key.
func (k *primaryKey) judgeKeyShape(key record.Data) Verdict {
	kind, mode := dataType(key), k.names.mode
	switch {
	case !k.mode.Is("record_key"):
	case key.Value == nil:
		return refuse(record.NullData, mode, "the key is null, and "+mode+` is "record_key"`, "make a key with ValueToKey, or use record_value")
	case key.Schema == nil:
		return refuse(record.NoSchema, mode, "the key has no schema, and "+mode+` is "record_key"`, schemaFix)
	case kind == record.MapType || kind == record.ArrayType:
		return refuse(record.BadData, mode, "the key is "+typeInWords(key)+", which cannot be a primary key", "use a struct or a single value")
	case kind.IsPrimitive() && k.fields.Empty():
		return refuse(record.NoFields, mode, "the key is "+typeInWords(key)+", and nothing names its column", "name it in "+k.names.fields)
	}
	return Verdict{}
}
