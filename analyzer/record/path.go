package record

import (
	"errors"
	"strconv"
	"strings"
)

// Within puts a field's name before the path of a fault from inside that field. Other errors pass.
func Within(name string, err error) error {
	if fault, threw := errors.AsType[*Fault](err); threw {
		if fault.Field != "" && !strings.HasPrefix(fault.Field, "[") {
			name += "."
		}
		fault.Field = name + fault.Field
	}
	return err
}

// WithinItem is Within for a position in a list or a map. A map's keys are data, so none is named.
func WithinItem(position int, err error) error {
	return Within("["+strconv.Itoa(position)+"]", err)
}

// Located completes a fault whose message lacks a subject, such as "is null", with its path.
func Located(err error) error {
	if fault, threw := errors.AsType[*Fault](err); threw {
		subject := "the data "
		if fault.Field != "" {
			subject = "field " + strconv.Quote(fault.Field) + " "
		}
		fault.Message = subject + fault.Message
	}
	return err
}
