// Package report holds the result of an analysis as plain data. Every string in it is already free
// of secrets, but is still a user's text: each output format escapes it in its own way.
package report

// Report is everything that one analysis found.
type Report struct {
	// Connectors are in file order.
	Connectors []Connector
	// Findings are all of the head's findings that are not silenced, in file order.
	Findings []Finding
	// Silenced are the new findings that the same change hides by editing the settings.
	Silenced []Silenced
	// Removed are the base's connectors that the head no longer has.
	Removed []Connector
	// Skipped are the files that look like connectors and were not analysed.
	Skipped []Skipped
	// Rules documents every rule, in the order of the reference.
	Rules []Rule
	// Compared tells that the head was judged against a base.
	Compared bool
	// Notices are one-line remarks on the run itself, such as a base that could not be read.
	Notices []string
	// Bug is set if a bug of ours left files out. They are among the Skipped, and the run must not pass.
	Bug error
	// Approval is set by whoever knows the pull request, after the analysis.
	Approval Approval
}

// Location is a range on one line. Lines and columns count from 1, and columns count characters.
type Location struct {
	// File is slash-separated and relative to the analysed root.
	File   string
	Line   int
	Column int
	// EndColumn is exclusive.
	EndColumn int
}

// Skipped names a file that was left out, and why.
type Skipped struct {
	File   string
	Reason string
}

// New returns the findings that the change brought, or all of them when there was no base.
func (r *Report) New() []Finding {
	var fresh []Finding
	for _, finding := range r.Findings {
		if !finding.Old {
			fresh = append(fresh, finding)
		}
	}
	return fresh
}

// CountNew counts the new findings of exactly this severity.
func (r *Report) CountNew(severity Severity) int {
	count := 0
	for i := range r.Findings {
		if !r.Findings[i].Old && r.Findings[i].Severity == severity {
			count++
		}
	}
	return count
}

// Fails tells whether any finding blocks, or a bug left the check incomplete.
func (r *Report) Fails(threshold Severity) bool {
	for i := range r.Findings {
		if r.Blocks(&r.Findings[i], threshold) {
			return true
		}
	}
	return r.Bug != nil
}
