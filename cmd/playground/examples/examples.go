// Package examples holds the playground's examples, a folder for each.
package examples

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
)

//go:embed */*
var folders embed.FS

// Example is a few files that show one fault.
type Example struct {
	// Folder holds its files, and Open is the one to show first.
	Folder string `json:"folder"`
	Open   string `json:"open"`
	Title  string `json:"title"`
	Lesson string `json:"lesson"`
	// Run tells that the dry run shows the fault better than the diagram.
	Run   bool              `json:"run"`
	Files map[string]string `json:"files"`
}

var listed = []Example{
	{Folder: "mask-before-unwrap", Open: "customers.json", Title: "Mask before unwrap", Lesson: "The mask looks at the envelope, so every email address gets through."},
	{Folder: "run-order", Open: "payments.properties", Title: "Run order", Lesson: "The list sets the order, so a field is gone before it can become the key."},
	{Folder: "source-and-sink", Open: "sink.json", Title: "Source against sink", Lesson: "A source routes before its topic and a sink after it, so a copied router never matches."},
	{Folder: "unattached-predicate", Open: "audit.yaml", Title: "Unattached predicate", Lesson: "No transform names the predicate, so every record is tagged."},
	{Folder: "dead-letter-queue", Open: "clicks.json", Title: "Dead letter queue", Lesson: "The queue is set up, and the first bad record still stops the task."},
	{Folder: "tasks-max", Open: "invoices.properties", Title: "Too many tasks", Lesson: "A JDBC source runs one task for each table, whatever tasks.max says."},
	{Folder: "json-reads-avro", Open: "sink.json", Title: "JSON reading Avro", Lesson: "The source writes Avro, and the sink inherits JSON from its worker."},
	{Folder: "malformed-avro-stops", Open: "employers.json", Run: true, Title: "Bad Avro: stops", Lesson: "With errors.tolerance at none, one cut-off record holds up all the rest."},
	{Folder: "malformed-avro-skipped", Open: "employers.json", Run: true, Title: "Bad Avro: skipped", Lesson: "With errors.tolerance at all, the same record vanishes without a trace."},
}

// All returns the examples in the page's order.
func All() []Example {
	all := slices.Clone(listed)
	for i := range all {
		all[i].Files = filesIn(all[i].Folder)
	}
	return all
}

func filesIn(folder string) map[string]string {
	files := map[string]string{}
	// Embedded files can always be read, and reading a folder is what fails.
	_ = fs.WalkDir(folders, folder, func(name string, _ fs.DirEntry, _ error) error {
		if data, err := folders.ReadFile(name); err == nil {
			files[strings.TrimPrefix(name, folder+"/")] = string(data)
		}
		return nil
	})
	return files
}
