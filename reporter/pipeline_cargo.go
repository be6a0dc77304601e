package reporter

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

const (
	// shortChain is the most transforms of a diagram that repeats a label on every edge.
	shortChain = 4
	// maxRoutedTopics is the most names on one edge.
	maxRoutedTopics = 2
)

// carrying labels the edge that leaves a box with what its stages pass on.
func carrying(open []edge, stages ...report.Stage) []edge {
	open[0].carries = cargoOf(stages)
	switch names := stages[0].RoutedTo; {
	case len(names) == 1:
		open[0].topic = "as topic " + names[0]
	case len(names) > 1:
		open[0].topic = "as topics " + series(capped(names, maxRoutedTopics))
	}
	return open
}

func cargoOf(stages []report.Stage) string {
	var kinds []string
	for _, stage := range stages {
		if stage.Carries != "" && !slices.Contains(kinds, stage.Carries) {
			kinds = append(kinds, stage.Carries)
		}
	}
	if len(kinds) > 2 {
		return "mixed"
	}
	return strings.Join(kinds, " or ")
}

// markEmptyEdges labels the edges past a stage that lets no ordinary record through.
func (g *graph) markEmptyEdges() {
	loaded := false
	for i := range g.edges {
		e := &g.edges[i]
		if loaded && e.carries == "" && e.label == "" && g.nodes[e.from].edit != report.StageRemoved {
			e.carries = "no data"
		}
		loaded = loaded || e.carries != ""
	}
}

// omitRepeatedCargo leaves a long chain's labels only where the record changes.
func (g *graph) omitRepeatedCargo() {
	transforms := 0
	for _, n := range g.nodes {
		if n.kind == transformNode {
			transforms++
		}
	}
	if transforms <= shortChain {
		return
	}
	last := ""
	for i := range g.edges {
		switch e := &g.edges[i]; {
		case e.carries == last && e.topic == "":
			e.carries = ""
		case e.carries != "":
			last = e.carries
		}
	}
}
