package convert

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/record"
)

// SchemaFile is one of a registry's schemas, with those that it refers to written into it.
type SchemaFile struct {
	ID int
	// Format is record.Avro, record.JSONSchema or record.Protobuf.
	Format record.Format
	Text   string
}

var schemaFormats = []record.Format{record.Avro, record.JSONSchema, record.Protobuf}

// Name returns the file's name in a folder of schemas, such as "7.avsc".
func (f SchemaFile) Name() string {
	return strconv.Itoa(f.ID) + []string{".avsc", ".json", ".proto"}[slices.Index(schemaFormats, f.Format)]
}

// SchemaReference is a schema that another refers to by name.
type SchemaReference struct{ Name, Text string }

// With writes the schemas that this one refers to, in dependency order, into its text.
func (f SchemaFile) With(references []SchemaReference) (_ SchemaFile, err error) {
	switch {
	case len(references) == 0:
	case f.Format == record.JSONSchema:
		f.Text, err = bundleJSONSchema(f.Text, references)
	case f.Format == record.Avro:
		var texts []string
		for _, reference := range references {
			texts = append(texts, reference.Text)
		}
		schema, err := avro.Parse(f.Text, texts...)
		if err != nil {
			return f, err
		}
		f.Text = schema.Text
	}
	return f, err
}

// SchemaSource is a folder of schemas, or a registry.
type SchemaSource interface {
	Schema(id int) (SchemaFile, error)
	// Relatives returns ids among which is the newest version of a schema.
	Relatives(id int) ([]int, error)
}

// Schemas stands in for a schema registry. What is written to it stays in memory. The zero value
// has no schemas. It is not safe for concurrent use.
type Schemas struct {
	// Reader, if set, is the schema with which all Avro values are read.
	Reader *avro.Schema
	// Writer is the schema of Avro data that carries neither a schema nor an id.
	Writer *avro.Schema

	source     SchemaSource
	byID       map[int]*storedSchema
	registered map[string]int
}

type storedSchema struct {
	SchemaFile
	// err wraps record.ErrUnknown: we lack the schema, which the worker may well have.
	err  error
	avro *avro.Schema
}

// firstMemoryID is far above the ids of a real registry.
const firstMemoryID = 1_000_000_001

// NewSchemas asks the source for each schema once, when a record needs it.
func NewSchemas(source SchemaSource) *Schemas { return &Schemas{source: source} }

// SchemasIn reads schema 7 from 7.avsc or 7.json in a folder, which need not exist. Messages call
// the folder by the name given.
func SchemasIn(folder fs.FS, name string) *Schemas { return NewSchemas(schemaFolder{folder, name}) }

// Get returns a schema, and adds it to those used. Its error wraps record.ErrUnknown.
func (s *Schemas) Get(id int) (SchemaFile, error) {
	stored := s.load(id)
	return stored.SchemaFile, stored.err
}

// Used returns the source's schemas that have been asked for, by id.
func (s *Schemas) Used() (files []SchemaFile) {
	for _, id := range slices.Sorted(maps.Keys(s.byID)) {
		if stored := s.byID[id]; stored.Text != "" && s.registered[stored.Text] != id {
			files = append(files, stored.SchemaFile)
		}
	}
	return files
}

// Frame registers an Avro schema and returns a record's bytes as a registry's serializer writes them.
func (s *Schemas) Frame(schema *avro.Schema, datum []byte) []byte {
	return append(frameHeader(s.register(record.Avro, schema.Text)), datum...)
}

func (s *Schemas) register(format record.Format, text string) int {
	id, known := s.registered[text]
	if !known {
		if s.registered == nil {
			s.registered = map[string]int{}
		}
		id = firstMemoryID + len(s.registered)
		s.registered[text] = id
		s.store(id, SchemaFile{id, format, text}, nil)
	}
	return id
}

func (s *Schemas) load(id int) *storedSchema {
	if stored := s.byID[id]; stored != nil {
		return stored
	}
	if s.source == nil {
		return s.store(id, SchemaFile{}, fmt.Errorf("add %d.avsc to a schemas folder beside the sample", id))
	}
	file, err := s.source.Schema(id)
	return s.store(id, file, err)
}

func (s *Schemas) store(id int, file SchemaFile, err error) *storedSchema {
	stored := &storedSchema{SchemaFile: file}
	if err == nil && file.Format == record.Avro {
		if stored.avro, err = avro.Parse(file.Text); err != nil {
			err = fmt.Errorf("%s is %w", file.Name(), err)
		}
	}
	if err != nil {
		stored.err = fmt.Errorf("schema %d is %w: %w", id, record.ErrUnknown, err)
	}
	if s.byID == nil {
		s.byID = map[int]*storedSchema{}
	}
	s.byID[id] = stored
	return stored
}

// newest returns the Avro schema with the highest id that has this one's name. The id may be zero
// for a schema that came from elsewhere.
func (s *Schemas) newest(id int, writer *avro.Schema) (*avro.Schema, error) {
	if s.source == nil || writer.Name == "" {
		return writer, nil
	}
	if s.registered[writer.Text] == id {
		id = 0
	}
	ids, err := s.source.Relatives(id)
	if err != nil {
		return nil, fmt.Errorf("the newest version of %s is %w: %w", writer.Name, record.ErrUnknown, err)
	}
	for _, other := range slices.Backward(slices.Sorted(slices.Values(ids))) {
		if other <= id {
			break
		}
		if stored := s.load(other); stored.err != nil || stored.avro != nil && stored.avro.Name == writer.Name {
			return stored.avro, stored.err
		}
	}
	return writer, nil
}

type schemaFolder struct {
	files fs.FS
	name  string
}

func (f schemaFolder) Schema(id int) (SchemaFile, error) {
	for _, format := range schemaFormats {
		file := SchemaFile{ID: id, Format: format}
		text, err := fs.ReadFile(f.files, file.Name())
		if !errors.Is(err, fs.ErrNotExist) {
			file.Text = strings.TrimPrefix(string(text), "\ufeff")
			return file, err
		}
	}
	return SchemaFile{}, fmt.Errorf("add %d.avsc (%[1]d.json for JSON Schema) to %s, or pass --registry", id, cmp.Or(f.name, "the schemas folder"))
}

func (f schemaFolder) Relatives(int) (ids []int, err error) {
	names, err := fs.Glob(f.files, "*.avsc")
	for _, name := range names {
		if id, err := strconv.Atoi(strings.TrimSuffix(name, ".avsc")); err == nil {
			ids = append(ids, id)
		}
	}
	return ids, err
}
