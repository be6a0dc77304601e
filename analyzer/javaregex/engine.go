package javaregex

import (
	"regexp"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"
)

// program holds the engines for one kind of question. Each is built on first use, and stays
// nil if it cannot run the pattern.
type program struct {
	search bool // for the first match and its groups, rather than for whether all the text matches

	linearOnce, backtrackingOnce sync.Once
	linear                       *regexp.Regexp
	backtracking                 *regexp2.Regexp
}

// run returns nil if nothing matches. For a search it returns the start and end of each
// group in bytes, which are negative for a group that took no part.
func (p *Pattern) run(prog *program, text string) ([]int, error) {
	if !p.canJudge(text) {
		return nil, ErrUnknown
	}
	prog.linearOnce.Do(func() { prog.linear = compileLinear(p.root, prog.search) })
	switch {
	case prog.linear == nil || p.lineAnchors && strings.ContainsAny(text, lineTerminators):
		return p.backtrack(prog, text)
	case prog.search:
		return prog.linear.FindStringSubmatchIndex(text), nil
	case prog.linear.MatchString(text):
		return []int{}, nil
	}
	return nil, nil
}

func (p *Pattern) canJudge(text string) bool {
	switch {
	case !p.supported(), len(text) > MaxTextLength, !utf8.ValidString(text):
		return false
	case (p.asciiOnly || p.partialSets) && strings.ContainsFunc(text, isBeyondASCII):
		return false
	}
	return !p.lineBreak || !strings.Contains(text, "\r\n")
}

func compileLinear(root *node, search bool) *regexp.Regexp {
	// When an empty loop stops decides where a match ends, but not whether there is one.
	if root.contains(func(n *node) bool { return n.needsBacktracking() || search && n.isEmptyLoop() }) {
		return nil
	}
	re, err := regexp.Compile(translate(root, search, true))
	if err != nil {
		return nil // too large for it
	}
	return re
}

func compileBacktracking(root *node, search bool) *regexp2.Regexp {
	re, err := regexp2.Compile(translate(root, search, false))
	if err != nil {
		return nil
	}
	re.MatchTimeout = MatchTimeout
	return re
}

// timeouts counts the matches of this process that reached MatchTimeout.
var timeouts atomic.Int32

func (p *Pattern) backtrack(prog *program, text string) ([]int, error) {
	prog.backtrackingOnce.Do(func() { prog.backtracking = compileBacktracking(p.root, prog.search) })
	if prog.backtracking == nil || p.timedOut.Load() {
		return nil, ErrUnknown
	}
	if (runtime.GOARCH == "wasm" || timeouts.Load() >= MaxTimeouts) && p.root.paths(len(text)) > maxUntimedPaths {
		return nil, ErrUnknown
	}
	match, err := prog.backtracking.FindStringMatch(text)
	if err != nil {
		p.timedOut.Store(true)
		timeouts.Add(1)
		return nil, ErrUnknown
	}
	if match == nil {
		return nil, nil
	}
	var spans []int
	for _, g := range match.Groups() {
		start, length := -1, 0
		if len(g.Captures) > 0 {
			start, length = g.ByteRange()
		}
		spans = append(spans, start, start+length)
	}
	return spans, nil
}
