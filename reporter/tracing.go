package reporter

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/connectlint/connectlint/analyzer/report"
)

const (
	declareHint = "The settings can declare an in-house plugin, so that tracing goes past it; see docs/settings.md."

	maxCauses            = 5
	maxConnectorsOfCause = 3
)

// tracing tells how far the probes got.
type tracing struct {
	complete, total int
	// stops has the commonest cause first.
	stops      []stop
	declarable bool
}

type stop struct {
	cause      string
	connectors []string
}

func tracingOf(r *report.Report) tracing {
	result := tracing{total: len(r.Connectors)}
	positions := map[string]int{}
	for i := range r.Connectors {
		c := &r.Connectors[i]
		if c.Untraced == "" {
			result.complete++
			continue
		}
		position, listed := positions[c.Untraced]
		if !listed {
			position = len(result.stops)
			positions[c.Untraced], result.stops = position, append(result.stops, stop{cause: c.Untraced})
		}
		result.stops[position].connectors = append(result.stops[position].connectors, c.Name)
		result.declarable = result.declarable || c.Declarable
	}
	slices.SortStableFunc(result.stops, func(a, b stop) int { return cmp.Compare(len(b.connectors), len(a.connectors)) })
	return result
}

func (t tracing) sentence() string {
	return fmt.Sprintf("Traced %d of %s to the end.", t.complete, count(t.total, "connector"))
}

// reasons gives a line to each of the commonest causes.
func (t tracing) reasons() []string {
	lines := convert(t.stops[:min(len(t.stops), maxCauses)], func(s stop) string {
		names := convert(s.connectors, func(name string) string { return `"` + clip(name, maxLabel) + `"` })
		return s.cause + ": " + series(capped(names, maxConnectorsOfCause))
	})
	if len(t.stops) > maxCauses {
		lines = append(lines, "and "+count(len(t.stops)-maxCauses, "other cause"))
	}
	return lines
}
