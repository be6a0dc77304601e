package javaregex

import "math"

// maxUntimedPaths stands in for MatchTimeout under WebAssembly, where regexp2's timer
// cannot interrupt a match, and after MaxTimeouts.
const maxUntimedPaths = 1e7

// rounds is the largest count in n, with nested counts multiplied, up to just past MaxRepetition.
func (n *node) rounds() int {
	inner := 1
	for _, child := range n.children {
		inner = max(inner, child.rounds())
	}
	const tooMany = MaxRepetition + 1
	return min(inner*min(max(n.min, n.max, 1), tooMany), tooMany)
}

// paths bounds from above the ways in which n can be tried at one place in a text.
func (n *node) paths(textLength int) float64 {
	switch n.kind {
	case alternation:
		var sum float64
		for _, child := range n.children {
			sum += child.paths(textLength)
		}
		return sum
	case repetition:
		rounds := n.min + textLength
		if n.max != unbounded {
			rounds = min(rounds, n.max)
		}
		return float64(rounds-n.min+1) * math.Pow(n.children[0].paths(textLength), float64(rounds))
	}
	product := 1.0
	for _, child := range n.children {
		product *= child.paths(textLength)
	}
	return product
}
