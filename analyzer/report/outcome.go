package report

// Outcome is what becomes of a record.
type Outcome string

// The outcomes of a record.
const (
	Delivered Outcome = "delivered"
	// Filtered means that a transform dropped it.
	Filtered Outcome = "filtered"
	// Tolerated means that it threw, and errors.tolerance let the task skip it.
	Tolerated    Outcome = "skipped"
	DeadLettered Outcome = "dead-lettered"
	// Failed means that it stops the task, even if it is also dead-lettered.
	Failed Outcome = "failed"
	// NotReached means that an earlier record stopped the task.
	NotReached     Outcome = "not-reached"
	UnknownOutcome Outcome = "unknown"
)
