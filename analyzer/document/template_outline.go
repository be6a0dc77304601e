package document

import (
	"strings"
	"unicode"
)

// outliner sorts a template's actions into those that shape the document and those that are part of a value.
type outliner struct {
	view     *View
	actions  []Range
	template *Template
	open     []openBranch
}

type openBranch struct {
	start int
	loops bool
	// inValue tells that it starts in the middle of a key or a value.
	inValue bool
}

// take adds an action to the outline, and tells whether it is part of a value, which it makes unknown.
func (o *outliner) take(index int) (inValue bool) {
	action, text := o.actions[index], o.view.Text
	written := text[action.Start:action.End]
	role := roleOf(written)
	before, after := o.before(index), o.after(index)
	alone := before == "" && after == ""
	o.template.Computes = o.template.Computes || strings.ContainsFunc(written, unicode.IsLower) && !strings.HasPrefix(written, "${{")
	if role.writes {
		// nindent starts a line of its own.
		inserts := alone || after == "" && strings.HasSuffix(before, ":") && strings.Contains(written, "nindent")
		if inserts {
			o.template.Insertions = append(o.template.Insertions, o.view.Span(action.Start, action.End))
		}
		return !inserts
	}
	guardsComma := strings.HasPrefix(after, ",") && (after == "," || before == "") && (before == "" || strings.HasSuffix(before, `"`) || strings.HasSuffix(before, "}"))
	inValue = before != "" && !guardsComma && (!strings.HasSuffix(before, ",") || after != "" && after[0] != '"') && (after != "" || !strings.HasSuffix(before, "{"))
	if last := len(o.open) - 1; role.closes && last >= 0 {
		inValue = o.open[last].inValue && !alone
		branch := o.view.Span(o.open[last].start, action.Start)
		o.template.Branches = append(o.template.Branches, branch)
		if o.open[last].loops {
			o.template.Loops = append(o.template.Loops, branch)
		}
		o.open = o.open[:last]
	}
	if role.opens {
		o.open = append(o.open, openBranch{action.End, role.loops, inValue})
	}
	return inValue && (role.opens || role.closes)
}

// neighbours bounds how many actions on one line are looked past, so that a minified file stays linear.
const neighbours = 20

// before returns the nearest text to the left of an action on its line, past blanks and other actions.
func (o *outliner) before(index int) string {
	for i := index; i >= 0; i-- {
		start := 0
		if i > 0 {
			start = o.actions[i-1].End
		}
		gap := o.view.Text[start:o.actions[i].Start]
		newline := strings.LastIndexByte(gap, '\n')
		if text := strings.TrimSpace(gap[newline+1:]); text != "" {
			return text
		} else if newline >= 0 && strings.HasSuffix(strings.TrimSuffix(gap[:newline], "\r"), `\`) && roleOf(o.view.Text[o.actions[index].Start:o.actions[index].End]).writes {
			// A line of properties goes on here.
			return `\`
		} else if newline >= 0 || index-i > neighbours {
			break
		}
	}
	return ""
}

// after does the same to the right.
func (o *outliner) after(index int) string {
	for i := index; i < min(len(o.actions), index+neighbours); i++ {
		end := len(o.view.Text)
		if i+1 < len(o.actions) {
			end = o.actions[i+1].Start
		}
		gap, _, ends := strings.Cut(o.view.Text[o.actions[i].End:end], "\n")
		if gap = strings.TrimSpace(gap); gap != "" || ends {
			return gap
		}
	}
	return ""
}

type actionRole struct{ opens, closes, loops, writes bool }

func roleOf(action string) actionRole {
	body := strings.TrimLeft(action, "${%-+~ \t\r\n")
	word := body[:len(body)-len(strings.TrimLeft(body, "abcdefghijklmnopqrstuvwxyz_"))]
	isStatement := strings.HasPrefix(action, "{%") || strings.HasPrefix(action, "%{")
	switch word {
	case "if", "range", "with", "for", "define", "block", "macro":
		return actionRole{opens: true, loops: word == "range" || word == "for"}
	case "else", "elif":
		return actionRole{closes: true, opens: true}
	case "end", "endif", "endfor", "endblock", "endmacro", "endwith":
		return actionRole{closes: true}
	}
	isComment := strings.HasPrefix(body, "/*") || strings.HasPrefix(action, "{#")
	assigns := strings.HasPrefix(strings.TrimLeft(action, "{- "), "$") && (strings.Contains(body, ":=") || strings.Contains(body, " = "))
	return actionRole{writes: !isComment && !assigns && (!isStatement || word == "include")}
}
