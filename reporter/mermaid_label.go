package reporter

import (
	"strconv"
	"strings"
	"unicode"
)

// mermaidRows lays out a node's text in rows of at most limit columns.
func (n node) mermaidRows(limit int) []string {
	label := labelRows{limit: limit}
	label.add(badge(n.edit), "b")
	label.add(n.title, "b")
	label.add(n.caption, "")
	for i, l := range n.lines {
		// Chains and lists of topics can be long, so they fill their rows.
		if fills := n.kind == transformNode || n.kind == gateNode || n.kind == topicNode && i > 0; !fills || l.edit != "" || i > 0 && n.lines[i-1].edit != "" {
			label.room = 0
		}
		if l.remark {
			label.add(l.text, "i")
		} else {
			label.add(l.marked(), "")
		}
	}
	for _, fault := range n.faults {
		label.room = 0
		label.add(faultSign+" "+fault, "b")
	}
	return label.rows
}

type labelRows struct {
	rows []string
	// room is what the last row has left of limit.
	limit, room int
}

// add puts text on the last row if all of it fits, and else on new rows. The tag may be empty.
func (label *labelRows) add(text, tag string) {
	const separator = " · "
	for _, part := range wrap(text, label.limit) {
		markup := mermaidText(part)
		if tag != "" {
			markup = "<" + tag + ">" + markup + "</" + tag + ">"
		}
		if label.room -= columns(separator) + columns(text); label.room >= 0 {
			label.rows[len(label.rows)-1] += separator + markup
			continue
		}
		label.rows, label.room = append(label.rows, markup), label.limit-columns(part)
	}
}

// wordJoiner is U+2060, which takes no room.
const wordJoiner = "#8288;"

// mermaidText escapes text for a quoted label. Mermaid reads HTML, Markdown and its own keywords even
// there, so all ASCII but a few harmless characters is written as an entity.
func mermaidText(text string) string {
	// Mermaid marks entities with these two, and decodes them however they are written.
	text = strings.ReplaceAll(strings.ReplaceAll(text, "ﬂ", `\ufb02`), "¶", `\u00b6`)
	var escaped strings.Builder
	escaped.Grow(2 * len(text))
	for offset, r := range text {
		if formsMermaidSyntax(text[:offset], text[offset:]) {
			escaped.WriteString(wordJoiner)
		}
		if r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .,-", r) {
			escaped.WriteRune(r)
		} else {
			escaped.WriteString("#" + strconv.Itoa(int(r)) + ";")
		}
	}
	return escaped.String()
}

// formsMermaidSyntax tells whether two texts together make maths, a line break, an icon or a keyword.
// An entity is no defence, since Mermaid 11 looks again after decoding, so wordJoiner must part them.
func formsMermaidSyntax(before, after string) bool {
	for _, halves := range [...][2]string{{"$", "$"}, {`\`, "n"}, {":", "fa-"}, {"direction", ""}} {
		if strings.HasPrefix(after, halves[1]) && strings.HasSuffix(before, halves[0]) {
			return true
		}
	}
	return false
}
