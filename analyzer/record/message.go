package record

// Message is a record as it lies on a topic.
type Message struct {
	Topic                        Topic
	Partition, Offset, Timestamp Number
	Key, Value                   Payload
	Headers                      []RawHeader
	// MoreHeaders and Assumptions are as in Record.
	MoreHeaders bool
	Assumptions []string
}

// RawHeader is a header on a topic.
type RawHeader struct {
	Name  string
	Value Payload
}

// Payload is a key or a value on a topic. A sample's is bytes. A probe's is a format and the data
// that was written in it. The zero value is null.
type Payload struct {
	Bytes []byte
	// Format is empty unless this is a probe's.
	Format Format
	Data   Data
}

// IsNull tells whether the topic holds null here.
func (p Payload) IsNull() bool { return p.Bytes == nil && p.Format == "" }

// Format is a way to write data on a topic.
type Format string

// The formats. Each reads well in a sentence.
const (
	UnknownFormat   Format = "an unknown format"
	InheritedFormat Format = "the worker's format"
	BareJSON        Format = "JSON without schemas"
	EnvelopedJSON   Format = "JSON with schemas"
	PlainText       Format = "plain text"
	RawBytes        Format = "raw bytes"
	Avro            Format = "Avro"
	JSONSchema      Format = "JSON Schema"
	Protobuf        Format = "Protobuf"
	TwoByteNumber   Format = "a 2-byte number"
	FourByteNumber  Format = "a 4-byte number"
	EightByteNumber Format = "an 8-byte number"
)
