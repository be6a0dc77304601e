package record

import (
	"bytes"
	"math"
	"slices"
)

// Equal is Objects.deepEquals. An unknown equals nothing, not even itself.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case *Unknown:
		return false
	case float32:
		b, same := b.(float32)
		return same && Equal(float64(a), float64(b))
	case float64:
		b, same := b.(float64)
		return same && (math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b))
	case []byte:
		b, same := b.([]byte)
		return same && bytes.Equal(a, b)
	case Decimal:
		b, same := b.(Decimal)
		return same && a.Scale == b.Scale && a.Unscaled.Cmp(b.Unscaled) == 0
	case []any:
		b, same := b.([]any)
		return same && slices.EqualFunc(a, b, Equal)
	case *Struct:
		b, same := b.(*Struct)
		return same && !a.Schema.Rest.Open && a.Schema.Equal(b.Schema) && slices.EqualFunc(a.Values, b.Values, Equal)
	case *Map:
		b, same := b.(*Map)
		return same && a.equal(b)
	}
	return a == b
}

func (m *Map) equal(other *Map) bool {
	return !m.Rest.Open && !other.Rest.Open && len(m.Entries) == len(other.Entries) &&
		!slices.ContainsFunc(m.Entries, func(entry Entry) bool {
			index := other.indexOf(entry.Key)
			return index < 0 || !Equal(entry.Value, other.Entries[index].Value)
		})
}

// Equal is ConnectSchema.equals. Either may be nil. Open schemas are equal if they say the same.
func (s *Schema) Equal(other *Schema) bool {
	if s == other || s == nil || other == nil {
		return s == other
	}
	return s.Type == other.Type && s.Optional == other.Optional && s.Name == other.Name && s.Doc == other.Doc &&
		(s.Version == other.Version || s.Version != nil && other.Version != nil && *s.Version == *other.Version) &&
		Equal(s.Default, other.Default) && s.Key.Equal(other.Key) && s.Value.Equal(other.Value) &&
		s.Rest.Open == other.Rest.Open && sameSet(s.Parameters, other.Parameters) &&
		slices.EqualFunc(s.Fields, other.Fields, func(a, b Field) bool { return a.Name == b.Name && a.Schema.Equal(b.Schema) })
}

func sameSet(a, b []Parameter) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(p Parameter) bool { return !slices.Contains(b, p) })
}
