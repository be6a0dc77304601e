package record

import "unicode"

// TimeOfDay returns the milliseconds since midnight in UTC.
func (i Instant) TimeOfDay() Instant { return (i%Day + Day) % Day }

// ASCIIDigit is Character.digit: Java reads numbers in any script's digits, which come in runs of ten.
func ASCIIDigit(r rune) rune {
	if r > unicode.MaxASCII {
		for _, digits := range unicode.Nd.R16 {
			if rune(digits.Lo) <= r && r <= rune(digits.Hi) {
				return '0' + (r-rune(digits.Lo))%10
			}
		}
	}
	return r
}
