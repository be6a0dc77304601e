package transform

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// The exceptions, other than DataException, that transforms throw.
const (
	configException          = "org.apache.kafka.common.config.ConfigException"
	connectException         = "org.apache.kafka.connect.errors.ConnectException"
	schemaBuilderException   = "org.apache.kafka.connect.errors.SchemaBuilderException"
	classCastException       = "java.lang.ClassCastException"
	illegalArgumentException = "java.lang.IllegalArgumentException"
	nullPointerException     = "java.lang.NullPointerException"
)

func thrownAs(exception string, fault *record.Fault) *record.Fault {
	fault.Exception = exception
	return fault
}

func withFix(fault *record.Fault, fix string) *record.Fault {
	fault.Fix = fix
	return fault
}

// splitAsJava is String.split with a literal, which drops trailing empty parts.
func splitAsJava(text, separator string) []string {
	parts := strings.Split(text, separator)
	for text != "" && len(parts) > 0 && parts[len(parts)-1] == "" {
		parts = parts[:len(parts)-1]
	}
	return parts
}

// entryName is the cast of a schemaless map's key to a String.
func entryName(entry *record.Entry) (string, error) {
	name, isString := entry.Key.(string)
	if _, unknown := entry.Key.(*record.Unknown); unknown || entry.Key == nil {
		return "", fmt.Errorf("the name of a map's entry is %w", record.ErrUnknown)
	}
	if !isString {
		return "", thrownAs(classCastException, record.Faultf(record.BadData, "", "a map has a key that is no string"))
	}
	return name, nil
}

// convertNumber is Number.byteValue and its kin, for any of the six number types.
func convertNumber(number any, target record.Type) any {
	switch number := number.(type) {
	case float32:
		return convertNumber(float64(number), target)
	case float64:
		return convertFloat(number, target)
	case record.Decimal:
		if target == record.Float32 {
			return float32(number.Float(32))
		}
		if target == record.Float64 {
			return number.Float(64)
		}
		return record.Narrow(lowBits(number), target)
	}
	switch whole, _ := record.Integer(number); target {
	case record.Float32:
		return float32(whole)
	case record.Float64:
		return float64(whole)
	default:
		return record.Narrow(whole, target)
	}
}

// convertFloat saturates at an int's or a long's bounds, and only then wraps to a byte or a short.
func convertFloat(number float64, target record.Type) any {
	switch {
	case target == record.Float64:
		return number
	case target == record.Float32:
		return float32(number)
	case math.IsNaN(number):
		return record.Narrow(0, target)
	case target != record.Int64:
		return record.Narrow(int64(max(math.MinInt32, min(number, math.MaxInt32))), target)
	case number >= math.MaxInt64:
		return int64(math.MaxInt64)
	}
	return int64(max(number, math.MinInt64))
}

// lowBits is BigDecimal.longValue.
func lowBits(number record.Decimal) int64 {
	scale := int64(number.Scale)
	if scale <= -64 || scale > int64(number.Unscaled.BitLen()) {
		return 0
	}
	whole := new(big.Int).Exp(big.NewInt(10), big.NewInt(max(scale, -scale)), nil)
	if scale < 0 {
		whole.Mul(number.Unscaled, whole)
	} else {
		whole.Quo(number.Unscaled, whole)
	}
	return int64(whole.And(whole, new(big.Int).SetUint64(math.MaxUint64)).Uint64())
}

var javaFloat = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[+-]?(NaN|Infinity|((\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|0[xX]([[:xdigit:]]+\.?[[:xdigit:]]*|\.[[:xdigit:]]+)[pP][+-]?\d+)[fFdD]?)$`)
})

// parseNumber is Byte.parseByte and its kin.
func parseNumber(text string, target record.Type) (any, bool) {
	bits := [...]int{record.Int8: 8, record.Int16: 16, record.Int32: 32, record.Int64: 64, record.Float32: 32, record.Float64: 64}[target]
	if target <= record.Int64 {
		whole, err := strconv.ParseInt(strings.Map(record.ASCIIDigit, text), 10, bits)
		return record.Narrow(whole, target), err == nil
	}
	if text = connect.Trim(text); !javaFloat().MatchString(text) {
		return nil, false
	}
	if strings.HasSuffix(text, "NaN") {
		return convertFloat(math.NaN(), target), true
	}
	number, _ := strconv.ParseFloat(strings.TrimRight(text, "fFdD"), bits) // Java too overflows to infinity.
	return convertFloat(number, target), true
}
