package catalog

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
)

//go:generate ../../testdata/jvm/run connectlint.catalog.Generate ../../testdata/jvm data

//go:embed data
var data embed.FS

// file is the form of a data file: a plugin, and the shared files whose keys it has too.
type file struct {
	Plugin
	Include []string `json:"include"`
}

// decode panics on a fault, because the data is embedded and a test reads all of it.
func decode[T any](path string) (value T) {
	content, err := data.ReadFile(path)
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(content))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(&value)
	}
	if err != nil {
		panic(fmt.Errorf("reading catalog file %s: %w", path, err))
	}
	return value
}

// folder maps the name of each file in a data folder to a function that parses it on first use.
func folder(name string) map[string]func() *Plugin {
	entries, _ := data.ReadDir("data/" + name) // A kind with no folder has no plugins.
	plugins := make(map[string]func() *Plugin, len(entries))
	for _, entry := range entries {
		plugins[strings.TrimSuffix(entry.Name(), ".json")] = sync.OnceValue(func() *Plugin {
			return load("data/" + name + "/" + entry.Name())
		})
	}
	return plugins
}

var (
	sharedOnce  sync.Once
	sharedFiles map[string]func() *Plugin
)

// shared returns a set of keys that is not one class's, or nil.
func shared(name string) *Plugin {
	sharedOnce.Do(func() { sharedFiles = folder("shared") })
	if plugin := sharedFiles[name]; plugin != nil {
		return plugin()
	}
	return nil
}

// load reads a plugin. Of keys with one name its own wins, then that of the last include.
func load(path string) *Plugin {
	parsed := decode[file](path)
	plugin := &parsed.Plugin
	for _, name := range slices.Backward(parsed.Include) {
		included := shared(name)
		plugin.Keys = append(plugin.Keys, included.Keys...)
		plugin.Prefixes = append(plugin.Prefixes, included.Prefixes...)
		plugin.PrefixLists = append(plugin.PrefixLists, included.PrefixLists...)
	}
	slices.SortStableFunc(plugin.Keys, func(a, b Key) int { return strings.Compare(a.Name, b.Name) })
	plugin.Keys = slices.CompactFunc(plugin.Keys, func(a, b Key) bool { return a.Name == b.Name })
	plugin.byName = make(map[string]*Key, len(plugin.Keys))
	for i := range plugin.Keys {
		key := &plugin.Keys[i]
		key.Secret = key.Secret || key.Type == Password
		plugin.byName[key.Name] = key
	}
	return plugin
}
