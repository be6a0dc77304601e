package javaregex

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// ReplacementError is what Java throws on expanding a replacement, which it does only after a match.
type ReplacementError struct {
	// Description is Java's message.
	Description string
}

func (e *ReplacementError) Error() string { return e.Description }

// piece is some text followed by a group.
type piece struct {
	text  string
	group int
}

const noGroup = -1

// CheckReplacement returns a *ReplacementError if Java throws on every match, and ErrUnknown
// if the pattern's groups are not known.
func (p *Pattern) CheckReplacement(replacement string) error {
	_, err := p.parseReplacement(replacement)
	return err
}

// ReplaceFirst is Matcher.replaceFirst. Its error is a *ReplacementError or ErrUnknown.
func (p *Pattern) ReplaceFirst(text, replacement string) (string, error) {
	// Java's search can start between the halves of a surrogate pair.
	if strings.ContainsFunc(text, func(c rune) bool { return utf16.RuneLen(c) > 1 }) {
		return "", ErrUnknown
	}
	spans, err := p.run(&p.find, text)
	if err != nil {
		return "", err
	}
	if spans == nil {
		return text, nil
	}
	pieces, err := p.parseReplacement(replacement)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	out.WriteString(text[:spans[0]])
	for _, piece := range pieces {
		out.WriteString(piece.text)
		if piece.group > 0 && p.groups[piece.group-1].unreliable || out.Len() > MaxPatternLength {
			return "", ErrUnknown
		}
		if at := 2 * piece.group; piece.group != noGroup && spans[at] >= 0 {
			out.WriteString(text[spans[at]:spans[at+1]])
		}
	}
	out.WriteString(text[spans[1]:])
	return out.String(), nil
}

func (p *Pattern) parseReplacement(rest string) ([]piece, error) {
	if p.tree == nil {
		return nil, ErrUnknown
	}
	var pieces []piece
	for {
		at := strings.IndexAny(rest, `\$`)
		if at < 0 {
			return append(pieces, piece{rest, noGroup}), nil
		}
		next := piece{rest[:at], noGroup}
		var err error
		switch after := rest[at+1:]; {
		case rest[at] == '$':
			next.group, rest, err = p.groupReference(after)
		case after == "":
			err = &ReplacementError{"character to be escaped is missing"}
		default:
			next.text, rest = next.text+after[:1], after[1:]
		}
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, next)
	}
}

// groupReference reads what follows a dollar sign.
func (p *Pattern) groupReference(text string) (number int, rest string, err error) {
	switch {
	case text == "":
		return 0, "", &ReplacementError{"Illegal group reference: group index is missing"}
	case text[0] == '{':
		return p.namedGroupReference(text[1:])
	case !isDigit(rune(text[0])):
		return 0, "", &ReplacementError{"Illegal group reference"}
	}
	number, rest = int(text[0]-'0'), text[1:]
	for rest != "" && isDigit(rune(rest[0])) && number*10+int(rest[0]-'0') <= len(p.groups) {
		number, rest = number*10+int(rest[0]-'0'), rest[1:]
	}
	if number > len(p.groups) {
		return 0, "", &ReplacementError{fmt.Sprintf("No group %d", number)}
	}
	return number, rest, nil
}

func (p *Pattern) namedGroupReference(text string) (number int, rest string, err error) {
	rest = strings.TrimLeftFunc(text, isAlphanumeric)
	name := text[:len(text)-len(rest)]
	var fault string
	switch {
	case name == "":
		fault = "named capturing group has 0 length name"
	case !strings.HasPrefix(rest, "}"):
		fault = "named capturing group is missing trailing '}'"
	case isDigit(rune(name[0])):
		fault = "capturing group name {" + name + "} starts with digit character"
	case p.names[name] == 0:
		fault = "No group with name {" + name + "}"
	default:
		return p.names[name], rest[1:], nil
	}
	return 0, "", &ReplacementError{fault}
}
