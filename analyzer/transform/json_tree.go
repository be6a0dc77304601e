package transform

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/record"
)

// maxJSONDepth is Jackson's limit.
const maxJSONDepth = 1000

// parseJSONTree reads the first value in a text, keeping the order of each object. A number is an
// int32, an int64 or a float64, whichever is the first to hold it, or a json.Number if none does.
func parseJSONTree(text string) (any, error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return readJSONTree(decoder, 1)
}

func readJSONTree(decoder *json.Decoder, depth int) (any, error) {
	token, err := decoder.Token()
	if number, isNumber := token.(json.Number); isNumber {
		return narrowest(number), nil
	}
	if _, opens := token.(json.Delim); err != nil || !opens {
		return token, err
	}
	if depth > maxJSONDepth {
		return nil, errors.New("JSON nests too deeply")
	}
	items := []any{}
	for decoder.More() {
		item, err := readJSONTree(decoder, depth+1)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if _, err = decoder.Token(); err != nil || token == json.Delim('[') {
		return items, err
	}
	object := &record.Map{Linked: true}
	for i := 0; i < len(items); i += 2 {
		object.Put(items[i].(string), items[i+1])
	}
	return object, nil
}

func narrowest(number json.Number) any {
	if strings.ContainsAny(string(number), ".eE") {
		value, _ := strconv.ParseFloat(string(number), 64) // Out of range is infinite, as in Java.
		return value
	}
	value, err := number.Int64()
	switch {
	case err != nil:
		return number
	case value == int64(int32(value)):
		return int32(value)
	}
	return value
}
