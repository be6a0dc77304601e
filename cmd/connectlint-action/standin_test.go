package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
)

// The operations that the stand-in serves, named as in GitHub's OpenAPI description.
const (
	getPull       = "GET /repos/{owner}/{repo}/pulls/{pull_number}"
	listFiles     = "GET /repos/{owner}/{repo}/pulls/{pull_number}/files"
	getCommit     = "GET /repos/{owner}/{repo}/git/commits/{commit_sha}"
	getTree       = "GET /repos/{owner}/{repo}/git/trees/{tree_sha}"
	getBlob       = "GET /repos/{owner}/{repo}/git/blobs/{file_sha}"
	compare       = "GET /repos/{owner}/{repo}/compare/{basehead}"
	createReview  = "POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews"
	listInline    = "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments"
	editInline    = "PATCH /repos/{owner}/{repo}/pulls/comments/{comment_id}"
	deleteInline  = "DELETE /repos/{owner}/{repo}/pulls/comments/{comment_id}"
	createComment = "POST /repos/{owner}/{repo}/issues/{issue_number}/comments"
	listComments  = "GET /repos/{owner}/{repo}/issues/{issue_number}/comments"
	editComment   = "PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}"
	deleteComment = "DELETE /repos/{owner}/{repo}/issues/comments/{comment_id}"
	uploadSARIF   = "POST /repos/{owner}/{repo}/code-scanning/sarifs"
	getSARIF      = "GET /repos/{owner}/{repo}/code-scanning/sarifs/{sarif_id}"
	// getUser is the one operation that our copy of the description lacks.
	getUser = "GET /user"
)

const testToken = "token-for-the-stand-in"

var description = sync.OnceValues(func() (*openapi3.T, error) {
	return openapi3.NewLoader().LoadFromFile("../../testdata/specs/github-rest-subset.openapi.json")
})

// standIn plays GitHub for acme/pipelines and its pull request 7. A request that real GitHub would
// refuse fails the test, unless the test itself injected the refusal.
type standIn struct {
	repository
	url string
	// prefix is the path of the API on its host.
	prefix string

	mu sync.Mutex
	// calls are the operations of the last run.
	calls  []string
	faults map[string][]fault
	// actor is whom the token belongs to.
	actor user
	// readOnly refuses every write, as for a fork's token.
	readOnly bool
	// labels are those that the pull request has now.
	labels []object
	// noPatch names a file that is listed without its patch.
	noPatch string
	// maxFiles and maxTreeEntries cut listings short.
	maxFiles, maxTreeEntries int

	lastID           int64
	inline, comments []*comment
	reviews          int
	uploads          []upload
}

// fault answers one request. It may call apply to have the request carried out all the same.
type fault func(w http.ResponseWriter, apply func())

func newStandIn(repo repository, prefix string) *standIn {
	s := &standIn{repository: repo, prefix: prefix, faults: map[string][]fault{}, actor: workflowBot, maxFiles: 3000, maxTreeEntries: 100_000, lastID: 1 << 32}
	mux := http.NewServeMux()
	for operation, handler := range map[string]http.HandlerFunc{
		getPull: s.getPull, listFiles: s.listFiles, getCommit: s.getCommit, getTree: s.getTree, getBlob: s.getBlob, compare: s.compare,
		createReview: s.createReview, listInline: s.listInline, editInline: s.edit(&s.inline), deleteInline: s.delete(&s.inline),
		createComment: s.createComment, listComments: s.listComments, editComment: s.edit(&s.comments), deleteComment: s.delete(&s.comments),
		uploadSARIF: s.uploadSARIF, getSARIF: s.getSARIF, getUser: s.getUser,
	} {
		method, path, _ := strings.Cut(operation, " ")
		mux.HandleFunc(method+" "+prefix+path, s.guard(operation, handler))
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { s.refuse(w, r, "no such operation") })
	server := httptest.NewServer(mux)
	repo.t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

// inject makes the next requests for an operation meet these faults, one each.
func (s *standIn) inject(operation string, faults ...fault) { s.faults[operation] = faults }

func (s *standIn) guard(operation string, handler http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.calls = append(s.calls, operation)
		if err := validate(operation, r); err != nil {
			s.refuse(w, r, err.Error())
		} else if faults := s.faults[operation]; len(faults) > 0 {
			s.faults[operation] = faults[1:]
			faults[0](w, func() { handler(httptest.NewRecorder(), r) })
		} else if s.readOnly && r.Method != http.MethodGet {
			notAccessible(w, nil)
		} else {
			handler(w, r)
		}
	}
}

func validate(operation string, r *http.Request) error {
	if got := r.Header.Get("Authorization"); got != "Bearer "+testToken {
		return fmt.Errorf("the authorization is %q", got)
	}
	spec, err := description()
	if err != nil || operation == getUser {
		return err
	}
	parameters := map[string]string{}
	for _, name := range []string{"owner", "repo", "pull_number", "issue_number", "comment_id", "commit_sha", "tree_sha", "file_sha", "basehead", "sarif_id"} {
		parameters[name] = r.PathValue(name)
	}
	if number := parameters["pull_number"] + parameters["issue_number"]; parameters["owner"] != "acme" || parameters["repo"] != "pipelines" || number != "" && number != "7" {
		return fmt.Errorf("no such repository or pull request: %v", parameters)
	}
	method, path, _ := strings.Cut(operation, " ")
	item := spec.Paths.Value(path)
	return openapi3filter.ValidateRequest(r.Context(), &openapi3filter.RequestValidationInput{
		Request: r, PathParams: parameters, Options: &openapi3filter.Options{SkipSettingDefaults: true},
		Route: &routers.Route{Spec: spec, Path: path, PathItem: item, Method: method, Operation: item.GetOperation(method)},
	})
}

func (s *standIn) refuse(w http.ResponseWriter, r *http.Request, why string) {
	s.t.Errorf("GitHub would refuse %s %s: %s", r.Method, r.URL, why)
	reply(w, http.StatusUnprocessableEntity, object{"message": "Unprocessable Entity", "errors": []string{why}})
}

// decode refuses the unknown fields that the description lets through.
func (s *standIn) decode(w http.ResponseWriter, r *http.Request, into any) bool {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err != nil {
		s.refuse(w, r, err.Error())
	}
	return err == nil
}

type object = map[string]any

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

// replyPage serves 30 items unless asked for more, and never more than 100.
func replyPage[T any](w http.ResponseWriter, r *http.Request, items []T) {
	query := r.URL.Query()
	page, _ := strconv.Atoi(query.Get("page"))
	size, err := strconv.Atoi(query.Get("per_page"))
	if err != nil {
		size = 30
	}
	page, size = max(page, 1), min(size, 100)
	if page*size < len(items) {
		query.Set("page", strconv.Itoa(page+1))
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?%s>; rel="next"`, r.Host, r.URL.Path, query.Encode()))
	}
	reply(w, http.StatusOK, append([]T{}, items[min((page-1)*size, len(items)):min(page*size, len(items))]...))
}

// refusal is a fault that answers with a status, a message and pairs of header names and values.
func refusal(status int, message string, headers ...string) fault {
	return func(w http.ResponseWriter, _ func()) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		reply(w, status, object{"message": message})
	}
}

var (
	notAccessible = refusal(http.StatusForbidden, "Resource not accessible by integration")
	notFound      = refusal(http.StatusNotFound, "Not Found")
	badGateway    = refusal(http.StatusBadGateway, "Server Error")
)

// lostReply carries out the request and then drops the connection.
func lostReply(_ http.ResponseWriter, apply func()) {
	apply()
	panic(http.ErrAbortHandler)
}
