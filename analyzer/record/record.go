package record

import "slices"

// Record is a ConnectRecord.
type Record struct {
	Topic                        Topic
	Partition, Offset, Timestamp Number
	Key, Value                   Data
	Headers                      []Header
	// MoreHeaders tells that there may be headers that we cannot see.
	MoreHeaders bool
	// InSink tells a SinkRecord from a SourceRecord.
	InSink bool
	// Assumptions are what a probe's state rests on, such as "Debezium is 3.2 or later". Whatever
	// then goes wrong with it is a warning at most.
	Assumptions []string
	// Arena is where transforms make this record's maps and structs. It may be nil.
	Arena *Arena
}

// Assume notes that the record is as it is only if something likely holds.
func (r *Record) Assume(assumption string) {
	if !slices.Contains(r.Assumptions, assumption) {
		r.Assumptions = append(slices.Clip(r.Assumptions), assumption)
	}
}

// Header is one of a record's headers.
type Header struct {
	Name string
	Data
}

// Number is a partition, an offset or a timestamp. The zero value is null.
type Number struct {
	Value int64
	// Presence is Possible when even that is unknown.
	Presence Presence
	// Unknown tells that the value is, as a probe's timestamp is.
	Unknown bool
}

// Known returns a number that is present.
func Known(value int64) Number { return Number{Value: value, Presence: Present} }

// Topic is a record's topic, as far as it is known.
type Topic struct {
	// Name is exact, or a Java regular expression that the name matches, or empty if unknown.
	Name string
	Kind TopicKind
}

// TopicKind tells how well a topic is known.
type TopicKind uint8

// The kinds of topic.
const (
	ExactTopic TopicKind = iota
	PatternTopic
	UnknownTopic
)

// Exact returns a topic whose name is known.
func Exact(name string) Topic { return Topic{Name: name} }
