package reporter

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/report"
)

// neighbour is a connector across the topics, and what the change does to it.
type neighbour struct {
	report.Neighbour
	edit report.Edit
}

// neighboursOf lists each connector once, whether it shares a topic or the change reaches it.
func neighboursOf(c *report.Connector) []neighbour {
	review := reviewOf(c)
	identity := func(n report.Neighbour) [2]string { return [2]string{n.Name, n.Location.File} }
	linked, reached := map[[2]string]bool{}, map[[2]string]bool{}
	for _, n := range c.Neighbours {
		linked[identity(n)] = true
	}
	for _, n := range review.Reaches {
		reached[identity(n)] = true
	}
	return convert(groupBy(slices.Concat(review.Reaches, c.Neighbours), identity), func(links []report.Neighbour) neighbour {
		switch id := identity(links[0]); {
		case !linked[id]:
			return neighbour{links[0], cutOff}
		case reached[id]:
			return neighbour{links[0], affected}
		}
		return neighbour{Neighbour: links[0]}
	})
}

// neighboursBox holds the connectors across the topics, which are not none.
func neighboursBox(neighbours []neighbour, noun string) node {
	first := neighbours[0]
	if len(neighbours) == 1 {
		return node{kind: neighbourNode, title: first.Name, named: true, caption: first.Plugin, location: first.Location, edit: first.edit}
	}
	box := node{kind: neighbourNode, title: count(len(neighbours), noun), edit: first.edit}
	mixed := slices.ContainsFunc(neighbours, func(n neighbour) bool { return n.edit != first.edit })
	if mixed {
		box.edit = affected
	}
	box.lines = limitedLines(convert(neighbours, func(n neighbour) line {
		if !mixed {
			n.edit = ""
		}
		return line{text: n.Name, location: n.Location, edit: n.edit}
	}), maxNeighbours)
	return box
}

// linkLabel says what the connectors in a box do with the topics, or did.
func linkLabel(box node, verb string) string {
	if box.edit == cutOff {
		return "no longer " + verb
	}
	return verb
}
