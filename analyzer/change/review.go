package change

import (
	"cmp"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/parallel"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/sample"
	"github.com/connectlint/connectlint/analyzer/settings"
)

// Side is the base or the head.
type Side struct {
	*connect.Project
	// Routes are in the order of the connectors.
	Routes   []*flow.Route
	Settings *settings.Settings
	Material map[*connect.Connector]Material
	// Schemas are the Avro files that anything uses.
	Schemas []*document.File
}

// Material is what a connector's records are made from.
type Material struct {
	Samples []sample.File
	// Schemas returns those that the samples use. It is set if there are samples.
	Schemas func(*connect.Connector) *sample.Schemas
	// Avro are the schema files that it uses.
	Avro []*document.File
	// Texts are the contents of all of these, by a name that a move keeps.
	Texts map[string]string
}

// measure finds what differs about each connector.
func (c *Comparison) measure() {
	for _, d := range parallel.Map(c.head.Routes, c.examine) {
		if d != nil {
			c.deltas[d.now.Connector] = d
		}
	}
	for _, old := range c.Removed {
		c.deltas[old] = &Delta{old: c.routes[old]}
	}
	c.findStranded()
}

func (c *Comparison) examine(now *flow.Route) *Delta {
	d := c.deltaOf(c.routes[c.before[now.Connector]], now)
	if d == nil || d.Status != report.Modified || d.old.Direction != d.now.Direction {
		return d
	}
	d.followBoth()
	d.compareProbes()
	if material := c.head.Material[now.Connector]; material.Samples != nil {
		d.compareSamples(material, c.head.Settings.ShowSampleValues)
	}
	return d
}

// Delta returns what differs about a head's connector or a removed one, or nil if nothing does.
func (c *Comparison) Delta(connector *connect.Connector) *Delta { return c.deltas[connector] }

// Review describes a delta once the findings are made. locate turns a span into a location.
func (c *Comparison) Review(d *Delta, locate func(document.Span) report.Location) *report.Review {
	review := &report.Review{Effect: c.sentence(d), Records: d.records}
	if d.Status == report.Modified {
		review.Cause = d.cause()
	}
	for _, change := range d.settings {
		review.Settings = append(review.Settings, report.SettingChange{
			Key: change.name(), Before: change.shown(change.old), After: change.shown(change.now), Origin: change.origin,
			Location: locate(cmp.Or(change.now.Setting, d.now.Anchor()).Span()),
		})
	}
	for _, link := range c.reached(d) {
		review.Reaches = append(review.Reaches, link.Neighbour(locate))
	}
	return review
}

// reached returns the readers of a source whose output differs, and the writers that gain or lose a sink.
func (c *Comparison) reached(d *Delta) (links []flow.Link) {
	var olds, news []flow.Link
	if d.old != nil {
		for _, link := range d.old.Neighbours {
			if route := c.routes[c.after[link.Connector]]; route != nil {
				olds = append(olds, flow.Link{Route: route, Topic: link.Topic})
			}
		}
	}
	if d.now != nil {
		news = d.now.Neighbours
	}
	alters := d.now != nil && d.now.Direction == report.Source && (len(d.records) > 0 || len(d.effects) > 0)
	for _, link := range slices.Concat(news, olds) {
		if (alters || slices.Contains(olds, link) != slices.Contains(news, link)) && !slices.Contains(links, link) {
			links = append(links, link)
		}
	}
	return links
}
