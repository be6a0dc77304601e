package report

// ApprovalLabel is the label with which a pull request accepts its findings about the change.
const ApprovalLabel = "connectlint-approved"

// Approval tells how findings about the change bear on the verdict.
type Approval int

const (
	// NoApproval treats them like any other finding. It is for a place that has no labels.
	NoApproval Approval = iota
	// ApprovalOptional treats them like any other finding, until the label is added.
	ApprovalOptional
	// ApprovalRequired lets their warnings block too, until the label is added.
	ApprovalRequired
	// Approved lets none of them block, because the label is there.
	Approved
	// PastApproval lets none of them block, because the change has left its pull request.
	PastApproval
)

// Blocks tells whether a finding fails the check.
func (r *Report) Blocks(finding *Finding, threshold Severity) bool {
	if finding.NeedsApproval() && r.Approval == ApprovalRequired {
		threshold = min(threshold, Warning)
	} else if finding.AboutChange && r.Approval >= Approved {
		threshold = Never
	}
	return !finding.Old && finding.Severity >= threshold
}

// NeedsApproval tells whether the finding stands for a dangerous change.
func (f Finding) NeedsApproval() bool { return f.AboutChange || f.CoversChange }
