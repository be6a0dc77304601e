package report

// Run introduces a dry run.
type Run struct {
	Connector string
	// Plugin is the connector's class, without its package.
	Plugin    string
	Direction Direction
	// Stages are those that a record's steps follow, in run order.
	Stages []RunStage
	// Errors are what the linter proves about the config.
	Errors []Finding
	// Rejected tells that, for one of those errors, Connect would not start the connector.
	Rejected bool
}

// RunStage is a transform, or a sink's converters.
type RunStage struct{ Name, Plugin string }

// RunRecord is what became of one record of a sample.
type RunRecord struct {
	// Number counts from 1 through all the samples.
	Number int
	File   string
	// Line is 0 in a binary file, where Index counts the records from 1.
	Line, Index int
	// Label says what kind of record it is, such as "delete", if that is known.
	Label   string
	Outcome Outcome
	// Input is nil for a record that was not reached, and Output for any that was not delivered.
	Input, Output *State
	Steps         []Step
	// DroppedBy names the transform that filtered it.
	DroppedBy string
	// Error is also set for an unknown outcome, and for a malformed record that was delivered.
	Error      *RunError
	DeadLetter *State
	// Logged tells that the error goes to the worker's log.
	Logged bool
}

// Step is a record after one stage.
type Step struct {
	Stage  RunStage
	Record State
	// Notes say what the record does not show, such as that a predicate kept the stage from running.
	Notes []string
}

// State is a record at one point of its way.
type State struct {
	Topic string
	// Partition and Timestamp are null or a number.
	Partition, Timestamp JSON
	Key, Value           Content
	Headers              []Header
}

// Content is a key or a value.
type Content struct {
	JSON JSON
	// Bytes are those on the topic, where JSON cannot stand for them.
	Bytes []byte
	// Readable is what a person would rather see than JSON's base64, if the value is bytes.
	Readable *Content
}

// Header is a header's name, and its text as a JSON string or null.
type Header struct {
	Name  string
	Value JSON
}

// RunError says where and why a record's way ended.
type RunError struct {
	Stage, Field, Message string
	// AtStart tells that the task never starts, whatever the records.
	AtStart bool
}

// MaxListedProblems bounds a status, so that memory stays flat however many records fail.
const MaxListedProblems = 100

// Status closes a dry run.
type Status struct {
	Records int
	Counts  map[Outcome]int
	// Malformed counts the delivered records that have an error.
	Malformed int
	// Problems are the first records with an error, and Unlisted counts the others. The record
	// that stops the task is always listed. Records that are unknown for one reason are listed once.
	Problems []RunRecord
	Unlisted int
	// Notices are the assumptions that the run made about its samples.
	Notices []string
}

// Add counts a record.
func (s *Status) Add(record *RunRecord) {
	if s.Counts == nil {
		s.Counts = map[Outcome]int{}
	}
	s.Records++
	s.Counts[record.Outcome]++
	if record.Error == nil {
		return
	}
	if record.Outcome == Delivered {
		s.Malformed++
	}
	if record.Outcome == UnknownOutcome || record.Error.AtStart {
		for i := range s.Problems {
			if *s.Problems[i].Error == *record.Error {
				return
			}
		}
	}
	if firstFatal := record.Outcome == Failed && s.Counts[Failed] == 1; len(s.Problems) >= MaxListedProblems && !firstFatal {
		s.Unlisted++
		return
	}
	s.Problems = append(s.Problems, RunRecord{
		Number: record.Number, File: record.File, Line: record.Line, Index: record.Index, Outcome: record.Outcome, Error: record.Error,
	})
}
