package reporter

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// Mermaid returns the source of a connector's diagram.
func Mermaid(c report.Connector) string { return pipelineGraph(&c).mermaid() }

// DrawMermaid writes a fenced block for each connector.
func DrawMermaid(w io.Writer, r *report.Report) error {
	out := bufio.NewWriter(w)
	separator := ""
	for _, c := range r.Connectors {
		_, _ = out.WriteString(separator + fenced("mermaid", Mermaid(c)))
		separator = "\n"
	}
	return out.Flush()
}

// mermaidHeader tightens the spacing, and leaves line breaks to us, because Mermaid cannot break a
// long name. It sets no theme, so that GitHub's light or dark one applies.
const mermaidHeader = `---
config:
  themeVariables: {fontSize: 14px}
  flowchart: {rankSpacing: 24, nodeSpacing: 24, padding: 8, wrappingWidth: 600}
---
flowchart `

// mermaidLook is how a kind of node is drawn. The fill is translucent, to suit either theme's text,
// and shape or wording always says what the colour says.
type mermaidLook struct{ class, open, close, color string }

const faultColor = "#f85149"

var mermaidLooks = [...]mermaidLook{
	connectorNode: {"connector", "[[", "]]", "#388bfd"},
	transformNode: {"transform", "(", ")", "#a371f7"},
	converterNode: {"converter", "[", "]", "#8b949e"},
	topicNode:     {"topic", "([", "])", "#2ea043"},
	gateNode:      {"gate", "{{", "}}", "#bb8009"},
	outcomeNode:   {"outcome", "[", "]", faultColor},
	neighbourNode: {"neighbour", "[[", "]]", "#8b949e"},
}

// The longest rows of text, in characters, such that nodes side by side fit GitHub's 700 pixels.
const (
	aloneColumns  = 62
	sharedColumns = 46
	asideColumns  = 24
	// Mermaid 11 cuts an edge's label off at 200 pixels.
	edgeColumns = 24
)

// mermaidColumns tells how wide a node may be, from what may stand beside it.
func (g *graph) mermaidColumns(id int) int {
	switch n := g.nodes[id]; {
	case n.failure:
		return asideColumns
	case !n.guarded, n.kind == gateNode, slices.ContainsFunc(g.edges, func(e edge) bool { return e.to == id && e.kind == flowEdge && e.label != "" }):
		return sharedColumns
	default:
		return aloneColumns
	}
}

func (g *graph) mermaid() string {
	var source strings.Builder
	source.WriteString(mermaidHeader + "TB\n")
	g.writeMermaidNodes(&source, "  ", false)
	source.WriteString("  subgraph guarded [\" \"]\n")
	g.writeMermaidNodes(&source, "    ", true)
	source.WriteString("  end\n")
	for _, e := range g.edges {
		source.WriteString("  " + e.mermaid() + "\n")
	}
	for id, n := range g.nodes {
		// Without this invisible link, each dead end would push the rest of the chain sideways.
		if _, continues := g.edgeFrom(id, flowEdge); n.guarded && !continues {
			source.WriteString("  " + mermaidID(id) + " ~~~ " + mermaidID(id+1) + "\n")
		}
	}
	g.writeMermaidStyles(&source)
	source.WriteString("  style guarded fill:none,stroke:#8b949e,stroke-dasharray:2 4\n")
	return source.String()
}

// writeMermaidNodes writes the last node first. Mermaid 11 hangs a subgraph's edge on its first node,
// and the failure path takes least room beside the end of the pipeline.
func (g *graph) writeMermaidNodes(source *strings.Builder, indent string, guarded bool) {
	for id, n := range slices.Backward(g.nodes) {
		if n.guarded == guarded {
			source.WriteString(indent + mermaidID(id) + n.mermaid(g.mermaidColumns(id)) + "\n")
		}
	}
}

func (n node) mermaid(limit int) string {
	look, rows := mermaidLooks[n.kind], n.mermaidRows(limit)
	if n.kind == topicNode && (len(rows) > 3 || len(rows) > 2 && n.edit != "") {
		// A tall stadium's round ends would cut through the text.
		look.open, look.close = "(", ")"
	}
	return look.open + `"` + strings.Join(rows, "<br>") + `"` + look.close + ":::" + look.class
}

func (g *graph) writeMermaidStyles(source *strings.Builder) {
	var used [len(mermaidLooks)]bool
	for id, n := range g.nodes {
		used[n.kind] = true
		if n.edit == report.StageRemoved || n.edit == cutOff {
			fmt.Fprintf(source, "  style %s fill:%s22,stroke:%[2]s,stroke-width:3px,stroke-dasharray:8 5\n", mermaidID(id), lookOf(n.edit).color)
		} else if n.edit != "" {
			fmt.Fprintf(source, "  style %s fill:%s33,stroke:%[2]s,stroke-width:3px\n", mermaidID(id), lookOf(n.edit).color)
		} else if len(n.faults) > 0 {
			fmt.Fprintf(source, "  style %s fill:%s22,stroke:%[2]s,stroke-width:3px\n", mermaidID(id), faultColor)
		} else if n.unseen {
			fmt.Fprintf(source, "  style %s stroke-dasharray:4 4\n", mermaidID(id))
		}
	}
	for kind, look := range mermaidLooks {
		// Beside an edit the rest is grey, so that the eye goes to the change.
		if g.showsEdits() {
			look.color = mermaidLooks[converterNode].color
		}
		if used[kind] {
			fmt.Fprintf(source, "  classDef %s fill:%s22,stroke:%[2]s\n", look.class, look.color)
		}
	}
}

// mermaidID never uses a name from the config: "end", "class" and others are reserved.
func mermaidID(id int) string {
	if id == anyGuarded {
		return "guarded"
	}
	return "n" + strconv.Itoa(id)
}

func (e edge) mermaid() string {
	arrow := "-->"
	if e.kind == failureEdge {
		arrow = "-.->"
	}
	var rows []string
	for _, caption := range e.captions() {
		rows = append(rows, convert(wrap(caption, edgeColumns), mermaidText)...)
	}
	if rows != nil {
		arrow += `|"` + strings.Join(rows, "<br>") + `"|`
	}
	return mermaidID(e.from) + " " + arrow + " " + mermaidID(e.to)
}
