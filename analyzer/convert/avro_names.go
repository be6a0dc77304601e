package convert

import (
	"net/url"
	"strings"
	"unicode"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/record"
)

// isAvroName is Java's NameValidator.UTF_VALIDATOR, which tests each UTF-16 unit.
func isAvroName(name string) bool {
	for i, r := range name {
		if r > 0xffff || r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return name != ""
}

// checkAvroNames finds a field or a struct that certainly exists, and whose name Avro refuses.
func checkAvroNames(schema *record.Schema) error {
	if schema == nil {
		return nil
	}
	if _, name := avro.SplitName(schema.Name); schema.Type == record.StructType && name != "" && !isAvroName(name) {
		return illegalAvroName("has a schema whose name")
	}
	for _, field := range schema.Fields {
		err := checkAvroNames(field.Schema)
		if !isAvroName(field.Name) && schema.Name != avroUnionName {
			err = illegalAvroName("has a name that")
		}
		if err != nil && !field.Maybe {
			return record.Within(field.Name, err)
		}
	}
	if err := checkAvroNames(schema.Key); err != nil {
		return record.Within("[]", err)
	}
	return record.Within("[]", checkAvroNames(schema.Value))
}

func illegalAvroName(subject string) error {
	fault := record.Faultf(record.BadData, "scrub.invalid.names", "%s Avro refuses: only letters, digits and underscores are legal, with no digit first", subject)
	fault.Fix = "rename it, or set the converter's scrub.invalid.names to true"
	fault.Exception = "org.apache.avro.SchemaParseException"
	return fault
}

// scrubbed is AvroData.scrubName: URL encoding, with an underscore for what is still illegal.
func (o avroOptions) scrubbed(name string) string {
	if !o.scrub || name == "" {
		return name
	}
	// Java's URLEncoder and Go's differ on these two.
	name = strings.NewReplacer("%2A", "*", "~", "%7E").Replace(url.QueryEscape(name))
	if unicode.IsDigit(rune(name[0])) {
		name = "x" + name
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, name)
}
