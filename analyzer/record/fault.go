package record

import (
	"errors"
	"fmt"
)

// ErrUnknown means that we cannot tell what a plugin does, with this config or with this record.
// Wrap it to say why.
var ErrUnknown = errors.New("unknown")

// Fault is an exception that a plugin certainly throws, or something that it silently skips.
type Fault struct {
	Cause Cause
	// Key is the plugin's own key that is most to blame, such as "fields". It may be empty.
	Key string
	// Field is the path of the field concerned. It may be empty.
	Field string
	// Message says in our words what went wrong. It never quotes the record's data, because a
	// comment may show it; Detail may.
	Message string
	Detail  string
	// Fix says what to do, where the plugin knows better than its cause does.
	Fix string
	// Exception is the Java class that a dead letter's headers name, if it is not DataException.
	Exception string
}

func (f *Fault) Error() string {
	text := f.Message
	if f.Detail != "" {
		text += ": " + f.Detail
	}
	if f.Fix != "" {
		text += "; " + f.Fix
	}
	return text
}

// Cause is the kind of a fault. The linter words its findings by it.
type Cause uint8

// The causes of a fault.
const (
	// BadData is any other fault in a record.
	BadData Cause = iota
	// BadConfig is thrown by configure(), or on every record whatever it holds.
	BadConfig
	// NullData means that the key or the value is null.
	NullData
	// NoFields means that the data is no struct or map, such as a string or bytes.
	NoFields
	// NoSchema means that the data is schemaless.
	NoSchema
	// MissingField means that Field is certainly absent.
	MissingField
	// NotEnvelope means that a Debezium transform got something other than a change event.
	NotEnvelope
	// NoTimestamp means that the record has no timestamp.
	NoTimestamp
	// NoMatch means that a router's pattern does not match the topic.
	NoMatch
	// WrongFormat means that the bytes on the topic are not what the converter reads.
	WrongFormat
	// IllegalTopic means that Kafka refuses the topic's name.
	IllegalTopic
)

// Faultf makes a fault.
func Faultf(cause Cause, key, format string, args ...any) *Fault {
	return &Fault{Cause: cause, Key: key, Message: fmt.Sprintf(format, args...)}
}

// At names the field concerned.
func (f *Fault) At(field string) *Fault {
	f.Field = field
	return f
}

// Notes collects what a plugin silently passes over or tolerates. A nil Notes keeps nothing.
type Notes struct {
	// Skipped is what was configured and had no effect, such as a mask for a missing field.
	Skipped []*Fault
	// Tolerated is a malformed record that the plugin's own tolerance lets through.
	Tolerated *Fault
}

// Skip notes something that had no effect on this record.
func (n *Notes) Skip(cause Cause, key, field string) {
	if n != nil {
		n.Skipped = append(n.Skipped, &Fault{Cause: cause, Key: key, Field: field})
	}
}

// Tolerate notes a fault that did not stop the record.
func (n *Notes) Tolerate(fault *Fault) {
	if n != nil {
		n.Tolerated = fault
	}
}
