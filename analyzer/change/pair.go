// Package change compares a pull request's head with its base.
package change

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/flow"
)

// Comparison ties each of the head's connectors to the one that it was in the base.
type Comparison struct {
	// Removed are the base's connectors that have no partner, in file order.
	Removed []*connect.Connector

	base, head    *Side
	renames       map[string]string
	before, after map[*connect.Connector]*connect.Connector
	routes        map[*connect.Connector]*flow.Route
	deltas        map[*connect.Connector]*Delta
	// stranded are the head's sinks that each of the base's sources leaves without a writer.
	stranded map[*connect.Connector][]flow.Link
	// repaired are the base's settings that had an error. To edit one loses nothing.
	repaired map[*connect.Setting]bool
}

// identity is what two connectors must share to be paired in one round.
type identity struct{ place, name string }

// Compare pairs connectors one to one, and finds what differs. renames maps a head path to its base path.
func Compare(base, head *Side, renames map[string]string) *Comparison {
	count := len(head.Connectors)
	c := &Comparison{
		base: base, head: head, renames: renames,
		before: make(map[*connect.Connector]*connect.Connector, count), after: make(map[*connect.Connector]*connect.Connector, count),
		routes: make(map[*connect.Connector]*flow.Route, 2*count), deltas: map[*connect.Connector]*Delta{}, stranded: map[*connect.Connector][]flow.Link{},
	}
	for _, route := range slices.Concat(base.Routes, head.Routes) {
		c.routes[route.Connector] = route
	}
	olds, news := base.Connectors, head.Connectors
	olds, news = c.pair(olds, news, false, func(connector *connect.Connector, file string) identity {
		return identity{file + "\x00" + connector.Overlay.Folder(), connector.Name}
	})
	olds, news = c.pair(olds, news, false, func(connector *connect.Connector, _ string) identity {
		return identity{connector.Environment.String(), connector.Name}
	})
	olds, news = c.pair(olds, news, true, func(connector *connect.Connector, file string) identity {
		return identity{file + "\x00" + connector.Overlay.Folder(), connector.Component.FullClass()}
	})
	// A base that got its first overlay, or an overlay that moved.
	olds, news = c.pair(olds, news, false, func(connector *connect.Connector, file string) identity {
		return identity{file, connector.BaseName()}
	})
	// A file that moved to another folder, where no rename was reported.
	olds, news = c.pair(olds, news, true, func(connector *connect.Connector, _ string) identity {
		return identity{connector.Environment.Wider().String() + "\x00" + connector.Component.FullClass(), connector.Name}
	})
	// A connector that was renamed together with its file.
	olds, _ = c.pair(olds, news, true, func(connector *connect.Connector, _ string) identity {
		return identity{connector.Environment.String(), settingsButName(connector)}
	})
	c.Removed = c.withoutUnreadable(olds)
	c.measure()
	return c
}

// pair matches connectors of equal identity in file order, and returns those that are left.
func (c *Comparison) pair(olds, news []*connect.Connector, onlyIfAlone bool, identify func(*connect.Connector, string) identity) (oldsLeft, newsLeft []*connect.Connector) {
	waiting, rivals := make(map[identity][]*connect.Connector, len(olds)), map[identity]int{}
	for _, old := range olds {
		id := identify(old, old.File().Path)
		waiting[id] = append(waiting[id], old)
	}
	ids := make([]identity, len(news))
	for i, connector := range news {
		ids[i] = identify(connector, c.BasePath(connector.File().Path))
		rivals[ids[i]]++
	}
	taken := make(map[*connect.Connector]bool, len(olds))
	for i, connector := range news {
		candidates := waiting[ids[i]]
		if len(candidates) == 0 || onlyIfAlone && (len(candidates) > 1 || rivals[ids[i]] > 1 || c.unrelated(candidates[0], connector)) {
			newsLeft = append(newsLeft, connector)
			continue
		}
		c.after[candidates[0]] = connector
		c.before[connector], taken[candidates[0]], waiting[ids[i]] = candidates[0], true, candidates[1:]
	}
	for _, old := range olds {
		if !taken[old] {
			oldsLeft = append(oldsLeft, old)
		}
	}
	return oldsLeft, newsLeft
}

// unrelated tells two connectors apart whose files git takes for one, since they look alike.
func (c *Comparison) unrelated(old, now *connect.Connector) bool {
	return old.Name != now.Name && old.File().Path != now.File().Path && readOtherInputs(c.routes[old], c.routes[now])
}

func settingsButName(connector *connect.Connector) string {
	var lines []string
	for _, setting := range connector.Config.Settings {
		if setting.Key != connect.NameKey {
			lines = append(lines, setting.Key+"="+setting.Value)
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// withoutUnreadable leaves out connectors whose file the head could not read: they may still be there.
func (c *Comparison) withoutUnreadable(olds []*connect.Connector) []*connect.Connector {
	unreadable := map[string]bool{}
	for _, broken := range c.head.Broken {
		unreadable[c.BasePath(broken.Span.File.Path)] = true
	}
	for _, skipped := range c.head.Skipped {
		unreadable[c.BasePath(skipped.File)] = true
	}
	var removed []*connect.Connector
	for _, old := range olds {
		if !old.IsIn(func(file string) bool { return unreadable[file] }) {
			removed = append(removed, old)
		}
	}
	return removed
}

// Before returns what a head connector was in the base, or nil if it is new.
func (c *Comparison) Before(connector *connect.Connector) *connect.Connector {
	return c.before[connector]
}

// BasePath returns the path that a head file had in the base.
func (c *Comparison) BasePath(file string) string {
	if old, renamed := c.renames[file]; renamed {
		return old
	}
	return file
}
