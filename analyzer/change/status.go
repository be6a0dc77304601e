package change

import (
	"maps"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/kustomize"
	"github.com/connectlint/connectlint/analyzer/report"
)

// Status tells how a head connector differs from the base.
func (c *Comparison) Status(connector *connect.Connector) report.Change {
	old := c.before[connector]
	switch {
	case old == nil:
		return report.Added
	case !sameSettings(old.Config, connector.Config), !slices.EqualFunc(old.Components(), connector.Components(), sameVersions),
		!maps.Equal(inherited(old), inherited(connector)):
		return report.Modified
	case old.File().Path != connector.File().Path, old.Node.Span.Text() != connector.Node.Span.Text(),
		!slices.Equal(patchTexts(old), patchTexts(connector)):
		return report.Reformatted
	}
	return report.Unchanged
}

// patchTexts leaves out whole kustomizations, which many connectors share.
func patchTexts(connector *connect.Connector) (texts []string) {
	for _, layer := range connector.Layers() {
		if !kustomize.IsWhole(layer) {
			texts = append(texts, layer.Text())
		}
	}
	return texts
}

func sameSettings(old, current *connect.Config) bool {
	if len(old.Settings) != len(current.Settings) || old.Partial != current.Partial {
		return false
	}
	for _, setting := range current.Settings {
		if before := old.Setting(setting.Key); before == nil || before.Value != setting.Value {
			return false
		}
	}
	return true
}

func sameVersions(old, current *connect.Component) bool { return old.Versions == current.Versions }

// inherited holds the worker's settings that take effect on a connector.
func inherited(connector *connect.Connector) map[string]string {
	values := map[string]string{}
	for _, setting := range connector.Inheritances() {
		values[setting.Key] = connect.Trim(setting.Value)
	}
	return values
}
