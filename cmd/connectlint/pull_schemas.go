package main

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
)

// saveSchemas writes the schemas that the records name, and the newest version of each, which some
// transforms read with. It writes none unless it may write them all.
func (c *pullCommand) saveSchemas(console *console, ids []int, folder string) error {
	if c.Registry == "" {
		if len(ids) > 0 {
			say(console.err, "connectlint: note: these records name schemas in a registry; pass --registry URL to save those too")
		}
		return nil
	}
	source, err := newRegistry(c.Registry)
	if err != nil {
		return err
	}
	schemas := convert.NewSchemas(source)
	for _, id := range ids {
		if _, err := schemas.Get(id); err == nil {
			// A failure of the registry itself is in source.err.
			newest, _ := source.Relatives(id)
			for _, relative := range newest {
				_, _ = schemas.Get(relative)
			}
		} else if source.err == nil {
			say(console.err, "connectlint: warning: %s", err)
		}
	}
	if source.err != nil {
		return source.err
	}
	files := slices.DeleteFunc(schemas.Used(), func(file convert.SchemaFile) bool {
		saved, _ := os.ReadFile(filepath.Join(folder, file.Name()))
		return strings.TrimSpace(string(saved)) == strings.TrimSpace(file.Text)
	})
	for _, file := range files {
		if err := c.checkFree(filepath.Join(folder, file.Name())); err != nil {
			return err
		}
	}
	for _, file := range files {
		name := filepath.Join(folder, file.Name())
		if err := c.write(name, []byte(file.Text+"\n")); err != nil {
			return err
		}
		say(console.out, "Wrote %s.", name)
	}
	return nil
}

// schemaIDs lists the ids that the records carry, in order.
func schemaIDs(connector *connect.Connector, records []*kgo.Record) []int {
	ids := map[int]bool{}
	note := func(data []byte, converter *connect.Component) {
		// A small number starts as a registry's frame does.
		number := converter.Is("org.apache.kafka.connect.converters.LongConverter", "org.apache.kafka.connect.converters.DoubleConverter")
		if id, framed := convert.SchemaID(data); framed && id > 0 && !number {
			ids[id] = true
		}
	}
	for _, r := range records {
		note(r.Key, connector.KeyConverter)
		note(r.Value, connector.ValueConverter)
	}
	return slices.Sorted(maps.Keys(ids))
}
