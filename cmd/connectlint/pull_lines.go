package main

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/connectlint/connectlint/analyzer/connect"
)

// recordLines writes a *.records.jsonl sample, from which run gets the same bytes back.
func recordLines(connector *connect.Connector, records []*kgo.Record) []byte {
	var lines []byte
	for _, r := range records {
		lines = fmt.Appendf(lines, `{"topic":%s,"partition":%d,"offset":%d,"timestamp":%s,%s,%s%s}`+"\n",
			textJSON([]byte(r.Topic)), r.Partition, r.Offset, timestampJSON(r),
			partMember("key", r.Key, connector.KeyConverter), partMember("value", r.Value, connector.ValueConverter), headersMember(r.Headers))
	}
	return lines
}

func timestampJSON(r *kgo.Record) string {
	if millis := r.Timestamp.UnixMilli(); millis >= 0 {
		return fmt.Sprint(millis)
	}
	return "null"
}

func partMember(name string, data []byte, converter *connect.Component) string {
	// Only under JsonConverter does a JSON string stand for itself, quotes and all.
	readsJSON := converter.Is("org.apache.kafka.connect.json.JsonConverter")
	switch {
	case data == nil:
		return fmt.Sprintf(`%q:null`, name)
	case isInlineJSON(data) && (readsJSON || data[0] == '{'):
		return fmt.Sprintf(`%q:%s`, name, data)
	case isText(data) && !readsJSON:
		return fmt.Sprintf(`%q:%s`, name, textJSON(data))
	}
	return fmt.Sprintf(`"%s_base64":%s`, name, base64JSON(data))
}

// headersMember keeps the headers' order and their repeated names, so they all take one form.
func headersMember(headers []kgo.RecordHeader) string {
	if len(headers) == 0 {
		return ""
	}
	name, encode := "headers", textJSON
	if slices.ContainsFunc(headers, func(header kgo.RecordHeader) bool { return !isText(header.Value) }) {
		name, encode = "headers_base64", base64JSON
	}
	members := make([]string, len(headers))
	for i, header := range headers {
		value := "null"
		if header.Value != nil {
			value = encode(header.Value)
		}
		members[i] = textJSON([]byte(header.Key)) + ":" + value
	}
	return fmt.Sprintf(`,%q:{%s}`, name, strings.Join(members, ","))
}

func isText(data []byte) bool {
	return utf8.Valid(data) && !bytes.ContainsFunc(data, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) })
}

// isInlineJSON leaves out null, which would become a tombstone.
func isInlineJSON(data []byte) bool {
	return isText(data) && json.Valid(data) && string(data) != "null" && len(bytes.TrimSpace(data)) == len(data) && !bytes.ContainsAny(data, "\r\n")
}

func textJSON(text []byte) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(string(text)) // Neither a string nor a Builder can fail.
	return strings.TrimSuffix(quoted.String(), "\n")
}

func base64JSON(data []byte) string { return `"` + base64.StdEncoding.EncodeToString(data) + `"` }
