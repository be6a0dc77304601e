package rules

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
)

// Identity returns the finding's subject, else its key with any alias taken out.
func (f *Finding) Identity() string {
	if f.Subject != "" || f.Setting == nil {
		return f.Subject
	}
	list, rest, _ := strings.Cut(f.Setting.Key, ".")
	if list != connect.TransformsKey && list != connect.PredicatesKey {
		return f.Setting.Key
	}
	if f.Connector != nil {
		for _, component := range f.Connector.Components() {
			if own, found := strings.CutPrefix(f.Setting.Key, component.Prefix); found && component.Prefix != "" {
				return list + ".*." + own
			}
		}
	}
	_, own, _ := strings.Cut(rest, ".")
	return list + ".*." + own
}
