package report

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"
	"unicode/utf8"
)

// FuzzMembers compares with encoding/json.
func FuzzMembers(f *testing.F) {
	f.Add([]byte(`{ "a\"}" : [1, {"b": "]\\"}], "": null,"c":-1.5e3 }`))
	f.Fuzz(func(t *testing.T, text []byte) {
		want, got := map[string]json.RawMessage{}, map[string]json.RawMessage{}
		if text = bytes.TrimSpace(text); !utf8.Valid(text) || json.Unmarshal(text, &want) != nil || want == nil {
			return
		}
		for name, value := range JSON(text).Members() {
			got[name] = json.RawMessage(value)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}
