// Package settings reads .connectlint.yml.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/document"
)

// DefaultFile is where the settings are unless the user names another file.
const DefaultFile = ".connectlint.yml"

// formatVersion is the only format so far.
const formatVersion = 1

// Settings is what a team has chosen. The zero value holds the defaults.
type Settings struct {
	// File is the path that the settings were read from, or would have been.
	File string `yaml:"-"`
	// Source is that file, or nil if there is none.
	Source *document.File `yaml:"-"`

	Version    int                        `yaml:"version"`
	Paths      Globs                      `yaml:"paths"`
	Exclude    Globs                      `yaml:"exclude"`
	Severities []Severity                 `yaml:"severities"`
	Ignore     []Ignore                   `yaml:"ignore"`
	Versions   map[string]catalog.Version `yaml:"versions"`

	// ShowSampleValues lets a review quote the samples' data.
	ShowSampleValues bool `yaml:"showSampleValues"`

	Plugins Plugins  `yaml:"plugins"`
	Topics  []*Topic `yaml:"topics"`

	Environments map[string]Environment `yaml:"environments"`
	// Declared holds the environments in file order.
	Declared []*Environment `yaml:"-"`
}

// Load reads the named file. With no name it reads DefaultFile, which need not exist.
func Load(files fs.FS, name string) (*Settings, error) {
	optional := name == ""
	if optional {
		name = DefaultFile
	}
	data, err := fs.ReadFile(files, name)
	if optional && errors.Is(err, fs.ErrNotExist) {
		return &Settings{File: name}, nil
	} else if err != nil {
		return nil, Unreadable(name, err)
	}
	return Parse(name, data)
}

// Unreadable words a failure to read the named settings, without the name of the system call.
func Unreadable(name string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("the settings file %q cannot be read: %w", name, err)
}

// Parse reads and validates the text of a settings file.
func Parse(name string, data []byte) (*Settings, error) {
	file := document.NewFile(name, data)
	doc, syntaxErr := document.Parse(file.View(), document.YAML)
	if syntaxErr != nil {
		return nil, syntaxErr
	}
	settings := &Settings{File: name, Source: file}
	decoder := yaml.NewDecoder(strings.NewReader(strings.ToValidUTF8(file.Text, "?")))
	decoder.KnownFields(true)
	if err := decoder.Decode(settings); errors.Is(err, io.EOF) {
		return settings, nil
	} else if err != nil {
		return nil, explain(name, err)
	}
	for _, extra := range doc.Roots[1:] {
		if extra.Kind != document.Null {
			return nil, invalid(extra.Span, "the settings must be one YAML document; remove the --- above this")
		}
	}
	if empty := emptyItem(doc.Roots[0]); empty != nil {
		return nil, invalid(empty.Span, "this list item is empty; fill it in or remove it")
	}
	return settings, settings.validate(doc.Roots[0])
}

// emptyItem finds a null in a list. The decoder drops those, so later items would get the wrong line.
func emptyItem(node *document.Node) *document.Node {
	for _, item := range node.Items {
		if item.Kind == document.Null {
			return item
		}
	}
	children := slices.Clone(node.Items)
	for _, entry := range node.Entries {
		children = append(children, entry.Value)
	}
	for _, child := range children {
		if empty := emptyItem(child); empty != nil {
			return empty
		}
	}
	return nil
}

// explain rewords the library's error, which names our Go types.
func explain(name string, err error) error {
	var all *yaml.LoadErrors
	if !errors.As(err, &all) || len(all.Errors) == 0 {
		return fmt.Errorf("%s: %w", name, err)
	}
	first := all.Errors[0]
	message := first.Message
	if field, _, unknown := strings.Cut(message, " not found in type"); unknown {
		message = fmt.Sprintf("%q is not a setting here; see docs/settings.md", strings.TrimPrefix(field, "field "))
	} else if _, target, mistyped := strings.Cut(message, " into "); mistyped {
		message = "this value has the wrong form; it must be " + formOf(target)
	}
	return fmt.Errorf("%s:%d: %s", name, first.Mark.Line, message)
}

func formOf(goType string) string {
	switch {
	case strings.HasPrefix(goType, "[]"):
		return "a list"
	case goType == "bool":
		return "true or false"
	case strings.HasPrefix(goType, "int"):
		return "a number"
	case goType == "string", goType == "catalog.Version":
		return "text"
	}
	return "a map of keys and values"
}

func invalid(at document.Span, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", at.File.Path, at.Line(), fmt.Sprintf(format, args...))
}

func (s *Settings) validate(root *document.Node) error {
	if s.Version != 0 && s.Version != formatVersion {
		return invalid(root.Get("version").Span, "format version %d is unknown to this connectlint; upgrade it", s.Version)
	}
	if err := cmp.Or(validateVersions(root.Get("versions")), s.Plugins.validate(root.Get("plugins")), validateTopics(s.Topics, root.Get("topics"))); err != nil {
		return err
	}
	if err := s.validateEnvironments(root); err != nil {
		return err
	}
	return s.validateSelectors(root)
}

func validateVersions(versions *document.Node) error {
	if versions == nil {
		return nil
	}
	for _, entry := range versions.Entries {
		if catalog.Newest(entry.Key) == "" {
			return invalid(entry.KeySpan, "%q is not a product that connectlint knows; see docs/plugins.md", entry.Key)
		}
		if text := entry.Value.Text; text == "" || text[0] < '0' || text[0] > '9' {
			return invalid(entry.KeySpan, `the version of %s must start with a number, such as "3.9"`, entry.Key)
		}
	}
	return nil
}
