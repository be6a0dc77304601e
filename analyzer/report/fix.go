package report

// Fix is the one right edit for a finding, in the finding's file.
type Fix struct {
	// Title is one line of plain text that starts with a verb, such as `rename a to "b"`.
	Title string
	// Edits are in file order and do not overlap.
	Edits []TextEdit
	// DropsMark tells that the file is saved without its byte order mark, and so not as UTF-16.
	DropsMark bool
	// Basis is the SHA-256 of the file that the fix was proved on. It fits no other.
	Basis [32]byte
	// Suggestion is nil when the lines cannot be shown whole.
	Suggestion *Suggestion
}

// TextEdit replaces a range of a file's text. Lines and columns are as in a Location, and the end is exclusive.
type TextEdit struct {
	Line, Column       int
	EndLine, EndColumn int
	Text               string
}

// Suggestion is a fix as whole lines, among them the finding's.
type Suggestion struct {
	// Line and EndLine are the first and the last line that is replaced.
	Line, EndLine int
	// Lines have no endings. With none, the range is deleted.
	Lines []string
}
