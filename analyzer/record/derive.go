package record

import "unicode"

// TimeOfDay returns the milliseconds since midnight in UTC.
func (i Instant) TimeOfDay() Instant { return (i%Day + Day) % Day }

// Copy is new HashMap<>(m), with room for more entries.
func (m *Map) Copy(room int) *Map {
	copied := &Map{Entries: make([]Entry, 0, len(m.Entries)+room), Rest: m.Rest}
	if len(m.Entries) > 0 {
		copied.Buckets = BucketsFor(len(m.Entries)*4/3 + 1)
	}
	entries := m.Entries
	// Keys that share a bucket in a larger table shared one before, so they are in order already.
	if copied.Buckets < m.tableSize() {
		entries = m.Ordered()
	}
	copied.Entries = append(copied.Entries, entries...)
	return copied
}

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
