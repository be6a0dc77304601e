package avro

import (
	"encoding/binary"
	"math"

	"github.com/connectlint/connectlint/analyzer/record"
)

// input is Java's BinaryDecoder over the bytes that remain.
type input []byte

func corrupt(format string, args ...any) *record.Fault {
	fault := record.Faultf(record.BadData, "", format, args...)
	fault.Fix = "the record is corrupt, or was written with another schema"
	return fault
}

func cutShort() error { return corrupt("runs past the end of the Avro data") }

func (in *input) take(count int64) ([]byte, error) {
	switch {
	case count < 0:
		return nil, corrupt("has a negative length")
	case count > int64(len(*in)):
		return nil, cutShort()
	}
	taken := (*in)[:count:count]
	*in = (*in)[count:]
	return taken, nil
}

// varint drops the bits that overflow, as Java does and encoding/binary does not.
func (in *input) varint(maxBytes int) (uint64, error) {
	var bits uint64
	for i, b := range *in {
		bits |= uint64(b&0x7f) << (7 * i)
		if b < 0x80 {
			*in = (*in)[i+1:]
			return bits, nil
		}
		if i+1 == maxBytes {
			return 0, corrupt("holds a number of more than %d bytes", maxBytes)
		}
	}
	return 0, cutShort()
}

func (in *input) int() (int32, error) {
	bits, err := in.varint(binary.MaxVarintLen32)
	return int32(uint32(bits)>>1) ^ -int32(bits&1), err
}

func (in *input) long() (int64, error) {
	bits, err := in.varint(binary.MaxVarintLen64)
	return int64(bits>>1) ^ -int64(bits&1), err
}

func (in *input) bytes() ([]byte, error) {
	length, err := in.long()
	if err != nil {
		return nil, err
	}
	return in.take(length)
}

// choice reads the position of a union's branch or an enum's symbol.
func (in *input) choice(count int, what string) (int, error) {
	index, err := in.int()
	if err == nil && (index < 0 || int(index) >= count) {
		return 0, corrupt("picks none of its %d %s", count, what)
	}
	return int(index), err
}

// blockCount reads how many items the next block of an array or a map holds.
func (in *input) blockCount() (int64, error) {
	count, err := in.long()
	if count < 0 && err == nil {
		var size int64
		if size, err = in.long(); size < 0 {
			return 0, corrupt("has a negative length")
		}
		count = -count
	}
	if count < 0 || count > math.MaxInt32 {
		return 0, corrupt("claims more items than a list can hold")
	}
	return count, err
}

// scalar reads any type that holds no other, but an enum. A string comes as its bytes.
func (in *input) scalar(s *Schema) (any, error) {
	switch s.Type {
	case Null:
		return nil, nil
	case Int:
		return in.int()
	case Long:
		return in.long()
	case Fixed:
		return in.take(int64(s.Size))
	case Boolean:
		return sized(in, 1, func(b []byte) any { return b[0] == 1 })
	case Float:
		return sized(in, 4, func(b []byte) any { return math.Float32frombits(binary.LittleEndian.Uint32(b)) })
	case Double:
		return sized(in, 8, func(b []byte) any { return math.Float64frombits(binary.LittleEndian.Uint64(b)) })
	}
	return in.bytes()
}

func sized(in *input, size int64, value func([]byte) any) (any, error) {
	taken, err := in.take(size)
	if err != nil {
		return nil, err
	}
	return value(taken), nil
}

// AppendLong writes an int, a long, a count or the position of a branch.
func AppendLong[N int | int8 | int16 | int32 | int64](out []byte, number N) []byte {
	return binary.AppendVarint(out, int64(number))
}

// AppendFloat writes a float.
func AppendFloat(out []byte, number float32) []byte {
	return binary.LittleEndian.AppendUint32(out, math.Float32bits(number))
}

// AppendDouble writes a double.
func AppendDouble(out []byte, number float64) []byte {
	return binary.LittleEndian.AppendUint64(out, math.Float64bits(number))
}

// AppendBoolean writes a boolean.
func AppendBoolean(out []byte, truth bool) []byte {
	if truth {
		return append(out, 1)
	}
	return append(out, 0)
}

// AppendBytes writes bytes or a string.
func AppendBytes[T string | []byte](out []byte, content T) []byte {
	return append(AppendLong(out, len(content)), content...)
}

// AppendItems writes an array or a map as one block.
func AppendItems[T any](out []byte, items []T, appendItem func([]byte, T) ([]byte, error)) (_ []byte, err error) {
	if len(items) > 0 {
		out = AppendLong(out, len(items))
	}
	for i, item := range items {
		if out, err = appendItem(out, item); err != nil {
			return nil, record.WithinItem(i, err)
		}
	}
	return append(out, 0), nil
}
