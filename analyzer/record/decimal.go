package record

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Decimal is a java.math.BigDecimal.
type Decimal struct {
	Unscaled *big.Int
	Scale    int32
}

// DecimalSchema is Decimal.schema.
func DecimalSchema(scale int32) *Schema {
	return &Schema{Type: Bytes, Name: DecimalName, Version: &firstVersion, Parameters: []Parameter{{"scale", strconv.Itoa(int(scale))}}}
}

// ParseDecimal is new BigDecimal(text).
func ParseDecimal(text string) (Decimal, bool) {
	text = strings.Map(ASCIIDigit, text)
	var exponent int64
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		var err error
		if exponent, err = strconv.ParseInt(text[at+1:], 10, 32); err != nil {
			return Decimal{}, false
		}
		text = text[:at]
	}
	whole, fraction, _ := strings.Cut(text, ".")
	scale := int64(len(fraction)) - exponent
	unscaled, isNumber := new(big.Int).SetString(whole+fraction, 10)
	if !isNumber || strings.ContainsAny(fraction, "+-") || scale > math.MaxInt32 {
		return Decimal{}, false
	}
	return Decimal{unscaled, int32(scale)}, true
}

// DecimalOf reads an unscaled value in big-endian two's complement.
func DecimalOf(unscaled []byte, scale int32) Decimal {
	number := new(big.Int).SetBytes(unscaled)
	if len(unscaled) > 0 && unscaled[0] >= 0x80 {
		number.Sub(number, new(big.Int).Lsh(big.NewInt(1), uint(8*len(unscaled))))
	}
	return Decimal{number, scale}
}

// Bytes returns the unscaled value as BigInteger.toByteArray does.
func (d Decimal) Bytes() []byte {
	if d.Unscaled.Sign() >= 0 {
		return d.Unscaled.FillBytes(make([]byte, d.Unscaled.BitLen()/8+1))
	}
	bytes := Decimal{Unscaled: new(big.Int).Not(d.Unscaled)}.Bytes()
	for i := range bytes {
		bytes[i] = ^bytes[i]
	}
	return bytes
}

// Float returns the nearest number of 32 or 64 bits, which may be infinite.
func (d Decimal) Float(bits int) float64 {
	number, _ := strconv.ParseFloat(d.Unscaled.String()+"e"+strconv.FormatInt(-int64(d.Scale), 10), bits) // The only error is infinity.
	return number
}

// String is BigDecimal.toString.
func (d Decimal) String() string {
	digits, negative := strings.CutPrefix(d.Unscaled.String(), "-")
	point := int64(len(digits)) - int64(d.Scale)
	switch {
	case d.Scale == 0:
	case d.Scale > 0 && point > 0:
		digits = digits[:point] + "." + digits[point:]
	case d.Scale > 0 && point > -6:
		digits = "0." + strings.Repeat("0", int(-point)) + digits
	default:
		digits = strings.TrimSuffix(digits[:1]+"."+digits[1:], ".") + "E"
		if point > 0 {
			digits += "+"
		}
		digits += strconv.FormatInt(point-1, 10)
	}
	if negative {
		return "-" + digits
	}
	return digits
}

// wholeNumber returns the value if it is one that a long holds.
func (d Decimal) wholeNumber() (int64, bool) {
	const longDigits = 19
	if d.Unscaled.Sign() == 0 {
		return 0, true
	}
	digits := d.Unscaled.String()
	switch {
	case d.Scale < -longDigits, int(d.Scale) > len(digits)-len(strings.TrimRight(digits, "0")):
		return 0, false
	case d.Scale < 0:
		digits += strings.Repeat("0", int(-d.Scale))
	default:
		digits = digits[:len(digits)-int(d.Scale)]
	}
	number, err := strconv.ParseInt(digits, 10, 64)
	return number, err == nil
}
