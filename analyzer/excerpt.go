package analyzer

import (
	"regexp"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/rules"
)

const excerptWidth = 160

// excerptOf shows a finding's line. Only text that is known to be safe is kept: a line may also
// hold other settings or a comment, and so a secret.
func excerptOf(finding *rules.Finding) report.Excerpt {
	setting := finding.Setting
	if setting == nil {
		return unparsedExcerpt(finding.Span.FirstLine())
	}
	span := setting.Span().FirstLine()
	line := span.File.LineAround(span.Start)
	excerpt := report.Excerpt{
		Before: punctuationOr(span.File.Text[line.Start:span.Start], "… "),
		Marked: span.Text(),
		After:  punctuationOr(span.File.Text[span.End:max(span.End, line.End)], " …"),
	}
	if key := setting.KeySpan.FirstLine(); span.End > setting.ValueSpan.Start && span.End > key.End {
		separator := punctuationOr(span.File.Text[key.End:max(key.End, setting.ValueSpan.Start)], " ")
		value := setting.ValueSpan.FirstLine().Text()
		if shown := setting.Shown(); shown != setting.Value {
			value = shown
		} else if setting.Kind == document.Map || setting.Kind == document.List {
			value = "…"
		} else if setting.Unknown && (strings.Contains(value, ":-") || strings.Contains(value, "(")) && !strings.Contains(value, shown) {
			// A variable's default, a command and a function's arguments are no part of the value, and may be secret.
			value = shown
		}
		excerpt.Marked = key.Text() + separator + value
	} else if span.End > key.End {
		// The value is on another line, so what follows the key may be a comment.
		excerpt.Marked, excerpt.After = key.Text(), punctuationOr(span.File.Text[key.End:max(key.End, line.End)], " …")
	}
	excerpt.Marked = connect.Shorten(connect.Redact(excerpt.Marked), excerptWidth)
	return excerpt
}

func punctuationOr(text, otherwise string) string {
	if isPunctuation(text) {
		return text
	}
	return otherwise
}

func isPunctuation(text string) bool {
	return len(text) < excerptWidth && strings.Trim(text, " \t{}[],:=-") == ""
}

var (
	leadingKey = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[\s{,-]*["']?([a-zA-Z][\w.$-]*)["']?\s*[:=]\s*`)
	})
	secretHint = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)pass|pwd|secret|token|key|auth|cred|jaas|licen|user|sig|@|#|//|/\*|\w{32}|\s-`)
	})
)

// unparsedExcerpt shows a line that no parser vouches for, if it is plainly one harmless setting.
func unparsedExcerpt(span document.Span) report.Excerpt {
	line := span.File.LineAround(span.Start)
	text := line.Text()
	match := leadingKey().FindStringSubmatch(text[:min(len(text), excerptWidth)])
	switch {
	case match == nil:
		return report.Excerpt{}
	case len(text) > excerptWidth, connect.MayHoldSecret(match[1]), secretHint().MatchString(text[len(match[0]):]):
		return report.Excerpt{Before: match[0], Marked: connect.Redacted}
	}
	start, end := min(span.Start-line.Start, len(text)), min(span.End-line.Start, len(text))
	return report.Excerpt{Before: text[:start], Marked: text[start:end], After: text[end:]}
}
