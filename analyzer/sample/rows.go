package sample

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// These columns and members describe a row and are no part of its value.
const (
	topicColumn = "(topic)"
	opColumn    = "(op)"
	keyColumn   = "(key)"
)

// fixedTime stands in for a clock, so that a run gives the same bytes each time.
const fixedTime = 1700000000000

func valueRow(r *row, value report.JSON) error {
	r.value.json = value
	if !value.IsObject() || !bytes.Contains(value, []byte(`"(`)) {
		return nil
	}
	rest := report.JSON("{")
	for name, member := range value.Members() {
		switch name {
		case topicColumn:
			r.topic = member.Text()
		case opColumn:
			r.op = member.Text()
		case keyColumn:
			r.key.json = member
		default:
			rest = append(append(append(appendPlain(rest, name), ':'), member...), ',')
		}
	}
	r.value.json = append(bytes.TrimSuffix(rest, []byte(",")), '}')
	return nil
}

func wholeRow(r *row, line report.JSON) error {
	if !line.IsObject() {
		return errors.New(`a whole record is an object such as {"key": 1, "value": {}}`)
	}
	r.whole = true
	for name, member := range line.Members() {
		if err := r.set(name, member); err != nil {
			return fmt.Errorf("%s %w", connect.Quote(name), err)
		}
	}
	return nil
}

func (r *row) set(name string, member report.JSON) (err error) {
	switch name {
	case "topic":
		if r.topic = member.Text(); !member.IsString() && !member.IsNull() {
			err = errors.New("is not a string")
		}
	case "partition":
		r.partition, err = wholeNumber(member)
	case "offset":
		r.offset, err = wholeNumber(member)
	case "timestamp":
		r.timestamp, err = wholeNumber(member)
	case "key":
		r.key.json = member
	case "value":
		r.value.json = member
	case "key_base64":
		r.key.bytes, err = decodeBase64(member)
	case "value_base64":
		r.value.bytes, err = decodeBase64(member)
	case "headers":
		err = r.addHeaders(member, func(value report.JSON) ([]byte, error) { return textBytes(value), nil })
	case "headers_base64":
		err = r.addHeaders(member, decodeBase64)
	default:
		err = errors.New("is no part of a whole record, which has topic, partition, offset, timestamp, key, value and headers; a file of values only must not be named *.records.jsonl")
	}
	return err
}

func (r *row) addHeaders(headers report.JSON, decode func(report.JSON) ([]byte, error)) error {
	if !headers.IsObject() && !headers.IsNull() {
		return errors.New(`is not an object such as {"name": "text"}`)
	}
	for name, value := range headers.Members() {
		decoded, err := decode(value)
		if err != nil {
			return err
		}
		r.headers = append(r.headers, record.RawHeader{Name: name, Value: record.Payload{Bytes: decoded}})
	}
	return nil
}

func wholeNumber(member report.JSON) (record.Number, error) {
	if member.IsNull() {
		return record.Number{}, nil
	}
	number, err := strconv.ParseInt(string(member), 10, 64)
	if err != nil {
		return record.Number{}, errors.New("is not a whole number")
	}
	return record.Known(number), nil
}

func decodeBase64(member report.JSON) ([]byte, error) {
	if member.IsNull() {
		return nil, nil
	}
	decoded, err := base64.StdEncoding.DecodeString(member.Text())
	if err != nil || !member.IsString() {
		return nil, errors.New("is not base64")
	}
	return decoded, nil
}

// textBytes returns a string's content, nil for null, and any other value as it is written.
func textBytes(value report.JSON) []byte {
	switch {
	case value.IsNull():
		return nil
	case value.IsString():
		return []byte(value.Text())
	}
	return value
}
