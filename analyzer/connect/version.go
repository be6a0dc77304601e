package connect

import "github.com/connectlint/connectlint/analyzer/catalog"

// Versions is the range of a product's releases that a plugin may be. Oldest is empty when nothing
// rules the old releases out.
type Versions struct {
	Oldest, Newest catalog.Version
}

// Presence tells which of a range's versions have a class, a key or a value.
type Presence int

const (
	// Present means that the newest version has it, and so gives no finding.
	Present Presence = iota
	// GoneFromNewest means that only some older versions have it. It gives a warning at most.
	GoneFromNewest
	// Absent means that no version in the range has it.
	Absent
)

// Presence tells where in the range something with this lifetime exists.
func (v Versions) Presence(lifetime catalog.Lifetime) Presence {
	switch {
	case v.Newest == "" || lifetime.Has(v.Newest):
		return Present
	case lifetime.Since != "" && v.Newest.Compare(lifetime.Since) < 0, v.AtLeast(lifetime.Removed):
		return Absent
	}
	return GoneFromNewest
}

// AtLeast tells whether every version in the range is this one or later.
func (v Versions) AtLeast(version catalog.Version) bool {
	return v.Oldest != "" && v.Oldest.Compare(version) >= 0
}

// Before tells whether every version in the range is older than this one.
func (v Versions) Before(version catalog.Version) bool {
	return v.Newest != "" && v.Newest.Compare(version) < 0
}

// impliedOldest returns the release before which the config could not run: it has the new name of a
// required key and lacks the old one, as a Debezium 2 config has topic.prefix and no database.server.name.
func (c *Component) impliedOldest() (oldest catalog.Version) {
	for i := range c.Plugin.Keys {
		old := &c.Plugin.Keys[i]
		if old.ReplacedBy == "" {
			continue
		}
		renamed := c.Plugin.Key(old.ReplacedBy)
		if renamed != nil && renamed.Required && renamed.Since.Compare(oldest) > 0 &&
			c.Config.Lacks(c.Prefix+old.Name) && c.Config.Setting(c.Prefix+renamed.Name) != nil {
			oldest = renamed.Since
		}
	}
	return oldest
}
