package report

// Finding is one mistake, on the line at fault.
type Finding struct {
	Rule     string
	Severity Severity
	Location
	// Connector is empty for a finding about a file, a worker or the settings.
	Connector string
	// Key is the setting that the finding sits on, spelled as in the file.
	Key string
	// Message is one line of plain text that names the value, the consequence and the fix.
	Message string
	// Related are the other lines that the mistake involves.
	Related []Related
	Excerpt Excerpt
	// Fix is nil unless there is exactly one right edit.
	Fix *Fix
	// ID is a hexadecimal hash of the finding's identity. It is unique in a report, and survives
	// edits that only move the finding.
	ID string
	// Old tells that the base had this finding too. It then never blocks and gets no comment.
	Old bool
	// AboutChange marks a finding about the change itself, which never enters SARIF.
	AboutChange bool
	// CoversChange marks an ordinary finding that is shown in place of one about the change, since both have one cause.
	CoversChange bool
}

// Related is a second place that explains a finding.
type Related struct {
	Location
	// Label says what stands there, such as "the source writes Avro here".
	Label string
}

// Excerpt is the finding's line as it is safe to show. It is empty when no part of the line is.
type Excerpt struct {
	Before, Marked, After string
}

// Silenced is a new finding that the same change hides.
type Silenced struct {
	Finding
	// Reason is the ignore's own reason, or says which setting hides the finding.
	Reason string
}

// Rule documents one kind of finding.
type Rule struct {
	ID string
	// Severity is the highest that the rule gives.
	Severity Severity
	// Summary is one short sentence of plain text.
	Summary string
	// Explanation is one or two paragraphs of Markdown with no markup but `code`.
	Explanation string
	// Fixes says in one sentence of the same Markdown what the rule's fix does. It is empty if there is none.
	Fixes string
	// Security marks a rule about exposed secrets or data.
	Security bool
	// AboutChange marks a rule that judges a change, and so needs a base.
	AboutChange bool
	// Bad has the mistake, and Good corrects it.
	Bad, Good []ExampleFile
	// Before and After take their place in a rule about a change. Both are right alone.
	Before, After []ExampleFile
}

// ExampleFile is one file of a rule's example. Its extension tells its syntax.
type ExampleFile struct {
	Name, Text string
}
