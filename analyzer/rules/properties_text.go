package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// propertyValues returns the settings of a .properties file, and none for another syntax.
func (p *Pass) propertyValues() []*connect.Setting {
	if p.Document.Syntax != document.Properties {
		return nil
	}
	return p.Config.Settings
}

// holdsCode tells from a key whether its value is SQL or the like, where quotes and # have a meaning.
func holdsCode(key string) bool {
	return containsAny(key, "query", "sql", "kcql", "statement", "jaas", "expression", "condition", "literal", "template", "quote", "delimiter", "separator")
}
