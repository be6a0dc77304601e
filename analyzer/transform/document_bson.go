package transform

import (
	"encoding/base64"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/connectlint/connectlint/analyzer/record"
)

// plainDecimal128 matches the decimals that Decimal128 prints as they were written.
var plainDecimal128 = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^-?([1-9]\d{0,19}(\.\d{1,14})?|0(\.\d{1,6})?)$`)
})

var errUnreadBSON = cannotTell("what MongoDB's parser makes of this document")

// parseDocument is BsonDocument.parse. A null gives an empty document, and an unknown an open one.
func parseDocument(state any) (*record.Map, error) {
	text, isText := state.(string)
	if state == nil || isUnknown(state) {
		return &record.Map{Rest: record.Rest{Open: state != nil}}, nil
	}
	if !isText {
		return nil, errUnreadBSON
	}
	value, err := parseBSON(text)
	if document, isDocument := value.(*record.Map); isDocument {
		return document, err
	}
	return nil, errUnreadBSON
}

// parseBSON reads extended JSON as the connector writes it, into Connect's values. The driver
// accepts much more, so any other text is unknown and not a fault.
func parseBSON(text string) (any, error) {
	tree, err := parseJSONTree(text)
	if err != nil || !json.Valid([]byte(text)) {
		return nil, errUnreadBSON
	}
	return bsonValue(tree)
}

func bsonValue(node any) (_ any, err error) {
	switch node := node.(type) {
	case json.Number:
		return nil, errUnreadBSON
	case []any:
		for i := 0; i < len(node) && err == nil; i++ {
			node[i], err = bsonValue(node[i])
		}
	case *record.Map:
		for i := 0; i < len(node.Entries) && err == nil; i++ {
			node.Entries[i].Value, err = bsonValue(node.Entries[i].Value)
		}
		if err == nil && len(node.Entries) > 0 && strings.HasPrefix(node.Entries[0].Key.(string), "$") {
			return bsonScalar(node)
		}
	}
	return node, err
}

func bsonScalar(object *record.Map) (value any, err error) {
	kind, content := object.Entries[0].Key, object.Entries[0].Value
	text, isText := content.(string)
	nested, _ := content.(*record.Map)
	switch {
	case kind == "$ref":
		return object, nil
	case kind == "$oid" && len(text) == 24, kind == "$code" && isText && len(object.Entries) == 1:
		value = text
	case kind == "$numberDecimal" && plainDecimal128().MatchString(text):
		value = text
	case kind == "$numberLong":
		value, err = strconv.ParseInt(text, 10, 64)
	case kind == "$numberInt":
		number, invalid := strconv.ParseInt(text, 10, 32)
		value, err = int32(number), invalid
	case kind == "$numberDouble":
		value, err = strconv.ParseFloat(text, 64)
	case kind == "$date" && isText:
		when, invalid := time.Parse(time.RFC3339, text)
		value, err = record.Instant(when.UnixMilli()), invalid
	case kind == "$date":
		value = bsonInstant(content, 1)
	case kind == "$timestamp" && nested != nil:
		seconds, _ := nested.Lookup("t")
		value = bsonInstant(seconds, 1000)
	case kind == "$binary":
		if nested != nil {
			encoded, _ := nested.Lookup("base64")
			text, _ = encoded.(string)
		}
		value, err = base64.StdEncoding.DecodeString(text)
	}
	if value == nil || err != nil {
		return nil, errUnreadBSON
	}
	return value, nil
}

func bsonInstant(ticks any, milliseconds int64) any {
	if number := numberOf(record.Data{Value: ticks}); number.Presence == record.Present && !number.Unknown {
		return record.Instant(number.Value * milliseconds)
	}
	return nil
}
