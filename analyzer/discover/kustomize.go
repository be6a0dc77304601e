package discover

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/kustomize"
	"github.com/connectlint/connectlint/analyzer/parallel"
	"github.com/connectlint/connectlint/analyzer/settings"
)

// overlayReader reads a tree that has kustomizations.
type overlayReader struct {
	files fs.FS
	team  *settings.Settings
	kustomize.Result

	lock sync.Mutex
	// faulty holds what is wrong with the files of resources.
	faulty map[string]*found
}

// readAll reads each of the named files by itself, or else through the overlays that use it.
// The results start with one for each name.
func readAll(files fs.FS, names, reach []string, team *settings.Settings) []*found {
	if !slices.ContainsFunc(reach, kustomize.IsKustomization) {
		return parallel.Map(names, func(name string) *found { return readFile(files, name, team) })
	}
	r := &overlayReader{files: files, team: team, faulty: map[string]*found{}}
	r.Result = kustomize.Render(kustomize.Tree{Files: reach, Wanted: names, Read: r.read, Manifest: r.manifest})
	deployed := map[[2]string]bool{}
	for _, object := range r.Objects {
		deployed[kindAndName(object.Source)] = true
	}
	all := parallel.Map(names, func(name string) *found {
		if r.Used[name] {
			return r.faulty[name]
		}
		return r.readUnlisted(name, deployed)
	})
	for _, results := range parallel.Map(r.Objects, r.recogniseObject) {
		all = append(all, results...)
	}
	for _, fault := range r.Broken {
		all = append(all, &found{broken: fault})
	}
	for _, skipped := range r.Skipped {
		all = append(all, &found{skipped: &skipped})
	}
	return all
}

func kindAndName(resource *document.Node) [2]string {
	return [2]string{resource.TextAt("kind"), resource.TextAt("metadata", "name")}
}

func (r *overlayReader) read(name string) *document.File {
	opened, err := r.files.Open(name)
	if err != nil {
		return nil
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, MaxFileSize+1))
	if err != nil || len(data) > MaxFileSize {
		return nil
	}
	return document.NewFile(name, data)
}

// manifest parses a file of resources. One that holds anything else is also read as usual, which names its fault.
func (r *overlayReader) manifest(name string) *document.Document {
	file, err := readIfRelevant(r.files, name)
	if file == nil && err == nil {
		return nil
	}
	doc := &document.Document{}
	if err == nil {
		var fault *document.SyntaxError
		isStray := func(root *document.Node) bool { return root.Kind != document.Null && !isResource(root) }
		if doc, fault = document.Parse(file.View(), document.YAML); fault == nil && !slices.ContainsFunc(doc.Roots, isStray) {
			return doc
		}
	}
	alone := readFile(r.files, name, r.team)
	if !slices.ContainsFunc(doc.Roots, isResource) {
		doc = nil
	} else if alone != nil {
		alone = &found{broken: alone.broken, skipped: alone.skipped}
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	r.faulty[name] = alone
	return doc
}

// readUnlisted reads a file that no kustomization names. A resource in it may be a patch that is
// switched off, if an overlay deploys its namesake, or one of a kustomization that we cannot read.
func (r *overlayReader) readUnlisted(name string, deployed map[[2]string]bool) *found {
	result := readFile(r.files, name, r.team)
	if result == nil {
		return nil
	}
	belowUnreadable := false
	for folder := name; folder != "."; belowUnreadable = belowUnreadable || r.Unreadable[folder] {
		folder = path.Dir(folder)
	}
	for _, definition := range result.definitions {
		if isResource(definition.Node) && (belowUnreadable || deployed[kindAndName(definition.Node)]) {
			doubt(definition.Config, definition.Resource)
		}
	}
	return result
}

// recogniseObject reads one resource as its overlay deploys it, and the files that a generator put in it.
func (r *overlayReader) recogniseObject(object *kustomize.Object) []*found {
	p := place{files: r.files, doc: object.Document, extent: object.Extent, result: &found{}}
	p.readRoot(object.Node)
	results := []*found{p.result}
	for _, file := range r.FilesIn(object) {
		if result := readFile(r.files, file, r.team); result != nil {
			results = append(results, result)
		}
	}
	overlay := &connect.Overlay{File: object.Overlay, Layers: object.Layers, Prefix: object.Prefix, Suffix: object.Suffix, Uncertain: object.Uncertain}
	settle := func(config *connect.Config, resource *connect.Resource) *connect.Overlay {
		if resource != nil && object.AmongUnseen {
			resource.Rendered = true
		}
		if object.Uncertain {
			doubt(config, resource)
		}
		return overlay
	}
	for _, result := range results {
		for i := range result.definitions {
			definition := &result.definitions[i]
			definition.Overlay = settle(definition.Config, definition.Resource)
		}
		for _, worker := range result.workers {
			worker.Overlay = settle(worker.Config, worker.Resource)
		}
		for i := range result.topics {
			result.topics[i].overlay = overlay
		}
	}
	return results
}

// doubt makes all that a resource leaves out unknown.
func doubt(config *connect.Config, resource *connect.Resource) {
	config.Partial = true
	for _, setting := range config.Settings {
		setting.Unknown = setting.Unknown || setting.Default
	}
	if resource == nil {
		return
	}
	resource.Rendered = true
	for _, value := range []*connect.Value{&resource.Namespace, &resource.Cluster, &resource.UsesConnectors} {
		value.Unknown = value.Unknown || value.Setting == nil
	}
}
