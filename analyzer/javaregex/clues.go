package javaregex

import (
	"slices"
	"unicode"
)

// Clue lists texts in lower case, of which a match, in lower case, contains at least one.
type Clue []string

// Clues returns some that hold for every match, so that an index can rule most texts out.
func (p *Pattern) Clues() []Clue {
	if !p.supported() || p.partialSets {
		return nil
	}
	return p.root.clues()
}

func (n *node) clues() []Clue {
	switch n.kind {
	case character:
		return sequenceClues([]*node{n})
	case sequence, capture, atomicGroup:
		return sequenceClues(n.children)
	case repetition:
		if n.min > 0 {
			return n.children[0].clues()
		}
	case alternation:
		var either Clue
		for _, branch := range n.children {
			clues := branch.clues()
			if clues == nil {
				return nil
			}
			either = append(either, slices.MaxFunc(clues, func(a, b Clue) int { return len(a[0]) - len(b[0]) })...)
		}
		return []Clue{either}
	}
	return nil
}

func sequenceClues(nodes []*node) (clues []Clue) {
	var run []rune
	endRun := func() {
		if len(run) > 0 {
			clues, run = append(clues, Clue{string(run)}), run[:0]
		}
	}
	for _, n := range nodes {
		if n.kind != character {
			endRun()
			clues = append(clues, n.clues()...)
		} else if letter, sole := n.set.inLowerCase(); sole {
			run = append(run, letter)
		} else {
			endRun()
		}
	}
	endRun()
	return clues
}

// inLowerCase returns the character that all of a set's members become, if there is one.
func (s charSet) inLowerCase() (rune, bool) {
	if s.size() != 1 && s.size() != 2 {
		return 0, false
	}
	letter := unicode.ToLower(s[0].first)
	return letter, letter == unicode.ToLower(s[len(s)-1].last)
}
