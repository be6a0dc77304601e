package analyzer

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/change"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/sample"
)

// materials finds the samples and the Avro schemas that each connector uses.
type materials struct {
	files fs.FS
	// avro are the listed .avsc files, and read those that something uses.
	avro []string
	read map[string]*document.File
	used []*document.File
}

// forReview adds to a side what only a comparison needs.
func (s *side) forReview() *change.Side {
	m := &materials{files: s.tree, read: map[string]*document.File{}}
	m.avro = slices.DeleteFunc(slices.Clone(s.files), func(name string) bool { return path.Ext(name) != ".avsc" })
	result := &change.Side{Project: s.project, Routes: s.routes, Settings: s.settings, Material: map[*connect.Connector]change.Material{}}
	for _, application := range s.project.Applications {
		m.schema(application.KeySchema)
		m.schema(application.Schema)
	}
	for _, route := range s.routes {
		if material := m.of(route, s.samples[route.Connector], s.project.Applications); len(material.Texts) > 0 {
			result.Material[route.Connector] = material
		}
	}
	result.Schemas = m.used
	return result
}

func (m *materials) schema(name string) *document.File {
	if _, tried := m.read[name]; !tried && path.Ext(name) == ".avsc" {
		if m.read[name] = nil; fs.ValidPath(name) {
			if data, err := fs.ReadFile(m.files, name); err == nil {
				m.read[name] = document.NewFile(name, data)
				m.used = append(m.used, m.read[name])
			}
		}
	}
	return m.read[name]
}

func (m *materials) of(route *flow.Route, samples []sample.File, applications []*connect.Application) change.Material {
	material := change.Material{Samples: samples, Texts: map[string]string{}}
	material.Schemas = func(c *connect.Connector) *sample.Schemas { return schemasFor(m.files, c, RunOptions{}) }
	for _, file := range samples {
		// One that cannot be read is reported when it is run.
		data, _ := fs.ReadFile(m.files, file.Name)
		material.Texts["*"+file.Name[strings.LastIndex(file.Name, ".sample."):]] = string(data)
	}
	names := m.schemasOf(route, samples != nil)
	for _, application := range applications {
		if slices.ContainsFunc(route.Neighbours, func(link flow.Link) bool { return link.Connector == application.Source }) {
			names = append(names, application.KeySchema, application.Schema)
		}
	}
	for _, name := range names {
		if schema := m.schema(name); schema != nil {
			material.Avro = append(material.Avro, schema)
			material.Texts[path.Base(name)] = strings.Join(strings.Fields(schema.Text), "")
		}
	}
	return material
}

// schemasOf returns the files that a setting names, and those beside an Avro connector that are
// named after its topics. Its sample may also use one that is named by an id, or the only one there.
func (m *materials) schemasOf(route *flow.Route, hasSample bool) (names []string) {
	if len(m.avro) == 0 {
		return nil
	}
	for _, setting := range route.Config.Settings {
		if strings.HasSuffix(setting.Value, ".avsc") {
			names = append(names, slices.DeleteFunc(slices.Clone(m.avro), func(name string) bool { return path.Base(name) != path.Base(setting.Value) })...)
		}
	}
	if !sample.UsesAvro(route.Connector) {
		return names
	}
	folder, subjects := path.Join(path.Dir(route.File().Path), "schemas"), sample.Inputs(route.Connector)
	for _, journey := range route.Journeys {
		subjects = append(subjects, journey.Written.Topic.Name)
	}
	beside := slices.DeleteFunc(slices.Clone(m.avro), func(name string) bool { return path.Dir(name) != folder })
	for _, name := range beside {
		stem := strings.TrimSuffix(strings.TrimSuffix(connect.Stem(name), "-value"), "-key")
		if slices.Contains(subjects, stem) || hasSample && (len(beside) == 1 || strings.Trim(stem, "0123456789") == "") {
			names = append(names, name)
		}
	}
	return names
}
