package github

import (
	"context"
	"fmt"
	"io/fs"
	"net/url"
	"slices"

	"github.com/connectlint/connectlint/analyzer/report"
)

// headView is a report with the line numbers of the pull request's head, which is what people see
// and where comments go. A file that could not be mapped keeps the checkout's numbers.
type headView struct {
	report.Report
	run    *Run
	change *Change
	mapped map[string]lineMap
	diffs  map[string]diffLines
	// offHead holds the findings on lines that only the target branch has.
	offHead map[string]bool
}

func (r *Run) viewAtHead(ctx context.Context, original *report.Report, change *Change) *headView {
	view := &headView{Report: *original, run: r, change: change, mapped: map[string]lineMap{}, diffs: map[string]diffLines{}, offHead: map[string]bool{}}
	// With no list of files GitHub is out of reach, which has been said already.
	if r.event.Pull == 0 || len(change.files) == 0 {
		return view
	}
	if err := view.mapFiles(ctx, shownFiles(original)); err != nil {
		r.apiFault("The head could not be read, so some line numbers are those of the test merge and get no inline comment", err, "contents: read")
	}
	view.Findings, view.Silenced, view.Connectors = slices.Clone(view.Findings), slices.Clone(view.Silenced), slices.Clone(view.Connectors)
	for i := range view.Findings {
		view.moveFinding(&view.Findings[i])
	}
	for i := range view.Silenced {
		view.moveFinding(&view.Silenced[i].Finding)
	}
	for i := range view.Connectors {
		view.moveConnector(&view.Connectors[i])
	}
	return view
}

// shownFiles are the files whose line numbers people will read.
func shownFiles(r *report.Report) []string {
	var files []string
	findings := r.New()
	for _, silenced := range r.Silenced {
		findings = append(findings, silenced.Finding)
	}
	for _, finding := range findings {
		files = append(files, finding.File)
		for _, related := range finding.Related {
			files = append(files, related.File)
		}
	}
	for _, connector := range r.Connectors {
		if connector.Change != report.Unchanged {
			files = append(files, connector.File)
			for _, layer := range connector.Layers {
				files = append(files, layer.File)
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func (v *headView) mapFiles(ctx context.Context, files []string) error {
	var headTree *tree
	for _, name := range files {
		content, err := fs.ReadFile(v.run.workspace, name)
		if err != nil {
			continue
		}
		id := v.change.files[name].GetSHA()
		if id == "" || !v.change.current {
			// Links to the checkout are links to the head, and a file outside the diff takes no comment.
			if v.run.checkout == v.change.head {
				continue
			}
			if headTree == nil {
				if headTree, err = v.run.readTree(ctx, v.change.head); err != nil {
					return err
				}
			}
			entry, err := headTree.file(ctx, name)
			if err != nil {
				return err
			}
			id = entry.GetSHA()
		}
		if err := v.mapFile(ctx, name, content, id); err != nil {
			return err
		}
	}
	return nil
}

func (v *headView) mapFile(ctx context.Context, name string, content []byte, headBlob string) error {
	switch {
	case headBlob == "":
	case isBlob(content, headBlob):
		v.mapped[name] = nil
	default:
		head, err := v.run.readBlob(ctx, headBlob)
		if err != nil {
			return err
		}
		v.mapped[name] = newLineMap(content, head)
	}
	return nil
}

func (v *headView) move(at *report.Location) (exact bool) {
	at.Line, exact = v.mapped[at.File].move(at.Line)
	return exact
}

func (v *headView) moveFinding(finding *report.Finding) {
	v.offHead[finding.ID] = !v.move(&finding.Location)
	finding.Related = slices.Clone(finding.Related)
	for i := range finding.Related {
		v.move(&finding.Related[i].Location)
	}
}

func (v *headView) moveConnector(connector *report.Connector) {
	v.move(&connector.Location)
	connector.EndLine, _ = v.mapped[connector.File].move(connector.EndLine)
	connector.Layers = slices.Clone(connector.Layers)
	for i := range connector.Layers {
		layer := &connector.Layers[i]
		v.move(&layer.Location)
		layer.EndLine, _ = v.mapped[layer.File].move(layer.EndLine)
	}
	connector.Neighbours = v.movedNeighbours(connector.Neighbours)
	if connector.Review != nil {
		review := *connector.Review
		review.Reaches, review.Settings = v.movedNeighbours(review.Reaches), slices.Clone(review.Settings)
		for i := range review.Settings {
			v.move(&review.Settings[i].Location)
		}
		connector.Review = &review
	}
	connector.Stages = slices.Clone(connector.Stages)
	for i := range connector.Stages {
		stage := &connector.Stages[i]
		v.move(&stage.Location)
		if stage.Gate != nil {
			gate := *stage.Gate
			v.move(&gate.Location)
			stage.Gate = &gate
		}
	}
}

func (v *headView) movedNeighbours(neighbours []report.Neighbour) []report.Neighbour {
	neighbours = slices.Clone(neighbours)
	for i := range neighbours {
		v.move(&neighbours[i].Location)
	}
	return neighbours
}

// diff returns the lines of a file that can take a comment.
func (v *headView) diff(file string) diffLines {
	if _, mapped := v.mapped[file]; !mapped {
		return nil
	}
	if v.diffs[file] == nil {
		v.diffs[file] = parsePatch(v.change.files[file].GetPatch())
	}
	return v.diffs[file]
}

// link returns a permalink into the commit that the location's line number belongs to.
func (v *headView) link(at report.Location) string {
	commit := v.run.checkout
	if _, mapped := v.mapped[at.File]; mapped {
		commit = v.change.head
	} else if _, err := fs.Stat(v.run.workspace, at.File); err != nil {
		return ""
	}
	target := url.URL{Path: "/blob/" + commit + "/" + at.File}
	if at.Line > 0 {
		target.Fragment = fmt.Sprintf("L%d", at.Line)
	}
	return v.run.event.repositoryURL() + target.String()
}
