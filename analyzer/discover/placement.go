package discover

import (
	"fmt"
	"path"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/settings"
)

// placer chooses each connector's worker.
type placer struct {
	byEnvironment map[connect.Environment][]*connect.Worker
	byFile        map[string][]*connect.Worker
	// byName holds the KafkaConnect resources.
	byName map[string][]*connect.Worker
	chosen map[seat]choice
}

// seat is all that a choice depends on, so that many connectors share one.
type seat struct {
	environment connect.Environment
	isStrimzi   bool
	// cluster and namespace are empty when they are not known.
	cluster, namespace string
}

type choice struct {
	worker     *connect.Worker
	assumption string
}

func newPlacer(workers []*connect.Worker) *placer {
	p := &placer{
		byEnvironment: map[connect.Environment][]*connect.Worker{}, byFile: map[string][]*connect.Worker{},
		byName: map[string][]*connect.Worker{}, chosen: map[seat]choice{},
	}
	for _, worker := range workers {
		p.byEnvironment[worker.Environment] = append(p.byEnvironment[worker.Environment], worker)
		p.byFile[worker.Span.File.Path] = append(p.byFile[worker.Span.File.Path], worker)
		if worker.Resource != nil && worker.Resource.Name.Filled() {
			p.byName[worker.Name] = append(p.byName[worker.Name], worker)
		}
	}
	return p
}

func (p *placer) place(definition *connect.Definition) {
	if definition.Managed || definition.Dialect == connect.HostedTerraform || len(p.byFile) == 0 {
		return
	}
	at := seat{environment: definition.EnvironmentOf(definition.Node.Span.File.Path)}
	resource := definition.Resource
	if resource != nil {
		at.isStrimzi, at.cluster, at.namespace = true, knownText(resource.Cluster), knownText(resource.Namespace)
	}
	chosen, seen := p.chosen[at]
	if !seen {
		candidates, proven := p.candidates(at, definition.Declared, resource)
		if chosen.worker = connect.Consensus(candidates); chosen.worker != nil && !proven {
			chosen.assumption = fmt.Sprintf("it runs on the worker in %s", connect.Quote(path.Base(chosen.worker.Span.File.Path)))
		}
		p.chosen[at] = chosen
	}
	definition.Worker, definition.WorkerAssumption = chosen.worker, chosen.assumption
}

func knownText(value connect.Value) string {
	if value.Unknown {
		return ""
	}
	return value.Text
}

// candidates returns the workers that may run a connector, and whether the files prove that one of them does.
func (p *placer) candidates(at seat, declared *settings.Environment, resource *connect.Resource) ([]*connect.Worker, bool) {
	if declared != nil && declared.Worker.File != "" {
		workers := p.declared(declared.Worker)
		// Each overlay has its own copy of a base's worker.
		if local := keep(workers, func(w *connect.Worker) bool { return w.Environment == at.environment }); local != nil {
			workers = local
		}
		if labelled := keep(workers, func(w *connect.Worker) bool { return w.Resource != nil && w.Name == at.cluster }); labelled != nil {
			return labelled, true
		}
		return workers, true
	}
	if at.cluster != "" {
		return p.labelled(at, resource)
	}
	// The operator deletes a connector that is no resource from a cluster that takes resources.
	suits := func(w *connect.Worker) bool {
		return at.isStrimzi == (w.Resource != nil && !w.Resource.UsesConnectors.Empty() && !w.Resource.UsesConnectors.False())
	}
	if workers := keep(p.byEnvironment[at.environment], suits); workers != nil || declared != nil {
		return workers, len(workers) == 1 && !at.isStrimzi
	}
	for folder := at.environment.Folder; ; folder = path.Dir(folder) {
		for _, words := range []string{at.environment.Words, ""} {
			if workers := keep(p.byEnvironment[connect.Environment{Folder: folder, Words: words}], suits); workers != nil {
				return workers, false
			}
		}
		if folder == path.Dir(folder) {
			return nil, false
		}
	}
}

func (p *placer) declared(worker settings.Worker) []*connect.Worker {
	return keep(p.byFile[worker.File], func(w *connect.Worker) bool { return worker.Name == "" || w.Name == worker.Name })
}

// labelled looks for the KafkaConnect that a label names: in the environment, else in any that may be the same deployment.
func (p *placer) labelled(at seat, resource *connect.Resource) ([]*connect.Worker, bool) {
	named := keep(p.byName[at.cluster], func(w *connect.Worker) bool { return w.Resource.MayShareNamespace(resource) })
	if local := keep(named, func(w *connect.Worker) bool { return w.Environment == at.environment }); local != nil {
		return local, len(local) == 1 && !local[0].Resource.Rendered
	}
	if sameStage := keep(named, func(w *connect.Worker) bool { return w.Environment.Wider() == at.environment.Wider() }); sameStage != nil {
		return sameStage, false
	}
	return keep(named, func(w *connect.Worker) bool { return w.Environment.Wider() == connect.Environment{} }), false
}

// keep returns nil if no worker passes the test.
func keep(workers []*connect.Worker, test func(*connect.Worker) bool) []*connect.Worker {
	return slices.Collect(func(yield func(*connect.Worker) bool) {
		for _, worker := range workers {
			if test(worker) && !yield(worker) {
				return
			}
		}
	})
}
