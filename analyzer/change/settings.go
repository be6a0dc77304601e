package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// settingChange is one effective setting that differs.
type settingChange struct {
	key      string
	old, now connect.Value
	// spec is nil for a key that the catalog does not describe.
	spec *catalog.Key
	// origin is empty for the connector's own setting.
	origin string
	// flipped marks a default that differs between the two versions.
	flipped bool
	secret  bool
}

const fromWorker = "worker"

// read returns one of a plugin's keys, or its default. A nil plugin has none.
func read(owner *connect.Component, name string) (connect.Value, *catalog.Key) {
	if owner == nil {
		return connect.Value{}, nil
	}
	spec := owner.Plugin.Key(name)
	if value := owner.Config.Get(owner.Prefix + name); value.Setting != nil || spec == nil || owner.Versions.Presence(spec.Lifetime) != connect.Present {
		return value, spec
	}
	return owner.Get(name), spec
}

// compareKeys returns the changes among some of a plugin's keys, and the defaults that its versions flip.
func compareKeys(old, now *connect.Component, names []string) (changes []settingChange) {
	upgraded := old != nil && now != nil && old.Plugin == now.Plugin && upgrades(old, now)
	if upgraded {
		for _, key := range now.Plugin.Keys {
			if len(key.FormerDefaults) > 0 && !strings.HasPrefix(key.Name, "internal.") && key.Has(old.Versions.Newest) && key.Has(now.Versions.Newest) {
				names = append(names, key.Name)
			}
		}
	}
	seen := map[string]bool{}
	for _, name := range names {
		was, oldSpec := read(old, name)
		is, spec := read(now, name)
		change := settingChange{key: cmp.Or(now, old).Prefix + name, old: was, now: is, spec: cmp.Or(spec, oldSpec)}
		if seen[name] || sameValue(was, is, change.spec) {
			continue
		}
		if seen[name], change.flipped = true, was.Setting == nil && is.Setting == nil; change.flipped {
			change.origin = "default in " + release(cmp.Or(now, old))
		}
		if !change.flipped || upgraded {
			changes = append(changes, change)
		}
	}
	return changes
}

func sameValue(old, now connect.Value, spec *catalog.Key) bool {
	conditional := func(value connect.Value) bool { return value.Setting != nil && value.Setting.Conditional }
	return old.Unknown == now.Unknown && conditional(old) == conditional(now) && canonical(old, spec) == canonical(now, spec) &&
		// To a plugin that we do not know, a blank value may mean something.
		(spec != nil || (old.Setting == nil) == (now.Setting == nil))
}

// canonical spells a value as ConfigDef parses it.
func canonical(value connect.Value, spec *catalog.Key) string {
	switch setting := value.Setting; {
	case setting != nil && (setting.Kind == document.Map || setting.Kind == document.List || setting.Kind == document.Unknown):
		return strings.Join(strings.Fields(setting.ValueSpan.Text()), " ")
	case setting != nil && setting.Kind == document.Null:
		return "\x00null"
	case spec == nil || value.Unknown:
		return value.Text
	case spec.Type == catalog.Boolean || spec.IgnoreCase && spec.Type != catalog.List:
		return strings.ToLower(value.Text)
	case spec.Type == catalog.List || strings.HasSuffix(spec.Name, ".list"):
		// Debezium declares some lists as strings, and trims their items too.
		return strings.Join(value.Items(), ",")
	}
	return value.Text
}

// namesUnder returns the keys that either side sets under its prefix.
func namesUnder(owners ...*connect.Component) (names []string) {
	for _, owner := range owners {
		if owner == nil {
			continue
		}
		for _, setting := range owner.Config.WithPrefix(owner.Prefix) {
			names = append(names, setting.Key[len(owner.Prefix):])
		}
	}
	return names
}

// compareComponents compares the class, which has several spellings, and then the options.
func compareComponents(old, now *connect.Component, classKey string) []settingChange {
	changes := compareKeys(old, now, slices.DeleteFunc(namesUnder(old, now), func(name string) bool {
		return name == classKey || cmp.Or(now, old).Kind == catalog.Transform && (name == "predicate" || name == "negate")
	}))
	return append(compareClasses(old, now, strings.TrimSuffix(cmp.Or(now, old).Prefix+classKey, ".")), changes...)
}

func compareClasses(old, now *connect.Component, key string) []settingChange {
	if old != nil && now != nil && old.FullClass() == now.FullClass() && old.Class.Unknown == now.Class.Unknown {
		return nil
	}
	none := &connect.Component{}
	return []settingChange{{key: key, old: cmp.Or(old, none).Class, now: cmp.Or(now, none).Class, spec: &catalog.Key{Type: catalog.Class}}}
}

