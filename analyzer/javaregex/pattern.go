// Package javaregex evaluates java.util.regex patterns as Kafka Connect does.
//
// Every question has three answers: yes, no and ErrUnknown. A pattern is refused only
// when Java is certain to refuse it. A construct that cannot be reproduced exactly, one on
// which Java versions disagree, and anything past a limit, is unknown.
package javaregex

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Past any of these limits the answer is ErrUnknown.
const (
	// MaxPatternLength is in bytes. It leaves room for an alternation of a thousand topics.
	MaxPatternLength = 64 << 10
	// MaxTextLength is in bytes. Java may overflow its stack on longer text.
	MaxTextLength = 4 << 10
	// MaxNesting bounds how deep groups and character classes nest.
	MaxNesting = 100
	// MaxRepetition bounds the counts in {n,m}, which multiply when nested.
	MaxRepetition = 1000
	// MatchTimeout bounds one backtracking match. A pattern that reaches it is not tried again.
	MatchTimeout = 250 * time.Millisecond
	// MaxTimeouts bounds the cost of many slow patterns. After so many, only a match that is sure to be short is tried.
	MaxTimeouts = 8
)

// ErrUnknown means that what Java would answer could not be determined.
var ErrUnknown = errors.New("cannot evaluate the regular expression")

// SyntaxError is Java's PatternSyntaxException.
type SyntaxError struct {
	Description string
	// Index is the code point near which Java reports the fault. It may be -1 or past the end.
	Index int
}

func (e *SyntaxError) Error() string {
	if e.Index < 0 {
		return e.Description
	}
	return fmt.Sprintf("%s near index %d", e.Description, e.Index)
}

// Pattern is a regular expression that Java is not known to refuse. It is safe for concurrent use.
type Pattern struct {
	source string
	*tree  // nil if the pattern could not be read to its end

	prefix      string
	whole, find program
	timedOut    atomic.Bool
}

// Compile is Pattern.compile. Its error is always a *SyntaxError.
func Compile(pattern string) (*Pattern, error) {
	return cached(cacheKey{pattern, 0})
}

// CompileIgnoreCase is Pattern.compile with CASE_INSENSITIVE, which folds only ASCII letters.
func CompileIgnoreCase(pattern string) (*Pattern, error) {
	return cached(cacheKey{pattern, ignoreCase})
}

type cacheKey struct {
	source string
	flags  flags
}

type compiled struct {
	pattern *Pattern
	err     error
}

var cache sync.Map // of cacheKey to compiled

func cached(key cacheKey) (*Pattern, error) {
	entry, ok := cache.Load(key)
	if !ok {
		pattern, err := compile(key.source, key.flags)
		entry, _ = cache.LoadOrStore(key, compiled{pattern, err})
	}
	result := entry.(compiled)
	return result.pattern, result.err
}

func compile(source string, initial flags) (*Pattern, error) {
	parsed, err := parse(source, initial)
	if errors.Is(err, ErrUnknown) {
		return &Pattern{source: source}, nil
	}
	if err != nil {
		return nil, err
	}
	p := &Pattern{source: source, tree: parsed}
	p.find.search = true
	if p.supported() && !p.partialSets {
		p.prefix, _ = p.root.literalPrefix()
	}
	return p, nil
}

// String returns the pattern as it was written.
func (p *Pattern) String() string { return p.source }

// Matches is Matcher.matches: whether the whole text matches. Its only error is ErrUnknown.
func (p *Pattern) Matches(text string) (bool, error) {
	if !strings.HasPrefix(text, p.prefix) {
		return false, nil
	}
	spans, err := p.run(&p.whole, text)
	return spans != nil, err
}

func (p *Pattern) supported() bool { return p.tree != nil && !p.unsupported }
