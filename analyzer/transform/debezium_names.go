package transform

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// nameAdjustment is a mode of SchemaNameAdjuster, which makes names legal in Avro.
type nameAdjustment string

const (
	noAdjustment      nameAdjustment = "none"
	avroAdjustment    nameAdjustment = "avro"
	unicodeAdjustment nameAdjustment = "avro_unicode"
)

func (o *options) nameAdjustment(key string) nameAdjustment {
	if value := o.value(key); value.Setting != nil {
		if !value.Is(string(noAdjustment), string(avroAdjustment), string(unicodeAdjustment)) {
			o.refuse(key, "use one of none, avro, avro_unicode", "%q cannot be %s", key, value.Setting.Quoted())
		}
		return nameAdjustment(strings.ToLower(value.Text))
	}
	return noAdjustment
}

func (a nameAdjustment) schemaName(name string) string { return a.adjust(name, true) }
func (a nameAdjustment) fieldName(name string) string  { return a.adjust(name, false) }

func (a nameAdjustment) adjust(name string, dotted bool) string {
	if a == noAdjustment {
		return name
	}
	var adjusted strings.Builder
	for i, unit := range utf16.Encode([]rune(name)) {
		c := rune(unit)
		letter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' && a == avroAdjustment
		switch {
		case letter || i > 0 && ('0' <= c && c <= '9' || c == '.' && dotted):
			adjusted.WriteRune(c)
		case a == avroAdjustment && i == 0 && unicode.IsDigit(c):
			adjusted.WriteString("_" + string(c))
		case a == avroAdjustment:
			adjusted.WriteByte('_')
		case c <= 0xff:
			fmt.Fprintf(&adjusted, "_u00%x", c)
		default:
			fmt.Fprintf(&adjusted, "_u%x", c)
		}
	}
	return adjusted.String()
}
