package connect

import (
	"path"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/document"
)

// Overlay tells how Kustomize made a resource. It is nil for one that Kustomize did not make.
type Overlay struct {
	// File is the kustomization that gives it its environment.
	File string
	// Layers are the patches and the kustomizations that it went through, innermost first.
	Layers []document.Span
	// Prefix and Suffix are what they added to its name.
	Prefix, Suffix string
	// Uncertain tells that a plugin, or a part that we cannot read, may have changed any value.
	Uncertain bool
}

// Folder returns the overlay's folder, or "".
func (o *Overlay) Folder() string {
	if o == nil {
		return ""
	}
	return path.Dir(o.File)
}

// Holds tells whether a file is in or below the overlay's folder.
func (o *Overlay) Holds(file string) bool {
	return o.Folder() == "." || strings.HasPrefix(file, o.Folder()+"/")
}

// BaseName takes the prefix and the suffix off a name.
func (o *Overlay) BaseName(name string) string {
	if o == nil {
		return name
	}
	return strings.TrimSuffix(strings.TrimPrefix(name, o.Prefix), o.Suffix)
}

// environmentOf takes the words of a resource's own path only if the overlay's has none.
func (o *Overlay) environmentOf(file string) Environment {
	environment := EnvironmentOf(o.File)
	if environment.Words == "" && o.Holds(file) {
		environment.Words = EnvironmentOf(file).Words
	}
	return environment
}

// Layers returns the patches and the kustomizations that shape the connector, innermost first.
func (c *Connector) Layers() []document.Span {
	if c.Overlay == nil {
		return nil
	}
	return c.Overlay.Layers
}

// IsIn tells whether its own file or one of its layers passes a test.
func (c *Connector) IsIn(test func(file string) bool) bool {
	return test(c.File().Path) || slices.ContainsFunc(c.Layers(), func(layer document.Span) bool { return test(layer.File.Path) })
}

// BaseName returns its name without what overlays added.
func (c *Connector) BaseName() string { return c.Overlay.BaseName(c.Name) }

// Origin is the same for all the connectors that overlays make of one definition.
func (c *Connector) Origin() Origin { return Origin{c.File().Path, c.Node.Span.Start} }

// Origin is where a definition starts.
type Origin struct {
	File   string
	Offset int
}

// Home returns the file that places the connector: its overlay's kustomization, if it comes from outside that folder.
func (c *Connector) Home() string {
	if c.Overlay != nil && !c.Overlay.Holds(c.File().Path) {
		return c.Overlay.File
	}
	return c.File().Path
}
