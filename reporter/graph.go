package reporter

import "github.com/connectlint/connectlint/analyzer/report"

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
}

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
}

// maxLabel is the most characters shown of one name or setting.
const maxLabel = 120

// add appends a node and returns its id.
func (g *graph) add(n node) int {
	n.title, n.caption = clip(n.title, maxLabel), clip(n.caption, maxLabel)
	for i := range n.lines {
		n.lines[i].text = clip(n.lines[i].text, maxLabel)
	}
	g.nodes = append(g.nodes, n)
	return len(g.nodes) - 1
}

// join adds alternative nodes, ends the open edges at each, and returns the edges that leave them.
func (g *graph) join(open []edge, alternatives ...node) (leaving []edge) {
	for _, n := range alternatives {
		id := g.add(n)
		for _, e := range open {
			e.to = id
			g.edges = append(g.edges, e)
		}
		out := edge{from: id}
		if n.failure {
			out.kind = failureEdge
		}
		leaving = append(leaving, out)
	}
	return leaving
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
