package record

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"unicode/utf16"
)

// BucketsFor returns Map.Buckets for new HashMap<>(capacity). For new HashMap<>(other), the
// capacity is len(other.Entries)*4/3 + 1.
func BucketsFor(capacity int) int { return 1 << bits.Len(uint(max(capacity, 1)-1)) }

// Ordered returns the entries in the order in which Java iterates over them. The caller must not
// change them. Nine keys in one bucket make a tree there, whose order we do not follow.
func (m *Map) Ordered() []Entry {
	if m.Linked || len(m.Entries) < 2 {
		return m.Entries
	}
	return m.appendOrdered(make([]Entry, 0, len(m.Entries)))
}

func (m *Map) appendOrdered(dst []Entry) []Entry {
	if m.Linked {
		return append(dst, m.Entries...)
	}
	buckets := m.tableSize()
	places := make([]uint64, 0, 64)
	for i := range m.Entries {
		hash := HashCode(m.Entries[i].Key)
		places = append(places, uint64((hash^hash>>16)&uint32(buckets-1))<<32|uint64(i))
	}
	slices.Sort(places)
	for _, place := range places {
		dst = append(dst, m.Entries[uint32(place)])
	}
	return dst
}

func (m *Map) tableSize() int {
	buckets := cmp.Or(m.Buckets, 16)
	for len(m.Entries) > buckets*3/4 {
		buckets *= 2
	}
	return buckets
}

// HashCode is Object.hashCode. It is 0 for bytes and structs, whose hashes differ from run to run.
func HashCode(value any) (hash uint32) {
	switch value := value.(type) {
	case string:
		return hashText(value)
	case bool:
		if value {
			return 1231
		}
		return 1237
	case int8:
		return uint32(value)
	case int16:
		return uint32(value)
	case int32:
		return uint32(value)
	case int64:
		return uint32(value ^ value>>32)
	case Instant:
		return HashCode(int64(value))
	case float32:
		return math.Float32bits(value)
	case float64:
		return HashCode(int64(math.Float64bits(value)))
	case Decimal:
		return 31*hashInteger(value.Unscaled) + uint32(value.Scale)
	case []any:
		hash = 1
		for _, item := range value {
			hash = 31*hash + HashCode(item)
		}
	case *Map:
		for _, entry := range value.Entries {
			hash += HashCode(entry.Key) ^ HashCode(entry.Value)
		}
	}
	return hash
}

func hashText(text string) (hash uint32) {
	for _, r := range text {
		if r > math.MaxUint16 {
			var high rune
			high, r = utf16.EncodeRune(r)
			hash = 31*hash + uint32(high)
		}
		hash = 31*hash + uint32(r)
	}
	return hash
}

func hashInteger(number *big.Int) (hash uint32) {
	var word uint32
	for i, part := range number.FillBytes(make([]byte, (number.BitLen()+31)/32*4)) {
		if word = word<<8 | uint32(part); i%4 == 3 {
			hash = 31*hash + word
		}
	}
	return hash * uint32(number.Sign())
}
