package sample

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/record"
)

// Schemas are those that a connector's samples can use.
type Schemas struct {
	// Registry answers for the ids in records.
	Registry *convert.Schemas
	// files are the folder's Avro schemas by name, without the extension.
	files map[string]*avro.Schema
	// sole is the newest of them, if all the values have one record name.
	sole *avro.Schema
	// beside is the one schema in the sample's own folder, or nil.
	beside  *avro.Schema
	decoder convert.Converter
	private convert.Schemas
}

// NewSchemas takes the schemas of rows from a folder, which may be nil.
func NewSchemas(registry *convert.Schemas, folder fs.FS) *Schemas {
	s := &Schemas{Registry: registry, files: map[string]*avro.Schema{}}
	if folder == nil {
		return s
	}
	names, _ := fs.Glob(folder, "*.avsc") // Only a bad pattern fails.
	// By length first, so that 10 comes after 9.
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	recordNames := map[string]bool{}
	for _, name := range names {
		// A schema that cannot be read is reported when a record names it.
		if schema, err := ReadSchema(folder, name); err == nil && len(schema.Fields) > 0 && !strings.HasSuffix(strings.ToLower(schema.Name), "key") {
			s.files[strings.TrimSuffix(name, ".avsc")], s.sole, recordNames[schema.Name] = schema, schema, true
		}
	}
	if len(recordNames) > 1 {
		s.sole = nil
	}
	return s
}

// LookBeside takes the schema that wrote the sample from its folder, if just one there is not the reader's.
func (s *Schemas) LookBeside(folder fs.FS) {
	var writers []*avro.Schema
	for _, schema := range NewSchemas(s.Registry, folder).files {
		if reader := s.Registry.Reader; reader == nil || reader.Text != schema.Text {
			writers = append(writers, schema)
		}
	}
	if len(writers) == 1 {
		s.beside, s.Registry.Writer = writers[0], writers[0]
	}
}

// ReadSchema reads an .avsc file.
func ReadSchema(files fs.FS, name string) (*avro.Schema, error) {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	return avro.Parse(document.NewFile(name, text).Text)
}

// forRows returns the schema of a topic's or a table's rows, or nil.
func (s *Schemas) forRows(input string) *avro.Schema {
	return cmp.Or(s.files[input+"-value"], s.files[input], s.sole, s.beside, s.Registry.Reader)
}

// decode reads Avro as AvroConverter does, with the schema that wrote it.
func (s *Schemas) decode(writer *avro.Schema, datum []byte) (_ record.Data, err error) {
	if s.decoder == nil {
		if s.decoder, err = standardConverter(avroConverter, &s.private); err != nil {
			return record.Data{}, err
		}
	}
	return s.decoder.Read("", s.private.Frame(writer, datum))
}

func encode(schema *avro.Schema, value any, p part) (datum []byte, err error) {
	if p.columns == nil {
		datum, err = schema.Encode(value)
	} else {
		// A template for several topics has empty cells in the columns of the others.
		filled := slices.DeleteFunc(slices.Clone(fieldsOf(value).Entries), func(cell record.Entry) bool { return cell.Value == nil })
		datum, err = schema.EncodeCells(&record.Map{Entries: filled})
	}
	if fault, found := errors.AsType[*record.Fault](err); found {
		return nil, fmt.Errorf("this does not fit the schema %s at %s: %w; if that .avsc file is not the sample's, name another folder with --schemas", connect.Quote(schema.Name), connect.Quote(fault.Field), err)
	}
	return datum, err
}

func readContainer(file io.Reader, take func(*row) error) error {
	container, err := avro.OpenContainer(file)
	for index := 1; err == nil; index++ {
		var datum []byte
		if datum, err = container.Next(); err == nil {
			err = take(&row{index: index, value: part{bytes: append([]byte{}, datum...), writer: container.Schema}})
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return fmt.Errorf("record %d: %w", index, err)
		}
	}
	return unlessEOF(err)
}

// UsesAvro tells whether one of a connector's plugins reads or writes Avro.
func UsesAvro(c *connect.Connector) bool {
	decodes, _ := decodesAvro(c)
	return decodes || c.ValueConverter.Is(avroConverter)
}

// decodesAvro finds a transform that takes Avro bytes, and whether they start with a schema's id.
func decodesAvro(c *connect.Connector) (decodes, framed bool) {
	const tigerGraph = "com.tigergraph.kafka.connect.transformations.TigergraphAvro"
	for _, transform := range c.Transforms {
		if rest, found := strings.CutPrefix(transform.FullClass(), tigerGraph); found {
			return true, !strings.HasPrefix(rest, "Without")
		}
	}
	return false, true
}

// rawBytes returns what a topic holds for a value that no converter decodes.
func (f *Feed) rawBytes(p part, s *stream) ([]byte, error) {
	if decodes, framed := decodesAvro(f.connector); p.writer != nil || decodes && s.known != nil {
		return f.avroBytes(p, s, framed)
	} else if decodes {
		f.notice("No Avro schema is known for %s, so its rows are sent as JSON text; add one with --schemas.", f.file.Name)
	}
	text, err := f.jsonOf(p, s)
	return textBytes(text), err
}

func (f *Feed) avroBytes(p part, s *stream, framed bool) ([]byte, error) {
	if p.writer == nil {
		data, err := f.dataOf(p)
		if err == nil {
			p.bytes, err = encode(s.known, data.Value, p)
		}
		if p.writer = s.known; err != nil {
			return nil, err
		}
	}
	if framed {
		return f.schemas.Registry.Frame(p.writer, p.bytes), nil
	}
	f.schemas.Registry.Writer = p.writer
	return p.bytes, nil
}