// compareTransforms counts a predicate as a part of the transform that it guards.
func compareTransforms(old, now *connect.Component) []settingChange {
	gateOf := func(transform *connect.Component) connect.Gate {
		if transform == nil || transform.Gate == nil {
			return connect.Gate{}
		}
		return *transform.Gate
	}
	changes, was, is := compareComponents(old, now, "type"), gateOf(old), gateOf(now)
	prefix := cmp.Or(now, old).Prefix
	if (was.Predicate == nil || is.Predicate == nil) && was.Alias.Text != is.Alias.Text {
		changes = append(changes, settingChange{key: prefix + "predicate", old: was.Alias, now: is.Alias})
	}
	if was.Negate.True() != is.Negate.True() || (was.Negate.Unknown || is.Negate.Unknown) && was.Negate.Text != is.Negate.Text {
		changes = append(changes, settingChange{key: prefix + "negate", old: was.Negate, now: is.Negate})
	}
	if was.Predicate != nil || is.Predicate != nil {
		changes = append(changes, compareComponents(was.Predicate, is.Predicate, "type")...)
	}
	return changes
}

func compareConverters(old, now *connect.Component) []settingChange {
	unseen := func(converter *connect.Component) bool {
		return converter.Inherited && converter.Class.Setting == nil && converter.Class.Unknown
	}
	if old.Inherited && now.Inherited && (unseen(old) || unseen(now)) {
		// A worker that comes into view, or leaves it, has not changed.
		return nil
	}
	changes := compareComponents(old, now, "")
	for i := range changes {
		change := &changes[i]
		if !change.flipped && now.Inherited && (old.Inherited || change.now.Setting != nil) {
			change.origin = fromWorker
		}
		change.secret = change.spec == nil && (old.Inherited || now.Inherited)
	}
	return changes
}

// compareOwn compares the connector's settings that belong to no transform, predicate or converter.
func compareOwn(old, now *connect.Connector) []settingChange {
	var own, framework []string
	for _, c := range []*connect.Connector{now, old} {
		parts := c.Components()[1:]
		for _, setting := range c.Config.Settings {
			key := setting.Key
			switch {
			case key == connect.ClassKey, key == connect.NameKey, key == connect.TransformsKey && !setting.Unknown, key == connect.PredicatesKey && !setting.Unknown:
			case slices.ContainsFunc(parts, func(part *connect.Component) bool { return !part.Inherited && strings.HasPrefix(key+".", part.Prefix) }):
			case c.Framework.Plugin.Key(key) != nil && (c.Component.Plugin.Key(key) == nil || c.Component.Plugin.Key(key).Default == ""):
				framework = append(framework, key)
			default:
				own = append(own, key)
			}
		}
	}
	return slices.Concat(compareNames(old, now), compareClasses(old.Component, now.Component, connect.ClassKey),
		compareKeys(old.Component, now.Component, own), compareKeys(old.Framework, now.Framework, framework))
}

// compareNames takes a nameless connector to be named after its file.
func compareNames(old, now *connect.Connector) []settingChange {
	was, is := old.Config.Get(connect.NameKey), now.Config.Get(connect.NameKey)
	if was.Text, is.Text = cmp.Or(was.Text, old.Name), cmp.Or(is.Text, now.Name); was.Text == is.Text {
		return nil
	}
	return []settingChange{{key: connect.NameKey, old: was, now: is}}
}

// shown returns a value as it may be printed, or nil for one that is unset.
func (c settingChange) shown(value connect.Value) *string {
	switch {
	case value.Setting == nil && value.Text == "":
		return nil
	case c.isSecret():
		return new(connect.Redacted)
	case value.Setting == nil:
		return new(connect.Shorten(value.Text, 250))
	case value.Setting.Kind == document.Map || value.Setting.Kind == document.List:
		return new("…")
	}
	return new(connect.Shorten(connect.Trim(value.Setting.Shown()), 250))
}

func (c settingChange) isSecret() bool {
	marked := func(setting *connect.Setting) bool { return setting != nil && setting.Secret }
	return c.secret || c.spec != nil && c.spec.Secret || connect.MayHoldSecret(c.key) || marked(c.old.Setting) || marked(c.now.Setting)
}

// name is the key as it may be printed. That of a hashing mask ends in its salt.
func (c settingChange) name() string {
	key := c.key
	if start, _, salted := strings.Cut(key, ".with.salt."); salted {
		key = start + ".with.salt." + connect.Redacted
	}
	return connect.Shorten(connect.Redact(key), 120)
}
