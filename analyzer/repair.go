package analyzer

import (
	"io/fs"

	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/fix"
	"github.com/connectlint/connectlint/analyzer/report"
)

// maxRounds is far above the mistakes of one connector. It stops fixes that keep undoing each other.
const maxRounds = 100

// Repaired is one file after its fixes.
type Repaired struct {
	Name          string
	Before, After []byte
	// Fixed are the findings that went, each on the line that it had at the time.
	Fixed []report.Finding
}

// Repair makes the fixes of the new findings, in the files that mayEdit allows, until none is left.
// It writes nothing: it returns the edited files, and the report on the tree with them in it.
func Repair(files fs.FS, options Options, mayEdit func(name string) bool) ([]*Repaired, *report.Report, error) {
	options.AllFixes = true
	var all []*Repaired
	byName, edited := map[string]*Repaired{}, map[string][]byte{}
	for round := 0; ; round++ {
		tree := discover.Overlay(files, edited)
		result, err := Analyze(tree, options)
		if err != nil {
			return nil, nil, err
		}
		batches := nextFixes(result, mayEdit)
		if len(batches) == 0 || round == maxRounds || result.Bug != nil {
			return all, result, nil
		}
		for _, batch := range batches {
			name := batch[0].File
			if byName[name] == nil {
				data, err := fs.ReadFile(files, name)
				if err != nil {
					return nil, nil, err
				}
				byName[name] = &Repaired{Name: name, Before: data, After: data}
				all = append(all, byName[name])
			}
			byName[name].apply(batch)
			edited[name] = byName[name].After
		}
	}
}

// nextFixes returns each file's findings to fix in one round. It takes one for each connector,
// because every fix was proved without the others.
func nextFixes(result *report.Report, mayEdit func(string) bool) (batches [][]report.Finding) {
	taken := map[[2]string]bool{}
	for _, finding := range result.New() {
		connector := [2]string{finding.File, finding.Connector}
		if finding.Fix == nil || taken[connector] || !mayEdit(finding.File) {
			continue
		}
		taken[connector] = true
		if last := len(batches) - 1; last >= 0 && batches[last][0].File == finding.File {
			batches[last] = append(batches[last], finding)
		} else {
			batches = append(batches, []report.Finding{finding})
		}
	}
	return batches
}

func (r *Repaired) apply(findings []report.Finding) {
	fixes := make([]*report.Fix, len(findings))
	for i := range findings {
		fixes[i] = findings[i].Fix
	}
	var made []bool
	r.After, made = fix.Apply(r.After, fixes...)
	for i := range findings {
		if made[i] {
			r.Fixed = append(r.Fixed, findings[i])
		}
	}
}
