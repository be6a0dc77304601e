package fix

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

const blanks = " \t"

// surroundings are the text before an entry on its first line, and after it on its last.
type surroundings struct {
	before, after document.Span
	// lineBreak is the one that the entry's lines use.
	lineBreak string
}

func around(entry document.Span) surroundings {
	file := entry.File
	s := surroundings{
		before:    document.Span{File: file, Start: file.LineAround(entry.Start).Start, End: entry.Start},
		after:     document.Span{File: file, Start: entry.End, End: max(entry.End, file.LineAround(entry.End).End)},
		lineBreak: "\n",
	}
	if strings.HasPrefix(file.Text[s.after.End:], "\r\n") || s.after.End == len(file.Text) && strings.HasSuffix(file.Text[:s.before.Start], "\r\n") {
		s.lineBreak = "\r\n"
	}
	return s
}

func (s surroundings) startsLine() bool { return strings.Trim(s.before.Text(), blanks) == "" }

// comma returns the comma that follows the entry, or "".
func (s surroundings) comma() string {
	if strings.HasPrefix(strings.TrimLeft(s.after.Text(), blanks), ",") {
		return ","
	}
	return ""
}

// removals takes an entry out with one comma beside it, and with its lines if they hold nothing else.
func removals(entry document.Span) []Draft {
	s, gone := around(entry), entry
	rest := strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(s.after.Text(), blanks), s.comma()), blanks)
	switch text := entry.File.Text; {
	case s.startsLine() && rest == "" && s.after.End == len(text):
		gone.Start, gone.End = max(0, s.before.Start-len(s.lineBreak)), len(text)
	case s.startsLine() && rest == "":
		gone.Start, gone.End = s.before.Start, s.after.End+len(s.lineBreak)
	case s.startsLine() || s.comma() != "":
		gone.End = s.after.End - len(rest)
	default:
		gone.Start = s.before.Start + len(strings.TrimRight(s.before.Text(), blanks))
	}
	alone := Draft{{gone, ""}}
	if earlier := strings.TrimRight(entry.File.Text[:gone.Start], blanks+"\r\n"); s.comma() == "" && strings.HasSuffix(earlier, ",") {
		comma := document.Span{File: entry.File, Start: len(earlier) - 1, End: len(earlier)}
		return []Draft{{{comma, ""}, {gone, ""}}, alone}
	}
	return []Draft{alone}
}

// additions writes a copy of a setting with another key and value: below it, else before it with a comma.
func additions(beside *connect.Setting, key, value string) []Draft {
	entry := beside.Span()
	head, tail, hasKey := strings.Cut(entry.Text(), beside.Key)
	if !hasKey || beside.Value == "" || !strings.Contains(tail, beside.Value) || entry.FirstLine() != entry {
		return nil
	}
	added, s := head+key+strings.Replace(tail, beside.Value, value, 1), around(entry)
	insertion := func(at int, text string) Draft {
		return Draft{{document.Span{File: entry.File, Start: at, End: at}, text}}
	}
	if !s.startsLine() {
		return []Draft{insertion(entry.End, ", "+added)}
	}
	newLine := s.lineBreak + s.before.Text()
	return []Draft{insertion(s.after.End, newLine+added+s.comma()), insertion(entry.Start, added+","+newLine)}
}
