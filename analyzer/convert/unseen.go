package convert

import "github.com/connectlint/connectlint/analyzer/record"

// Unseen returns a probe's data of a schema. It is not null, and its content is unknown.
func Unseen(schema *record.Schema) record.Data {
	required := *schema
	required.Optional = false
	return record.Data{Schema: &required, Value: unseenValue(&required)}
}
