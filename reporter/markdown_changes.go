package reporter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// changeItem gives a change its line in the summary. It has no permalink, which every push would outdate.
func changeItem(c change) string {
	switch first := c.connectors[0]; {
	case c.shared():
		return "- **" + prose(c.headline()) + "**\n" + strings.Join(convert(c.effects(), func(effect string) string { return "  - For " + prose(effect) + "\n" }), "")
	case c.removed:
		return fmt.Sprintf("- %s was removed from %s: %s\n", code(first.Name), code(cmp.Or(first.Overlay, first.File)), prose(aftermath(first)))
	default:
		return fmt.Sprintf("- %s: %s <sub>%s</sub>\n", boldName(first), markdownEffect(first), code(cmp.Or(first.Overlay, first.File)))
	}
}

// pipelineSections draw the connectors that run differently, or all of them when there is no base.
// Those that share a cause have a section of their own, and are folded away in it.
func pipelineSections(r *report.Report, changes []change, opts MarkdownOptions) []section {
	unposted := func(connectors []*report.Connector) []*report.Connector {
		return slices.DeleteFunc(slices.Clone(connectors), func(c *report.Connector) bool {
			return opts.PostedInline[c.ID] || opts.NoDiagrams && len(reviewOf(c).Settings)+len(reviewOf(c).Records) == 0
		})
	}
	draw := func(c *report.Connector) string {
		heading := reviewHeading(c, opts.Link)
		if len(changes) == 1 && !changes[0].shared() {
			// Its sentence stands just above.
			heading = boldName(c) + " · " + markdownFacts(c, opts.Link) + "\n"
		}
		return heading + reviewBody(c, opts.Link, !opts.NoDiagrams)
	}
	drawings := func(heading string, connectors []*report.Connector) section {
		s := newSection(heading, "diagram", unposted(connectors), draw)
		s.separator = "\n---\n\n"
		return s
	}
	var alone []*report.Connector
	var shared []section
	for _, c := range changes {
		if c.shared() {
			s := drawings(prose(c.headline()), c.connectors)
			s.opening = strings.TrimPrefix(foldedSettings(c.settings(), opts.Link)+"\n", "\n") + foldStart("Each connector, before and after")
			s.closing = foldEnd
			shared = append(shared, s)
		} else if c.drawn() {
			alone = append(alone, c.connectors[0])
		}
	}
	for i := 0; i < len(r.Connectors) && !r.Compared; i++ {
		alone = append(alone, &r.Connectors[i])
	}
	return append([]section{drawings("Pipelines", alone)}, shared...)
}
