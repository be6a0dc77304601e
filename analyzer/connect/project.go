package connect

import (
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/report"
)

// Project is everything that was found in one tree of files.
type Project struct {
	// Connectors are in file order.
	Connectors   []*Connector
	Workers      []*Worker
	Applications []*Application
	// Notices tell of settings that name something that is not there.
	Notices []string
	// Broken are the files that name a connector class and cannot be read.
	Broken  []*document.SyntaxError
	Skipped []report.Skipped
}
