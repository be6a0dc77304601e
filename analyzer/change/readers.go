package change

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// readers returns the head's sinks that read a source's topics.
func (p *pass) readers() []flow.Link {
	if p.now.Direction != report.Source {
		return nil
	}
	return p.now.Neighbours
}

// readersOf keeps those that read the topic of one trip.
func (p *pass) readersOf(t *trip) []flow.Link {
	topic := t.now.Record.Topic
	return slices.DeleteFunc(slices.Clone(p.readers()), func(link flow.Link) bool { return topic.Kind == record.ExactTopic && link.Topic != topic.Name })
}

func namesOf(links []flow.Link) (names []string) {
	for _, link := range links {
		names = append(names, link.Name)
	}
	return distinct(names)
}

// clause words some readers for a message, and is "" for none.
func clause(links []flow.Link, start, one, several string) string {
	names := namesOf(links)
	if names == nil {
		return ""
	}
	return start + quoted(names) + agree(names, one, several)
}

func readBy(links []flow.Link) string { return clause(links, ", and ", " reads it", " read it") }

func mustCope(links []flow.Link) string {
	return clause(links, ", which affects ", "", "")
}

func leftBehind(links []flow.Link) string {
	return clause(links, ", and ", " is left with nothing new to read", " are left with nothing new to read")
}
