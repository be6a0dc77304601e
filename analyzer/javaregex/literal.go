package javaregex

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxLiterals is the most strings that Literals returns.
const MaxLiterals = 256

// LiteralPrefix returns text that every full match starts with, and whether it is the only match.
func (p *Pattern) LiteralPrefix() (prefix string, complete bool) {
	all, ok := p.Literals()
	return p.prefix, ok && len(all) == 1 && all[0] == p.prefix
}

// Literals returns every string that fully matches, in the pattern's order, if they are few.
func (p *Pattern) Literals() ([]string, bool) { return p.literals(speller{}) }

// DottedLiterals is Literals with an unescaped dot read as a dot, which is what people mean
// by public.orders. A dot with a quantifier is still a wildcard.
func (p *Pattern) DottedLiterals() ([]string, bool) { return p.literals(speller{dots: true}) }

func (p *Pattern) literals(s speller) ([]string, bool) {
	if !p.supported() || p.lineBreak || p.partialSets {
		return nil, false
	}
	candidates := s.spell(p.root)
	if candidates == nil {
		return nil, false
	}
	constrained := p.root.contains(func(n *node) bool { return n.isAssertion() || n.kind == atomicGroup })
	var all []string
	for _, text := range candidates {
		matches := true
		if constrained {
			var err error
			if matches, err = p.Matches(text); err != nil {
				return nil, false
			}
		}
		if matches && !slices.Contains(all, text) {
			all = append(all, text)
		}
	}
	return all, true
}

// speller lists what a node matches if its assertions all hold. It returns nil for too many.
type speller struct{ dots bool }

func (s speller) spell(n *node) []string {
	switch n.kind {
	case character:
		return s.spellCharacter(n)
	case anchor, lookAround:
		return []string{""}
	case backReference:
		return nil
	case repetition:
		return s.spellRepetition(n)
	case alternation:
		var all []string
		for _, child := range n.children {
			branch := s.spell(child)
			if all = append(all, branch...); branch == nil || len(all) > MaxLiterals {
				return nil
			}
		}
		return all
	}
	all := []string{""}
	for _, child := range n.children {
		if all = product(all, s.spell(child)); all == nil {
			return nil
		}
	}
	return all
}

func (s speller) spellCharacter(n *node) []string {
	if n.dot && s.dots {
		return []string{"."}
	}
	if n.set.size() > MaxLiterals {
		return nil
	}
	var all []string
	for _, r := range n.set {
		for c := r.first; c <= r.last; c++ {
			all = append(all, string(c))
		}
	}
	return all
}

func (s speller) spellRepetition(n *node) []string {
	if n.max == unbounded || n.children[0].dot {
		return nil
	}
	var all []string
	body, repeated := s.spell(n.children[0]), []string{""}
	for count := 0; count <= n.max; count++ {
		if count >= n.min {
			all = append(all, repeated...)
		}
		if repeated == nil || len(all) > MaxLiterals {
			return nil
		}
		repeated = product(repeated, body)
	}
	return all
}

func product(heads, tails []string) []string {
	if len(heads)*len(tails) > MaxLiterals {
		return nil
	}
	var all []string
	for _, head := range heads {
		for _, tail := range tails {
			if len(head)+len(tail) > MaxTextLength {
				return nil
			}
			all = append(all, head+tail)
		}
	}
	return all
}

// literalPrefix returns text that starts every match of n, and whether n matches nothing longer.
func (n *node) literalPrefix() (prefix string, whole bool) {
	switch n.kind {
	case character:
		if n.set.size() == 1 {
			return string(n.set[0].first), true
		}
		return "", false
	case anchor, lookAround:
		return "", true
	case backReference:
		return "", false
	case repetition:
		if n.min > 0 {
			prefix, _ = n.children[0].literalPrefix()
		}
		return prefix, false
	case alternation:
		return sharedPrefix(n.children), false
	}
	var text strings.Builder
	for _, child := range n.children {
		part, whole := child.literalPrefix()
		text.WriteString(part)
		if !whole {
			return text.String(), false
		}
	}
	return text.String(), true
}

func sharedPrefix(branches []*node) string {
	shared, _ := branches[0].literalPrefix()
	for _, branch := range branches[1:] {
		other, _ := branch.literalPrefix()
		for !strings.HasPrefix(other, shared) {
			_, size := utf8.DecodeLastRuneInString(shared)
			shared = shared[:len(shared)-size]
		}
	}
	return shared
}
