package record

import (
	"bytes"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// AppendFloat is Double.toString for a size of 64 and Float.toString for 32, as on Java 17, which
// sometimes prints more digits than are needed.
func AppendFloat(dst []byte, number float64, size int) []byte {
	switch {
	case math.IsNaN(number):
		return append(dst, "NaN"...)
	case math.Signbit(number):
		return AppendFloat(append(dst, '-'), -number, size)
	case math.IsInf(number, 0):
		return append(dst, "Infinity"...)
	case number < 1e7 && number == math.Trunc(number):
		return append(strconv.AppendInt(dst, int64(number), 10), ".0"...)
	case 1e-3 <= number && number < 1e7:
		return strconv.AppendFloat(dst, number, 'f', -1, size)
	}
	significand, exponent := decompose(number, size).digits()
	digits := strconv.AppendUint(nil, significand, 10)
	dst = append(append(dst, digits[0], '.'), bytes.TrimRight(digits[1:], "0")...)
	if dst[len(dst)-1] == '.' {
		dst = append(dst, '0')
	}
	return strconv.AppendInt(append(dst, 'E'), int64(exponent+len(digits)-1), 10)
}

// binary is a positive number: odd times two to the power of low.
type binary struct {
	odd uint64
	low int
	// high is the power of its first bit, and precision the number of bits that its type keeps.
	high, precision int
}

func decompose(number float64, size int) binary {
	fraction, exponent := math.Frexp(number)
	whole := uint64(fraction * (1 << 53))
	zeros := bits.TrailingZeros64(whole)
	precision := min(53, exponent+1074)
	if size == 32 {
		precision = min(24, exponent+149)
	}
	return binary{whole >> zeros, exponent - 53 + zeros, exponent - 1, precision}
}

// digits returns what Java prints, as a whole number and a power of ten.
func (b binary) digits() (uint64, int) {
	if b.low < 0 || b.high > 62 {
		return b.generateDigits()
	}
	// A long is printed in full, less the digits below a quarter of its last bit.
	dropped := int(float64(max(0, b.high-b.precision-1)) * math.Log10(2))
	unit := uint64(math.Pow10(dropped))
	return (b.odd<<b.low + unit/2) / unit, dropped
}

// generateDigits is Steele and White's method: it divides until the rest is within the margin.
func (b binary) generateDigits() (digits uint64, exponent int) {
	mantissa := math.Ldexp(float64(b.odd), b.low-b.high)
	exponent = int(math.Floor(float64((mantissa-1.5)*0.289529654) + 0.176091259 + float64(float64(b.high)*0.301029995663981)))
	rest, unit, margin, width := b.scaled(exponent)
	ten, digit, sum := big.NewInt(10), new(big.Int), new(big.Int)
	limit := new(big.Int).Mul(unit, ten)
	for first := true; ; first, exponent = false, exponent-1 {
		digit.QuoRem(rest, unit, rest)
		digits = digits*10 + digit.Uint64()
		rest.Mul(rest, ten)
		overflow(margin.Mul(margin, ten), width)
		above := overflow(sum.Add(rest, margin), width).Cmp(limit)
		down, up := rest.Cmp(margin) < 0, above > 0 || above == 0 && width == 0
		if margin.Sign() <= 0 {
			down, up = true, true
		}
		if first || !down && !up {
			continue
		}
		if half := sum.Lsh(rest, 1).Cmp(limit); up && (!down || half > 0 || half == 0 && digits%2 == 1) {
			digits++
		}
		return digits, exponent
	}
}

// scaled returns the number, ten to a power and half the gap to the next number, over a common
// denominator. width is that of the integers in which Java then works, or 0 for unbounded ones.
func (b binary) scaled(exponent int) (number, unit, margin *big.Int, width int) {
	marginTwos := b.high - b.precision
	if b.odd == 1 {
		marginTwos--
	}
	common := min(b.low, exponent, marginTwos)
	numberFives, unitFives := powerOfFive(max(0, -exponent)), powerOfFive(max(0, exponent))
	number = new(big.Int).SetUint64(b.odd)
	number.Lsh(number.Mul(number, numberFives), uint(b.low-common))
	needed := bits.Len64(b.odd) + b.low - common
	if exponent < 0 {
		needed += numberFives.BitLen()
	}
	switch needed = max(needed, exponent-common+1+powerOfFive(max(0, exponent)+1).BitLen()); {
	case needed < 32:
		width = 32
	case needed < 64:
		width = 64
	}
	return number, unitFives.Lsh(unitFives, uint(exponent-common)), numberFives.Lsh(numberFives, uint(marginTwos-common)), width
}

func powerOfFive(exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(exponent)), nil)
}

// overflow wraps a number as an int or a long would.
func overflow(number *big.Int, width int) *big.Int {
	if width == 0 {
		return number
	}
	low := new(big.Int).And(number, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
	return number.SetInt64(int64(low<<(64-width)) >> (64 - width))
}
