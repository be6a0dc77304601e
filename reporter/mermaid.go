package reporter

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/connectlint/connectlint/analyzer/report"
)

// Mermaid returns the source of a connector's diagram.
func Mermaid(c report.Connector) string { return pipelineGraph(&c).mermaid() }

// DrawMermaid writes a fenced block for each connector.
func DrawMermaid(w io.Writer, r *report.Report) error {
	blocks := convert(r.Connectors, func(c report.Connector) string { return fenced("mermaid", Mermaid(c)) })
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

// mermaidHeader tightens the spacing, and leaves line breaks to us, because Mermaid cannot break a
// long name. It sets no theme, so that GitHub's light or dark one applies.
const mermaidHeader = `---
config:
  flowchart: {rankSpacing: 24, nodeSpacing: 24, padding: 8, wrappingWidth: 600}
---
flowchart TB
`

// The widths, in characters, let the pipeline and the failure path share a column of 700 pixels.
const (
	pipelineColumns = 44
	failureColumns  = 22
)

// mermaidLook is how a kind of node is drawn. The fill is translucent, to suit either theme's text,
// and shape or wording always says what the colour says.
type mermaidLook struct{ class, open, close, color string }

var mermaidLooks = [...]mermaidLook{
	connectorNode: {"connector", "[[", "]]", "#388bfd"},
	transformNode: {"transform", "(", ")", "#a371f7"},
	converterNode: {"converter", "[", "]", "#8b949e"},
	topicNode:     {"topic", "([", "])", "#2ea043"},
	gateNode:      {"gate", "{{", "}}", "#bb8009"},
	outcomeNode:   {"outcome", "[", "]", "#f85149"},
}

func (g *graph) mermaid() string {
	var source strings.Builder
	source.WriteString(mermaidHeader)
	g.writeMermaidNodes(&source, "  ", false)
	source.WriteString("  subgraph guarded [\" \"]\n")
	g.writeMermaidNodes(&source, "    ", true)
	source.WriteString("  end\n")
	for _, e := range g.edges {
		source.WriteString("  " + e.mermaid() + "\n")
	}
	g.writeMermaidStyles(&source)
	return source.String()
}

func (g *graph) writeMermaidNodes(source *strings.Builder, indent string, guarded bool) {
	for id, n := range g.nodes {
		if look := mermaidLooks[n.kind]; n.guarded == guarded {
			fmt.Fprintf(source, "%s%s%s\"%s\"%s:::%s\n", indent, mermaidID(id), look.open, n.mermaidLabel(), look.close, look.class)
		}
	}
}

func (g *graph) writeMermaidStyles(source *strings.Builder) {
	var used [len(mermaidLooks)]bool
	for id, n := range g.nodes {
		used[n.kind] = true
		if n.unseen {
			fmt.Fprintf(source, "  style %s stroke-dasharray:4 4\n", mermaidID(id))
		}
	}
	for kind, look := range mermaidLooks {
		if used[kind] {
			fmt.Fprintf(source, "  classDef %s fill:%s22,stroke:%[2]s\n", look.class, look.color)
		}
	}
	source.WriteString("  style guarded fill:none,stroke:#8b949e,stroke-dasharray:2 4\n")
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
	if e.label != "" {
		arrow += `|"` + mermaidText(e.label) + `"|`
	}
	return mermaidID(e.from) + " " + arrow + " " + mermaidID(e.to)
}

func (n node) mermaidLabel() string {
	limit := pipelineColumns
	if n.failure {
		limit = failureColumns
	}
	label := "<b>" + mermaidLines(n.title, limit) + "</b>"
	if n.caption != "" {
		separator := " · "
		if columns(n.title+separator+n.caption) > limit {
			separator = "<br>"
		}
		label += separator + mermaidLines(n.caption, limit)
	}
	for _, l := range n.lines {
		if text := mermaidLines(l.text, limit); l.remark {
			label += "<br><i>" + text + "</i>"
		} else {
			label += "<br>" + text
		}
	}
	return label
}

func mermaidLines(text string, limit int) string {
	return strings.Join(convert(wrap(spellInvisible(text), limit), mermaidText), "<br>")
}

// mermaidText escapes text for a quoted label. Mermaid reads HTML, Markdown, maths, icons and its own
// keywords even there, so all ASCII but a few harmless characters is written as an entity.
func mermaidText(text string) string {
	var escaped strings.Builder
	for offset, r := range text {
		switch {
		case r == 'ﬂ' || r == '¶':
			// Mermaid marks entities with these two, and decodes them however they are written.
			escaped.WriteString(mermaidText(fmt.Sprintf(`\u%04x`, r)))
		case unicode.IsSpace(r) && strings.HasSuffix(text[:offset], "direction"),
			r <= unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" .,-", r):
			escaped.WriteString("#" + strconv.Itoa(int(r)) + ";")
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
