package analyzer

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/rules"
	"github.com/connectlint/connectlint/analyzer/sample"
	"github.com/connectlint/connectlint/analyzer/settings"
)

// SetFile stands for the file of a setting that is only being tried.
const SetFile = "--set"

// FindConnector returns the one connector that the options choose, with the settings that they try.
func FindConnector(files fs.FS, options RunOptions) (*connect.Connector, error) {
	own := cmp.Or(options.Settings, &settings.Settings{File: settings.DefaultFile})
	scope, err := newScope(options.Options, own, own)
	if err != nil {
		return nil, err
	}
	scope.exclude = append(scope.exclude, largeBystanders(files, scope)...)
	head := readSide(files, scope, own)
	if err := scope.checkMatches(head.files); err != nil {
		return nil, err
	}
	var names []string
	var chosen []*connect.Connector
	for _, c := range head.project.Connectors {
		if c.IsIn(scope.selects) {
			names = append(names, fmt.Sprintf("%s (%s)", c.Name, cmp.Or(c.Overlay.Folder(), c.File().Path)))
			if options.Connector == "" || c.Name == options.Connector || c.BaseName() == options.Connector {
				chosen = append(chosen, c)
			}
		}
	}
	listed := connect.Shorten(strings.Join(names, ", "), 600)
	switch {
	case len(chosen) == 1:
		return withSettings(chosen[0], options.Set, own)
	case len(chosen) > 1 && chosen[0].Overlay != nil:
		return nil, fmt.Errorf("choose one connector, by its overlay's folder and with --connector: %s", listed)
	case len(chosen) > 1:
		return nil, fmt.Errorf("choose one connector, by its file or with --connector: %s", listed)
	case len(names) > 0:
		return nil, fmt.Errorf("no connector is named %q; there is %s", options.Connector, listed)
	}
	for _, broken := range head.project.Broken {
		return nil, fmt.Errorf("%s:%d: %s", broken.Span.File.Path, broken.Span.Line(), broken.Message)
	}
	return nil, errors.New("no connector was found in these files")
}

// largeBystanders finds the samples that a search for connectors would otherwise load whole.
func largeBystanders(files fs.FS, scope *scope) []string {
	const largeConfig = 1 << 20
	return slices.DeleteFunc(discover.List(files, scope.roots(scope.head)).Files, func(name string) bool {
		if !discover.Candidate(name) || scope.selects(name) && !sample.IsNamedAsSample(name) {
			return true
		}
		info, err := fs.Stat(files, name)
		return err != nil || info.Size() <= largeConfig
	})
}

func withSettings(c *connect.Connector, assignments []string, own *settings.Settings) (*connect.Connector, error) {
	var tried []connect.Setting
	for _, assignment := range assignments {
		key, value, found := strings.Cut(assignment, "=")
		if !found || key == "" {
			return nil, errors.New("--set takes KEY=VALUE")
		}
		file := &document.File{Path: SetFile, Text: assignment}
		tried = append(tried, connect.NewSetting(key, &document.Entry{
			Key: key, KeySpan: document.Span{File: file, End: len(key)},
			Value: &document.Node{Kind: document.String, Text: value, Span: document.Span{File: file, Start: len(key) + 1, End: len(assignment)}},
		}))
	}
	return replacing(c, tried, own), nil
}

func replacing(c *connect.Connector, replacements []connect.Setting, own *settings.Settings) *connect.Connector {
	if len(replacements) == 0 {
		return c
	}
	var all []connect.Setting
	for _, setting := range c.Config.Settings {
		if !slices.ContainsFunc(replacements, func(other connect.Setting) bool { return other.Key == setting.Key }) {
			all = append(all, *setting)
		}
	}
	definition := c.Definition
	definition.Config = connect.NewConfig(append(all, replacements...), c.Config.Partial)
	return connect.Resolve(definition, cmp.Or(own, &settings.Settings{}).Versions)
}

// literalKeys maps each key whose text a transform puts in records to the key that names its place.
var literalKeys = map[string]string{"static.value": "static.field", "value.literal": "header"}

// withoutLiteralSecrets redacts a credential before a transform can copy it into a record.
func withoutLiteralSecrets(c *connect.Connector, own *settings.Settings) *connect.Connector {
	var redacted []connect.Setting
	for _, transform := range c.Transforms {
		for key, placeKey := range literalKeys {
			setting := c.Config.Setting(transform.Prefix + key)
			if setting == nil || setting.Unknown {
				continue
			}
			repeatsSecret := func(other *connect.Setting) bool {
				return other.Secret && other.Value == setting.Value && !strings.HasPrefix(other.Key, connect.TransformsKey+".")
			}
			// Reports hide every such text, in case. A run must show those that are harmless.
			safe := *setting
			secret := connect.IsSecretKey(strings.TrimRight(transform.Get(placeKey).Text, "?!")) || slices.ContainsFunc(c.Config.Settings, repeatsSecret)
			if safe.Value = connect.Redact(safe.Value); secret {
				safe.Value = connect.Redacted
			}
			if safe.Value != setting.Value {
				redacted = append(redacted, safe)
			}
		}
	}
	return replacing(c, redacted, own)
}

// rejecting are the rules whose errors mean that the connector never starts.
var rejecting = []string{
	"class-needs-variant", "class-not-found", "connector-class-missing", "dlq-among-inputs", "invalid-alias", "invalid-name",
	"invalid-regex", "invalid-value", "missing-key", "name-mismatch", "non-scalar-value", "predicate-undefined",
	"registry-url-missing", "removed-class", "sink-topics",
}

// judgeConfig lets the records run past an error in the connector's own keys, which changes
// nothing for them, and not past one in the pipeline.
func (d *DryRun) judgeConfig(c *connect.Connector) {
	describer := &assembly{occurrences: map[string]int{}}
	for _, finding := range rules.CheckConnector(&flow.Route{Connector: c}) {
		if finding.Severity != report.Error {
			continue
		}
		d.Errors = append(d.Errors, describer.describeFinding(finding))
		if !slices.Contains(rejecting, finding.Rule.ID) {
			continue
		}
		d.Rejected = true
		for _, stage := range c.Components()[1:] {
			if d.refusal == nil && finding.Setting != nil && strings.HasPrefix(finding.Setting.Key+".", stage.Prefix) {
				d.refusal = &report.RunError{Stage: connect.Safe(stage.Name), Message: finding.Message, AtStart: true}
			}
		}
	}
}
