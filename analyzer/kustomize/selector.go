package kustomize

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/document"
)

// named finds the object that a patch with no target is for. Only among namesakes does the
// namespace decide, as older releases of Kustomize did not need it.
func (out *output) named(patch *document.Node) (found []*Object) {
	wanted := idOf(patch)
	for _, object := range out.objects {
		for _, was := range object.ids {
			if was.name == wanted.name && was.kind == wanted.kind {
				found = append(found, object)
				break
			}
		}
	}
	if len(found) < 2 {
		return found
	}
	return slices.DeleteFunc(found, func(o *Object) bool { return !slices.Contains(o.ids, wanted) })
}

// selected follows resWrangler.Select. An object that a target only may select becomes uncertain instead.
func (out *output) selected(target *document.Node) (found []*Object) {
	name, namespace, kind := matcher(target, "name"), matcher(target, "namespace"), matcher(target, "kind")
	group, version := matcher(target, "group"), matcher(target, "version")
	for _, object := range out.objects {
		first, now := &object.ids[0], &object.ids[len(object.ids)-1]
		if !name(first.name) && !name(now.name) || !kind(now.kind) || !namespace(first.namespace) && !namespace(now.namespace) {
			continue
		}
		api := object.Node.TextAt("apiVersion")
		if slash := strings.IndexByte(api, '/'); !group(api[:max(0, slash)]) || !version(api[slash+1:]) {
			continue
		}
		metadata := object.Node.Get("metadata")
		switch min(satisfies(metadata.Get("labels"), target.TextAt("labelSelector")), satisfies(metadata.Get("annotations"), target.TextAt("annotationSelector"))) {
		case yes:
			found = append(found, object)
		case maybe:
			object.Uncertain = true
		case no:
		}
	}
	return found
}

// matcher reads a field of a target, which is a regular expression for the whole text.
func matcher(target *document.Node, field string) func(string) bool {
	pattern := target.TextAt(field)
	if pattern != regexp.QuoteMeta(pattern) {
		if compiled, err := regexp.Compile("^(?:" + pattern + ")$"); err == nil {
			return func(text string) bool { return text == pattern || compiled.MatchString(text) }
		}
	}
	return func(text string) bool { return pattern == "" || text == pattern }
}

type answer int

const (
	no answer = iota
	maybe
	yes
)

// requirement is one term of a Kubernetes label selector, and the comma after it.
var requirement = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(!?)\s*([\w./-]+)(?:\s*(==?|!=)\s*([\w.-]*)|\s+(in|notin)\s*\(([^)]*)\))?\s*(?:,|$)`)
})

func satisfies(labels *document.Node, selector string) answer {
	result := yes
	for selector != "" {
		term := requirement().FindStringSubmatch(selector)
		if term == nil {
			return maybe
		}
		selector = selector[len(term[0]):]
		label, operator, values := labels.Get(term[2]), term[3]+term[5], strings.Split(strings.ReplaceAll(term[4]+term[6], " ", ""), ",")
		holds := label != nil && (operator == "" || slices.Contains(values, label.Text))
		switch negated := term[1] == "!" || operator == "!=" || operator == "notin"; {
		case labels.Is(document.Unknown), label.Is(document.Unknown):
			result = maybe
		case holds == negated:
			return no
		}
	}
	return result
}
