package reporter

import (
	"slices"
	"unicode/utf8"

	"github.com/connectlint/connectlint/analyzer/report"
)

// graph is a diagram before it takes a form. Its text is not yet escaped.
type graph struct {
	// nodes are in reading order, and a node's index is its id.
	nodes []node
	edges []edge
}

type nodeKind int

const (
	connectorNode nodeKind = iota
	transformNode
	converterNode
	topicNode
	gateNode
	outcomeNode
	neighbourNode
)

type node struct {
	kind  nodeKind
	title string
	// named tells that the title is a name from the config, not our own words.
	named bool
	// caption says what the title is, such as a transform's class.
	caption  string
	lines    []line
	location report.Location
	// faults say how the stage fails.
	faults []string
	edit   report.Edit
	// unseen marks what the files do not show.
	unseen bool
	// guarded marks the stages whose failures errors.tolerance governs.
	guarded bool
	// failure marks the nodes that only a failed record reaches.
	failure bool
}

// line is a setting or a name under a node's title, or a remark of ours.
type line struct {
	text   string
	remark bool
	// edit is set where the lines of one box differ in it.
	edit report.Edit
	// location is set where the line is about another place than its node.
	location report.Location
}

// marked returns the text with its edit, if it has one.
func (l line) marked() string {
	if l.edit == "" {
		return l.text
	}
	return lookOf(l.edit).sign + " " + l.text + " (" + string(l.edit) + ")"
}

// faultSign marks a failing stage where there is no colour. It has no emoji form.
const faultSign = "✗"

func remark(text string) line { return line{text: text, remark: true} }

type edgeKind int

const (
	flowEdge edgeKind = iota
	bypassEdge
	failureEdge
)

// anyGuarded starts an edge that leaves from any of the guarded nodes.
const anyGuarded = -1

type edge struct {
	from, to int
	kind     edgeKind
	label    string
	// carries says what travels on the edge, and topic where a transform has just routed it.
	carries, topic string
}

// captions returns what is written on the edge, a line each.
func (e edge) captions() []string {
	return slices.DeleteFunc([]string{e.label, e.carries, e.topic}, func(text string) bool { return text == "" })
}

// join adds a node, ends the open edges at it, and returns the edge that leaves it.
func (g *graph) join(open []edge, n node) []edge {
	id := len(g.nodes)
	g.nodes = append(g.nodes, n)
	for _, e := range open {
		e.to = id
		g.edges = append(g.edges, e)
	}
	if n.failure {
		return []edge{{from: id, kind: failureEdge}}
	}
	return []edge{{from: id}}
}

const (
	// maxLabel is the most characters shown of one name or setting.
	maxLabel = 120
	// maxGraphText is the most shown of them all. Escaped, they must fit Mermaid's 50,000 characters
	// and, with the list in words, one comment.
	maxGraphText = 4000
)

// shorten clips the longest texts until the graph is within both limits.
func (g *graph) shorten() {
	for limit, total := maxLabel, maxGraphText+1; total > maxGraphText; limit -= limit/4 + 1 {
		total = 0
		fit := func(text *string) {
			*text = clip(spellInvisible(*text), limit)
			total += utf8.RuneCountInString(*text)
		}
		for i := range g.nodes {
			n := &g.nodes[i]
			fit(&n.title)
			fit(&n.caption)
			for j := range n.lines {
				fit(&n.lines[j].text)
			}
			for j := range n.faults {
				fit(&n.faults[j])
			}
		}
		for i := range g.edges {
			fit(&g.edges[i].topic)
		}
	}
}

// edgeFrom finds the first edge of a kind that leaves a node.
func (g *graph) edgeFrom(id int, kind edgeKind) (edge, bool) {
	for _, e := range g.edges {
		if e.from == id && e.kind == kind {
			return e, true
		}
	}
	return edge{}, false
}

func (g *graph) failureNodes() (nodes []node) {
	for _, n := range g.nodes {
		if n.failure {
			nodes = append(nodes, n)
		}
	}
	return nodes
}
