package discover

import (
	"net/url"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// request is what a curl command sends.
type request struct {
	method    string
	body, url *document.View
}

// shortWithValue are curl's one-letter options that take a value.
const shortWithValue = "AbcCdDeEFHKmoPQrtTuUwxXyYz"

func requestOf(words []*document.View) (r request) {
	for i := 0; i < len(words); i++ {
		option, value := cutOption(words[i])
		if option != "" && value == nil && i+1 < len(words) {
			i++
			value = words[i]
		}
		switch text := words[i].Text; {
		case value == nil && (text == "-G" || text == "--get"):
			r.method = "GET"
		case value == nil && strings.Contains(text, "/connector"):
			r.url = words[i]
		case value == nil:
		case option == "X":
			r.method = strings.ToUpper(value.Text)
		case option == "d":
			r.body = value
		}
	}
	return r
}

// cutOption returns the letter of an option that takes a value, and the value if it is joined to it.
func cutOption(word *document.View) (option string, value *document.View) {
	switch word.Text {
	case "--data", "--data-raw", "--data-binary", "--data-ascii", "--json":
		return "d", nil
	case "--request":
		return "X", nil
	case "--header":
		return "H", nil
	}
	at := strings.IndexAny(word.Text, shortWithValue)
	if at < 0 || !strings.HasPrefix(word.Text, "-") || strings.HasPrefix(word.Text, "--") {
		return "", nil
	}
	if at+1 < len(word.Text) {
		rest := word.Rewrite()
		rest.Keep(at+1, len(word.Text))
		value = rest.View()
	}
	return word.Text[at : at+1], value
}

// deploys is false for a request that only asks, deletes or validates.
func (r request) deploys() bool {
	return r.method != "GET" && r.method != "DELETE" && (r.url == nil || !strings.Contains(r.url.Text, "/connector-plugins"))
}

// name returns the one in /connectors/NAME/config, or nil.
func (r request) name() *document.Entry {
	if r.url == nil {
		return nil
	}
	_, rest, _ := strings.Cut(r.url.Text, "/connectors/")
	written, last, _ := strings.Cut(rest, "/")
	name, err := url.PathUnescape(written)
	if name == "" || !strings.HasPrefix(last, "config") || err != nil {
		return nil
	}
	start := len(r.url.Text) - len(rest)
	span := r.url.Span(start, start+len(written))
	return &document.Entry{Key: connect.NameKey, KeySpan: span, Value: &document.Node{Text: name, Span: span}}
}

func (r *scriptReader) send(request request, input *document.View) {
	body := request.body
	if body == nil || body.Text == "@-" || body.Text == "@/dev/stdin" {
		body = input
	}
	if body == nil {
		return
	}
	text := r.textOf(body, false)
	if text == nil {
		text = r.stored[body.Text]
	}
	switch {
	case text == nil:
	case !request.deploys():
		text.queried = true
	default:
		// A file stays open if something edited it.
		isEdited := text.open && request.body != nil && strings.HasPrefix(body.Text, "@")
		text.sent, text.name, text.open = true, request.name(), isEdited || request.method == "PATCH"
	}
}
