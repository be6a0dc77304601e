package discover

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// Limits on one connector or worker, far above real use.
const (
	// MaxChain bounds the transforms, and the predicates.
	MaxChain = 200
	// MaxSettings counts a repeated key each time.
	MaxSettings = 2000
	// MaxFields bounds a list in a transform's setting. A PostgreSQL table has at most 1,600 columns.
	MaxFields = 2000
	// MaxConfigSize is in bytes. Connect stores a config as one Kafka record, by default of at most 1 MB.
	MaxConfigSize = 2 << 20
)

// withinLimits returns what a file holds, or a refusal in its place.
func (f *found) withinLimits() *found {
	var refusal *document.SyntaxError
	for i := range f.definitions {
		refusal = cmp.Or(refusal, refuseIfOversized(f.definitions[i].Config))
	}
	for _, worker := range f.workers {
		refusal = cmp.Or(refusal, refuseIfOversized(worker.Config))
	}
	if refusal != nil {
		return &found{broken: refusal}
	}
	return f
}

func refuseIfOversized(config *connect.Config) *document.SyntaxError {
	refuse := func(at *connect.Setting, format string, args ...any) *document.SyntaxError {
		return &document.SyntaxError{Span: at.KeySpan, Message: fmt.Sprintf(format, args...), OverLimit: true}
	}
	size := 0
	for i, setting := range config.Settings {
		if i+len(config.Shadowed) >= MaxSettings {
			return refuse(setting, "a config in it has more than %d settings", MaxSettings)
		}
		if strings.HasPrefix(setting.Key, connect.TransformsKey+".") && strings.Count(setting.Value, ",") >= MaxFields {
			return refuse(setting, "a transform in it has a list of more than %d items", MaxFields)
		}
		if size += len(setting.Key) + len(setting.Value); size > MaxConfigSize {
			return refuse(setting, "a config in it is larger than %d MB", MaxConfigSize>>20)
		}
	}
	for _, key := range []string{connect.TransformsKey, connect.PredicatesKey} {
		if list := config.Setting(key); list != nil && strings.Count(list.Value, ",") >= MaxChain {
			return refuse(list, "a connector in it lists more than %d %s", MaxChain, key)
		}
	}
	return nil
}
