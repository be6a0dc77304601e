package rules

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

// stray is a setting that nothing is known to read.
type stray struct {
	use
	cause strayCause
	// meant is the whole key that a misspelt one stands for.
	meant string
	// sure tells that it can stand for no other.
	sure bool
}

type strayCause int

const (
	// mayBeRead covers the keys of unknown plugins, and those that a plugin hands on.
	mayBeRead strayCause = iota
	unread
	misspelt
	otherDirection
	workerOnly
	lacksOverride
)

func (p *Pass) diagnose(s *stray) {
	// A key that starts with a mark is a comment, or is switched off on purpose.
	if s.meant != "" || s.name == "" || strings.ContainsAny(s.name[:1], "_#/$") || s.Implied {
		return
	}
	closed := readsOnlyKnownKeys(s.owner, s.name)
	if s.owner == p.Component {
		if s.cause = p.misplacement(s.Key, closed); s.cause != mayBeRead {
			return
		}
	}
	if s.meant, s.sure = p.intendedKey(s.use, closed); s.meant != "" {
		s.cause = misspelt
	} else if closed {
		s.cause = unread
	}
}

// readsOnlyKnownKeys tells whether the catalog would have this key if the plugin read it.
func readsOnlyKnownKeys(owner *connect.Component, name string) bool {
	plugin := owner.Plugin
	// People set JsonConverter's switch beside every converter, where it does no harm.
	isHabit := owner.Kind == catalog.Converter && name == "schemas.enable"
	if plugin == nil || plugin.Open || isHabit || hasAnyPrefix(name, plugin.Prefixes...) {
		return false
	}
	return !slices.ContainsFunc(plugin.PrefixLists, func(listKey string) bool {
		list := owner.Get(listKey)
		return list.Unknown || hasAnyPrefix(name, list.Items()...)
	})
}

// misplacement recognises a real key that has no effect where it stands.
func (p *Pass) misplacement(key string, closed bool) strayCause {
	client, rest, _ := strings.Cut(key, ".")
	switch {
	case catalog.Framework(report.UnknownDirection).Key(key) != nil && (closed || strings.HasPrefix(key, deadLetterPrefix)):
		return otherDirection
	case !closed:
		return mayBeRead
	case slices.Contains(clients, client) && catalog.Client(client).Key(rest) != nil:
		return lacksOverride
	case catalog.Worker().Key(key) != nil:
		return workerOnly
	}
	return mayBeRead
}

// intendedKey returns the absent key that a stray one is a near miss of, or "". It asks for a closer
// likeness where the plugin may read keys that we do not know.
func (p *Pass) intendedKey(u use, closed bool) (meant string, sure bool) {
	best := nearest{written: u.name, limit: 1}
	if closed {
		best.limit = 2
	}
	for _, name := range frameworkKeysOf(u.owner.Kind) {
		best.offer(name)
	}
	offerKeys(&best, u.owner)
	if u.owner == p.Component {
		if key := p.withPrefixMended(u.Key); key != "" {
			return key, true
		}
		if key := p.withPrefixAdded(u.Key, closed && best.name == ""); key != "" {
			return key, false
		}
		if offerKeys(&best, p.Framework); !closed && !p.isLikelyMeant(best.name) {
			return "", false
		}
	}
	// A missing word is more than a slip.
	if sure = best.name != "" && best.isSure(); best.name == "" {
		best.name = p.keyWithOneMoreWord(u)
	}
	// MirrorMaker's connectors share their keys, but topic on the other two is no slip for topics.
	if best.name == connect.TopicsKey && p.Direction == report.Source && !p.Component.Is(mirrorPackage+"MirrorSourceConnector") {
		return "", false
	}
	if best.name == "" || !p.Config.Lacks(u.owner.Prefix+best.name) {
		return "", false
	}
	return u.owner.Prefix + best.name, sure
}

// keyWithOneMoreWord recognises bucket.name for s3.bucket.name, if only one key fits.
func (p *Pass) keyWithOneMoreWord(u use) string {
	owners := []*connect.Component{u.owner}
	if u.owner == p.Component {
		owners = append(owners, p.Framework)
	}
	var found []string
	for _, owner := range owners {
		if owner.Plugin == nil || !strings.Contains(u.name, ".") {
			continue
		}
		for i := range owner.Plugin.Keys {
			if key := &owner.Plugin.Keys[i]; key.Removed == "" && lacksOneWord(u.name, key.Name) && (key.Required || readsOnlyKnownKeys(u.owner, u.name)) {
				found = append(found, key.Name)
			}
		}
	}
	if len(slices.Compact(found)) != 1 {
		return ""
	}
	return found[0]
}

func offerKeys(best *nearest, owner *connect.Component) {
	if owner.Plugin == nil {
		return
	}
	for i := range owner.Plugin.Keys {
		if key := &owner.Plugin.Keys[i]; key.Removed == "" || owner.Versions.Before(key.Removed) {
			best.offer(key.Name)
		}
	}
}

// isLikelyMeant spares the keys that connectors often have of their own, such as topic and topic.regex.
func (p *Pass) isLikelyMeant(key string) bool {
	switch key {
	case connect.TopicsKey, connect.TopicsRegexKey:
		return p.Direction == report.Sink && p.Config.Lacks(connect.TopicsKey) && p.Config.Lacks(connect.TopicsRegexKey)
	case connect.TransformsKey, connect.PredicatesKey:
		return len(p.Config.WithPrefix(key+".")) > 0
	}
	return key != connect.NameKey
}

// withPrefixAdded recognises a converter's or a client's key that stands bare among the connector's.
func (p *Pass) withPrefixAdded(key string, unread bool) string {
	converter, client := p.ValueConverter, "producer"
	if p.Direction == report.Sink {
		client = "consumer"
	}
	var meant string
	switch {
	case (unread || key == "schemas.enable") && !converter.Inherited && converter.Plugin.Key(key) != nil:
		meant = converter.Prefix + key
	case unread && catalog.Worker().Key(key) == nil && catalog.Client(client).Key(key) != nil:
		meant = client + ".override." + key
	}
	if meant == "" || !p.Config.Lacks(meant) {
		return ""
	}
	return meant
}

// withPrefixMended recognises transform.mask.type and value.convertor.schemas.enable.
func (p *Pass) withPrefixMended(key string) string {
	if len(p.components) > maxAliasesToCompare {
		return ""
	}
	for _, component := range p.components[1:] {
		length := len(component.Prefix)
		for end := length - 2; end <= min(length, len(key)-1); end++ {
			if key[end] != '.' {
				continue
			}
			if _, near := slips(key[:end+1], component.Prefix, 1); near && p.Config.Lacks(component.Prefix+key[end+1:]) {
				return component.Prefix + key[end+1:]
			}
		}
	}
	return ""
}
