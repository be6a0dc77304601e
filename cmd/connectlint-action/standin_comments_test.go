package main

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

type user struct {
	ID    int64  `json:"id"`
	Login string `json:"login"`
	Type  string `json:"type"`
}

var (
	workflowBot = user{1, "github-actions[bot]", "Bot"}
	reviewer    = user{2, "reviewer", "User"}
	machineUser = user{3, "machine", "User"}
)

type comment struct {
	ID   int64  `json:"id"`
	User user   `json:"user"`
	Body string `json:"body"`
	Path string `json:"path,omitempty"`
	// Line is in the newest head, and is left out once the comment is outdated.
	Line              int    `json:"line,omitempty"`
	StartLine         int    `json:"start_line,omitempty"`
	OriginalStartLine int    `json:"original_start_line,omitempty"`
	OriginalLine      int    `json:"original_line,omitempty"`
	Commit            string `json:"original_commit_id,omitempty"`
	InReplyTo         int64  `json:"in_reply_to_id,omitempty"`
}

func (s *standIn) add(list *[]*comment, c comment) *comment {
	s.lastID++
	c.ID = s.lastID
	*list = append(*list, &c)
	return &c
}

func (s *standIn) getUser(w http.ResponseWriter, _ *http.Request) {
	if s.actor.Type == "Bot" {
		notAccessible(w, nil)
		return
	}
	reply(w, http.StatusOK, s.actor)
}

func (s *standIn) acceptsBody(w http.ResponseWriter, r *http.Request, body string) bool {
	size := utf8.RuneCountInString(body)
	if size == 0 || size > 65_536 {
		s.refuse(w, r, fmt.Sprintf("a body of %d characters", size))
		return false
	}
	return true
}

func (s *standIn) createReview(w http.ResponseWriter, r *http.Request) {
	var review struct {
		Commit      string `json:"commit_id"`
		Event, Body string
		Comments    []struct {
			Path, Body, Side string
			Line             int
			StartLine        int    `json:"start_line"`
			StartSide        string `json:"start_side"`
		}
	}
	if !s.decode(w, r, &review) {
		return
	}
	if review.Event != "COMMENT" || review.Commit != s.head() || len(review.Comments) == 0 {
		s.refuse(w, r, "not a submitted review with comments on the head")
		return
	}
	changed := s.pullFiles()
	for _, c := range review.Comments {
		if c.Side != "RIGHT" || c.StartLine > 0 && (c.StartSide != c.Side || c.StartLine >= c.Line) || !inHunk(changed, c.Path, cmp.Or(c.StartLine, c.Line), c.Line) {
			s.refuse(w, r, fmt.Sprintf("Line could not be resolved: %s:%d", c.Path, c.Line))
			return
		}
		if !s.acceptsBody(w, r, c.Body) {
			return
		}
	}
	for _, c := range review.Comments {
		s.add(&s.inline, comment{User: s.actor, Body: strings.TrimSpace(c.Body), Path: c.Path, Line: c.Line, OriginalLine: c.Line,
			StartLine: c.StartLine, OriginalStartLine: c.StartLine, Commit: review.Commit})
	}
	s.reviews++
	reply(w, http.StatusOK, object{"id": s.reviews})
}

func inHunk(changed []diffEntry, path string, first, last int) bool {
	return slices.ContainsFunc(changed, func(file diffEntry) bool {
		return file.Filename == path && slices.ContainsFunc(hunksOf(file.Patch), func(h hunk) bool {
			return first >= h.newStart && last < h.newStart+h.newCount
		})
	})
}

func (s *standIn) listInline(w http.ResponseWriter, r *http.Request) {
	head := s.head()
	for _, c := range s.inline {
		c.Line = s.follow(c.Path, c.OriginalLine, c.Commit, head)
		if c.OriginalStartLine > 0 {
			c.StartLine = s.follow(c.Path, c.OriginalStartLine, c.Commit, head)
		}
	}
	replyPage(w, r, s.inline)
}

func (s *standIn) listComments(w http.ResponseWriter, r *http.Request) { replyPage(w, r, s.comments) }

func (s *standIn) createComment(w http.ResponseWriter, r *http.Request) {
	var request struct{ Body string }
	if s.decode(w, r, &request) && s.acceptsBody(w, r, request.Body) {
		reply(w, http.StatusCreated, s.add(&s.comments, comment{User: s.actor, Body: strings.TrimSpace(request.Body)}))
	}
}

// own returns the index of the request's comment, or -1 once it has answered.
func (s *standIn) own(w http.ResponseWriter, r *http.Request, list []*comment) int {
	index := slices.IndexFunc(list, func(c *comment) bool { return strconv.FormatInt(c.ID, 10) == r.PathValue("comment_id") })
	if index < 0 {
		notFound(w, nil)
	} else if list[index].User != s.actor {
		s.t.Errorf("%s %s touches a comment by %s", r.Method, r.URL, list[index].User.Login)
	}
	return index
}

func (s *standIn) edit(list *[]*comment) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Body string }
		if index := s.own(w, r, *list); index >= 0 && s.decode(w, r, &request) && s.acceptsBody(w, r, request.Body) {
			(*list)[index].Body = strings.TrimSpace(request.Body)
			reply(w, http.StatusOK, (*list)[index])
		}
	}
}

func (s *standIn) delete(list *[]*comment) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if index := s.own(w, r, *list); index >= 0 {
			*list = slices.Delete(*list, index, index+1)
			w.WriteHeader(http.StatusNoContent)
		}
	}
}
