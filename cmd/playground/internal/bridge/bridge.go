// Package bridge answers the playground page's requests with JSON. It keeps nothing between them.
// page/src/protocol.ts declares the same shapes.
package bridge

import (
	"encoding/json"
	"fmt"
	"io/fs"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/rules"
	"github.com/connectlint/connectlint/analyzer/settings"
	"github.com/connectlint/connectlint/cmd/playground/examples"
)

// Files are the page's files, by slash-separated name.
type Files map[string][]byte

type request struct {
	Op string
	// File and Connector choose a connector. File alone names the file to be fixed or named.
	File, Connector string
	// Sample names a file to run in place of those beside the connector.
	Sample string
	Batch  bool
	// ID is a finding's or a rule's.
	ID string
}

type reply struct {
	Value any    `json:"value,omitempty"`
	Error string `json:"error,omitempty"`
}

// Answer returns {"value": ...}, or {"error": "..."} with a message for the user.
func Answer(encoded []byte, files Files) []byte {
	var answer reply
	if value, err := files.answer(encoded); err != nil {
		answer.Error = err.Error()
	} else {
		answer.Value = value
	}
	text, _ := json.Marshal(answer) // It is plain data.
	return text
}

func (f Files) answer(encoded []byte) (any, error) {
	var r request
	if err := json.Unmarshal(encoded, &r); err != nil {
		return nil, fmt.Errorf("reading the request: %w", err)
	}
	for name := range f {
		if !fs.ValidPath(name) || name == "." {
			return nil, fmt.Errorf("%q is not a relative path such as connectors/orders.json; rename the file", name)
		}
	}
	switch r.Op {
	case "check":
		return f.check()
	case "fix":
		return f.fix(r.ID)
	case "run":
		return f.run(r)
	case "template":
		return f.template(r)
	case "decode":
		return f.decode(), nil
	case "name":
		return nameOfPasted(r.File, f[r.File]), nil
	case "examples":
		return examples.All(), nil
	case "rule":
		if rule := rules.Find(r.ID); rule != nil {
			return rule.Rule, nil
		}
		return nil, fmt.Errorf("there is no rule %q", r.ID)
	}
	return nil, fmt.Errorf("there is no operation %q", r.Op)
}

// open returns the files as a tree, with the settings that are among them.
func (f Files) open() (fs.FS, analyzer.Options, error) {
	tree := discover.Overlay(nil, f)
	own, err := settings.Load(tree, "")
	return tree, analyzer.Options{Settings: own}, err
}

// each maps a slice. The result is never nil, so that no list is null.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
