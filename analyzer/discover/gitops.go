package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// patchedFolders returns those that a Flux Kustomization or an Argo CD Application patches as it deploys them.
func patchedFolders(resource *document.Node) (folders []string) {
	spec := resource.Get("spec")
	note := func(source, patches *document.Node) {
		if len(itemsOf(patches)) > 0 {
			folders = append(folders, source.TextAt("path"))
		}
	}
	switch group, _, _ := strings.Cut(resource.TextAt("apiVersion"), "/"); group {
	case "kustomize.toolkit.fluxcd.io":
		note(spec, spec.Get("patches"))
	case "argoproj.io":
		for _, application := range []*document.Node{spec, spec.Get("template", "spec")} {
			for _, source := range append([]*document.Node{application.Get("source")}, itemsOf(application.Get("sources"))...) {
				note(source, source.Get("kustomize", "patches"))
			}
		}
	}
	return folders
}

// doubtPatched allows for those patches, which we do not apply.
func doubtPatched(definitions []connect.Definition, folders []string) {
	for i := range definitions {
		definition := &definitions[i]
		isAbove := func(folder string) bool {
			// The path starts at the top of a repository, which may be below ours, and may be a template.
			fixed, _, _ := strings.Cut(folder, "{{")
			folder = strings.TrimSuffix(path.Clean("/"+fixed), "/") + "/"
			return strings.Contains("/"+definition.Node.Span.File.Path, folder) || strings.Contains("/"+definition.Overlay.Folder()+"/", folder)
		}
		if definition.Dialect.InKubernetes() && slices.ContainsFunc(folders, isAbove) {
			doubt(definition.Config, definition.Resource)
		}
	}
}
