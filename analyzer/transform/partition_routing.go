package transform

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

const partitionFieldsKey = "partition.payload.fields"

// partitionRouting is PartitionRouting.
type partitionRouting struct {
	fields     []string
	paths      [][]string
	partitions uint32
	murmur     bool
	// skipsNullStructs is not made where a path through a null struct throws.
	skipsNullStructs change
}

func newPartitionRouting(o *options) Transform {
	count, _ := o.value("partition.topic.num").Int()
	p := &partitionRouting{
		fields: o.rawList(partitionFieldsKey), partitions: uint32(count),
		murmur: o.value("partition.hash.function").Is("murmur"), skipsNullStructs: o.since(debezium, "3.7"),
	}
	if count < 1 {
		o.refuse("partition.topic.num", "use the topic's number of partitions", `"partition.topic.num" is not positive`)
	}
	for _, field := range p.fields {
		path := splitAsJava(field, ".")
		if field == "" {
			o.refuse(partitionFieldsKey, "remove the stray comma", "%q has an empty item", partitionFieldsKey)
		} else if len(path) == 0 {
			o.giveUp("the effect of a path of dots")
		}
		for i := range path {
			path[i] = connect.Trim(path[i])
		}
		p.paths = append(p.paths, path)
	}
	return p.apply
}

func (p *partitionRouting) apply(r *record.Record, notes *record.Notes) (bool, error) {
	if r.Value.Value == nil {
		return true, nil
	}
	event, presence, err := changeEvent(r, notes)
	if presence == record.Possible {
		r.Partition = record.Number{Presence: record.Possible, Unknown: true}
	}
	if event == nil {
		return err == nil, err
	}
	if r.InSink {
		fault := record.Faultf(record.BadConfig, "type", "it takes every change event for a source's record")
		fault.Fix, fault.Exception = "move it to the source connector", debeziumException
		return false, fault
	}
	op, _ := event.Lookup("op")
	if op.Value == "t" || op.Value == "m" {
		return true, nil
	}
	values := make([]any, 0, len(p.paths))
	for i := range p.paths {
		value, err := p.follow(r, event, i, notes)
		if err != nil {
			return false, err
		}
		if value != nil {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return true, nil
	}
	return true, p.assign(r, values)
}

// follow returns nil for a path that leads nowhere.
func (p *partitionRouting) follow(r *record.Record, event *record.Struct, item int, notes *record.Notes) (any, error) {
	var value any = event
	for i, name := range p.paths[item] {
		if name == "change" && i < len(p.paths[item])-1 {
			op, presence := event.Lookup("op")
			switch {
			case presence == record.Absent:
				return nil, nil
			case isUnknown(op.Value):
				return op.Value, nil
			case op.Value == "d":
				name = "before"
			default:
				name = "after"
			}
		}
		parent, isStruct := value.(*record.Struct)
		switch kind := record.TypeOf(value); {
		case value == nil && p.skipsNullStructs.holds(r):
			return nil, nil
		case value == nil:
			return nil, record.Faultf(record.NullData, partitionFieldsKey, "%s leads through a null", connect.Quote(p.fields[item])).At(p.fields[item])
		case isUnknown(value) && (kind == record.StructType || kind == record.UnknownType):
			return &record.Unknown{}, nil
		case isStruct:
			data, err := columnOf(parent, name, "")
			if err == nil && (i == len(p.paths[item])-1 || data.Schema.Type == record.StructType || data.Schema.Type == record.UnknownType) {
				value = data.Value
				continue
			}
		}
		notes.Skip(record.MissingField, partitionFieldsKey, p.fields[item])
		return nil, nil
	}
	return value, nil
}

func (p *partitionRouting) assign(r *record.Record, values []any) error {
	if slices.ContainsFunc(values, record.HasUnknown) {
		r.Partition = record.Number{Presence: record.Possible, Unknown: true}
		return nil
	}
	var sum uint32
	for _, value := range values {
		bytes, isBytes := value.([]byte)
		text, isText := value.(string)
		switch kind := record.TypeOf(value); {
		case p.murmur && (isBytes || isText):
			sum += debeziumMurmur(append([]byte(text), bytes...))
		case isBytes || kind >= record.ArrayType:
			return cannotTell("the hash of bytes, a list or a struct, which may differ from run to run,")
		case p.murmur:
			sum += debeziumMurmur(binary.LittleEndian.AppendUint32(nil, record.HashCode(value)))
		default:
			sum += record.HashCode(value)
		}
	}
	r.Partition = record.Known(int64(sum & math.MaxInt32 % math.MaxInt32 % p.partitions))
	return nil
}

// debeziumMurmur is Infinispan's draft of MurmurHash3, which no library has: its constants differ
// from the final one's, and it sign-extends the last bytes.
func debeziumMurmur(data []byte) uint32 {
	const seed = 9001
	h1, h2 := uint64(0x9368e53c2f6af274^seed), uint64(0x586dcd208f7cd3fd^seed)
	c1, c2 := uint64(0x87c37b91114253d5), uint64(0x4cf5ad432745937f)
	for block := range slices.Chunk(data, 16) {
		var k [2]uint64
		for i, b := range block {
			if len(block) == 16 {
				k[i/8] ^= uint64(b) << (i % 8 * 8)
			} else {
				k[i/8] ^= uint64(int8(b)) << (i % 8 * 8)
			}
		}
		h1 = (h1 ^ bits.RotateLeft64(k[0]*c1, 23)*c2) + h2
		h2 = (bits.RotateLeft64(h2, 41) ^ bits.RotateLeft64(k[1]*c2, 23)*c1) + h1
		h1, h2 = h1*3+0x52dce729, h2*3+0x38495ab5
		c1, c2 = c1*5+0x7b7d159c, c2*5+0x6bce6396
	}
	avalanche := func(k uint64) uint64 {
		k = (k ^ k>>33) * 0xff51afd7ed558ccd
		k = (k ^ k>>33) * 0xc4ceb9fe1a85ec53
		return k ^ k>>33
	}
	h2 ^= uint64(len(data))
	return uint32((avalanche(h1+h2) + avalanche(h1+2*h2)) >> 32)
}
