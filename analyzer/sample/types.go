package sample

import (
	"encoding/base64"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

const (
	millisPerDay = 24 * 60 * 60 * 1000
	maxScale     = 100
)

// schemaNamed returns the type that a CSV heading states, or nil.
func schemaNamed(name string) *record.Schema {
	name = strings.ToLower(name)
	for t := record.Int8; t <= record.Bytes; t++ {
		if name == t.String() {
			return record.Optional(t)
		}
	}
	var schema *record.Schema
	var scale uint8
	switch _, err := fmt.Sscanf(name, "decimal(%d)", &scale); {
	case err == nil && scale <= maxScale:
		schema = new(*record.DecimalSchema(int32(scale)))
	case name == "json":
		schema = &record.Schema{}
	case name == "date":
		schema = &record.Schema{Type: record.Int32, Name: record.DateName, Version: new(int32(1))}
	case name == "time":
		schema = &record.Schema{Type: record.Int32, Name: record.TimeName, Version: new(int32(1))}
	case name == "timestamp":
		schema = &record.Schema{Type: record.Int64, Name: record.TimestampName, Version: new(int32(1))}
	default:
		return nil
	}
	schema.Optional = true
	return schema
}

// fromText reads a primitive or logical value.
func fromText(text string, schema *record.Schema) (any, error) {
	value, valid, form := any(text), true, schema.Type.String()
	switch t := schema.Type; {
	case schema.Name == record.DecimalName:
		scale, _ := strconv.Atoi(schema.Parameter("scale"))
		value, valid = decimalOf(text, scale)
		form = fmt.Sprintf("a number with at most %d decimal places", scale)
	case schema.IsLogical():
		value, valid = instantOf(text, schema.Name)
		form = "written like " + exampleInstant(schema.Name)
	case t <= record.Int64:
		number, err := strconv.ParseInt(text, 10, 8<<(t-record.Int8))
		value, valid = record.Narrow(number, t), err == nil
	case t <= record.Float64:
		number, err := strconv.ParseFloat(text, 64)
		if value, valid = number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0); t == record.Float32 {
			value = float32(number)
		}
	case t == record.Boolean:
		truth, err := strconv.ParseBool(strings.ToLower(text))
		value, valid = truth, err == nil
	case t == record.Bytes:
		decoded, err := base64.StdEncoding.DecodeString(text)
		value, valid, form = decoded, err == nil, "base64"
	}
	if !valid {
		return nil, fmt.Errorf("%s is not %s", connect.Quote(text), form)
	}
	return value, nil
}

func decimalOf(text string, scale int) (record.Decimal, bool) {
	number, valid := record.ParseDecimal(text)
	shift := int64(scale) - int64(number.Scale)
	if !valid || max(shift, -shift) > 2*maxScale {
		return record.Decimal{}, false
	}
	factor := new(big.Int).Exp(big.NewInt(10), big.NewInt(max(shift, -shift)), nil)
	if shift >= 0 {
		return record.Decimal{Unscaled: factor.Mul(factor, number.Unscaled), Scale: int32(scale)}, true
	}
	unscaled, rest := new(big.Int).QuoRem(number.Unscaled, factor, new(big.Int))
	return record.Decimal{Unscaled: unscaled, Scale: int32(scale)}, rest.Sign() == 0
}

// instantOf takes ISO 8601 only, since 01/02/2024 is two different days, or the number that
// JsonConverter would write.
func instantOf(text, logical string) (record.Instant, bool) {
	if number, err := strconv.ParseInt(text, 10, 64); err == nil {
		if logical == record.DateName {
			number *= millisPerDay
		}
		return record.Instant(number), true
	}
	switch logical {
	case record.TimeName:
		text = "1970-01-01T" + text
	case record.DateName:
		text += "T00:00"
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if parsed, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
			return record.Instant(parsed.UnixMilli()), true
		}
	}
	return 0, false
}

func exampleInstant(logical string) string {
	switch logical {
	case record.DateName:
		return "2024-01-15"
	case record.TimeName:
		return "10:30:00"
	}
	return "2024-01-15T10:30:00Z"
}
