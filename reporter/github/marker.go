package github

import (
	"context"
	"regexp"
	"strings"
	"sync"

	gh "github.com/google/go-github/v60/github"
)

// A marker is the hidden first line by which a later run knows a comment:
//
//	<!-- connectlint:v1 job=ID KEY -->
//
// ID is the id input, and KEY is "summary", "finding=HASH" or "diagram=HASH". Markers outlive the
// release that wrote them, so a new form needs a new version, and the old one must still be read.
const (
	markerStart = "<!-- connectlint:v1 job="
	markerEnd   = " -->"
	summaryKey  = "summary"
	findingKey  = "finding="
	diagramKey  = "diagram="
)

// mark puts the marker before a comment's text.
func mark(job, key, text string) string {
	return markerStart + job + " " + key + markerEnd + "\n\n" + strings.TrimSpace(text)
}

// unmark splits a comment of the job into its key and text. A quoted marker does not count.
func unmark(job, body string) (key, text string, ok bool) {
	rest, marked := strings.CutPrefix(body, markerStart+job+" ")
	key, text, closed := strings.Cut(rest, markerEnd)
	return key, strings.TrimSpace(text), marked && closed
}

var commitInLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/blob/[0-9a-f]{40}/`) })

// sameText ignores the commit in permalinks. Old links still work, and every push would otherwise
// edit every inline comment.
func sameText(a, b string) bool {
	return commitInLink().ReplaceAllString(a, "") == commitInLink().ReplaceAllString(b, "")
}

// authorCheck returns a test of whether a marked comment is ours, since anyone can paste a marker.
// The workflow's token and an app's post as bots and cannot ask who they are; a person's token can.
func (r *Run) authorCheck(ctx context.Context) func(*gh.User) bool {
	self := sync.OnceValue(func() *gh.User {
		user, _, _ := r.api.Users.Get(ctx, "")
		return user
	})
	return func(author *gh.User) bool {
		isBot := author.GetType() == "Bot" || strings.HasSuffix(author.GetLogin(), "[bot]")
		return isBot || author != nil && self() != nil && self().GetID() == author.GetID()
	}
}
