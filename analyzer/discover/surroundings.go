package discover

import (
	"fmt"
	"path"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/kustomize"
	"github.com/connectlint/connectlint/analyzer/settings"
)

// surroundings tell what a file's place in the tree, and the settings, add to its content.
type surroundings struct {
	team *settings.Settings
	// rendered are the folders of Kustomize and of Helm charts.
	rendered map[string]bool
}

func surroundingsOf(names []string, team *settings.Settings) surroundings {
	s := surroundings{team: team, rendered: map[string]bool{}}
	for _, name := range names {
		if kustomize.IsKustomization(name) || path.Base(name) == "Chart.yaml" {
			s.rendered[path.Dir(name)] = true
		}
	}
	return s
}

func (s surroundings) siteOf(file string, overlay *connect.Overlay) connect.Site {
	site := connect.Site{Declared: s.team.EnvironmentOf(file), InHouse: s.team.Plugins, Overlay: overlay}
	if overlay != nil && (site.Declared == nil || !overlay.Holds(file)) {
		site.Declared = s.team.EnvironmentOf(overlay.File)
	}
	return site
}

// settle puts a file's config in its site.
func (s surroundings) settle(file string, overlay *connect.Overlay, config *connect.Config, resource *connect.Resource) (connect.Site, *connect.Config) {
	for folder := file; resource != nil && overlay == nil && folder != path.Dir(folder); {
		folder = path.Dir(folder)
		resource.Rendered = resource.Rendered || s.rendered[folder]
	}
	site := s.siteOf(file, overlay)
	if site.Declared != nil {
		config = config.WithVariables(site.Declared.Variables)
	}
	return site, config
}

// place gives workers and definitions their environments, and each definition its worker.
func (s surroundings) place(project *connect.Project, definitions []connect.Definition, topics []topicSize) {
	for _, worker := range project.Workers {
		var site connect.Site
		site, worker.Config = s.settle(worker.Span.File.Path, worker.Overlay, worker.Config, worker.Resource)
		worker.Environment = site.EnvironmentOf(worker.Span.File.Path)
		worker.MarkSecrets(site)
	}
	placer, sizes := newPlacer(project.Workers), connect.TopicSizes(s.sizesOf(topics))
	for i := range definitions {
		definition := &definitions[i]
		own := definition.Worker
		definition.Site, definition.Config = s.settle(definition.Node.Span.File.Path, definition.Overlay, definition.Config, definition.Resource)
		definition.Topics = sizes
		switch definition.Dialect {
		case connect.MirrorMaker, connect.ConfluentOperator, connect.AivenOperator:
			// No worker elsewhere in the tree runs these.
			if definition.Worker = own; own != nil {
				own.MarkSecrets(definition.Site)
			}
		default:
			placer.place(definition)
		}
	}
	for _, environment := range s.team.Declared {
		if environment.Worker.File != "" && placer.declared(environment.Worker) == nil {
			project.Notices = append(project.Notices, fmt.Sprintf("The worker of %q in %s is not in %q, so nothing is inherited from it. Correct the path or the name.",
				environment.Name, s.team.File, environment.Worker.File))
		}
	}
}
