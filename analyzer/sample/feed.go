package sample

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// Input is one record for a pipeline.
type Input struct {
	// Line is 0 in a binary file, where Index counts the records from 1.
	Line, Index int
	// Label says what kind of change the record is, if it is one.
	Label string
	// Emitted is what a source emits, and Message is what a sink finds on its topic.
	Emitted record.Record
	Message record.Message
}

// Feed shapes samples for one connector. It is not safe for concurrent use.
type Feed struct {
	// Notices are the assumptions made so far.
	Notices []string

	connector *connect.Connector
	source    endpoint.Source
	inputs    []string
	schemas   *Schemas
	// key and value write what a sink's converters are to find.
	key, value topicWriter
	unwrapper  convert.Converter

	file    File
	take    func(*Input) error
	streams map[string]*stream
	offset  int64
	// buried tells that the last record was a tombstone that the sample did not spell out.
	buried bool
}

// stream is what is remembered of one topic or table.
type stream struct {
	input string
	topic record.Topic
	// known is the schema of its rows, or nil.
	known      *avro.Schema
	key, value *record.Schema
	envelope   *endpoint.Envelope
	// columns and keySchema are those that the envelope was built for.
	columns, keySchema *record.Schema
}

// A sample may name any number of topics, and memory must stay flat.
const (
	maxStreams = 1000
	maxNotices = 20
)

// NewFeed prepares to read samples.
func NewFeed(c *connect.Connector, schemas *Schemas) *Feed {
	f := &Feed{connector: c, inputs: Inputs(c), schemas: schemas, streams: map[string]*stream{}}
	if c.Direction == report.Sink {
		f.key, f.value = newTopicWriter(c.KeyConverter, schemas), newTopicWriter(c.ValueConverter, schemas)
	} else {
		f.source = endpoint.SourceOf(c)
	}
	if c.Direction == report.UnknownDirection {
		f.notice("Nothing tells whether %s is a source or a sink, so it runs as a source.", connect.Quote(c.Component.ShortClass()))
	}
	return f
}

// Read hands over a sample's records one by one. It returns take's error as it is, and gives any
// other its file and line.
func (f *Feed) Read(file File, take func(*Input) error) error {
	source, err := file.Open()
	if pathError, found := errors.AsType[*fs.PathError](err); found {
		err = pathError.Err
	}
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	defer source.Close()
	var refused error
	rows := 0
	f.file, f.buried = file, false
	clear(f.streams)
	f.take = func(input *Input) error {
		rows++
		refused = take(input)
		return refused
	}
	err = f.readRows(file, source, f.shape)
	switch _, placed := errors.AsType[*lineError](err); {
	case refused != nil:
		return refused
	case placed:
		return fmt.Errorf("%s:%w", file.Name, err)
	case err != nil:
		return fmt.Errorf("%s: %w", file.Name, err)
	case rows == 0:
		return fmt.Errorf("%s holds no records", file.Name)
	}
	return nil
}

func (f *Feed) shape(r *row) error {
	buried := f.buried
	if f.buried = false; buried && r.value.isNull() {
		return nil
	}
	if f.connector.Direction == report.Sink {
		return f.consume(r)
	}
	return f.emit(r)
}

func (f *Feed) notice(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); len(f.Notices) < maxNotices && !slices.Contains(f.Notices, text) {
		f.Notices = append(f.Notices, text)
	}
}

// streamOf takes the topic or table that the row names, else the sample's, else the fallback that
// its content suggests, else the connector's first.
func (f *Feed) streamOf(r *row, fallback string) *stream {
	if f.connector.Direction == report.Sink && fallback != "" {
		fallback = qualify(fallback, f.inputs)
	}
	name := cmp.Or(r.topic, f.file.Topic, fallback)
	s := f.streams[name]
	if s != nil {
		return s
	}
	if len(f.streams) == maxStreams {
		clear(f.streams)
	}
	s = &stream{input: f.inputNamed(name)}
	s.topic, s.known = f.topicOf(s.input), f.schemas.forRows(s.input)
	if r.whole && r.topic != "" {
		s.topic = record.Exact(r.topic)
	}
	f.streams[name] = s
	return s
}

func (f *Feed) topicOf(input string) record.Topic {
	if f.connector.Direction != report.Sink {
		return f.source.Topic(input)
	}
	items, patterns := selectionOf(f.connector)
	reads := slices.Contains(items, input) || patterns && endpoint.Matches(items[0], input)
	if topic := endpoint.JoinTopic(connect.Value{Text: strings.Join(items, ",")}); !reads && topic.Kind == record.ExactTopic {
		f.notice("The connector does not subscribe to %s, so it would never see those records.", connect.Quote(input))
	}
	return endpoint.JoinTopic(connect.Value{Text: input})
}

func (f *Feed) inputNamed(name string) string {
	if name != "" {
		if f.source.Shape == endpoint.ChangeEvents {
			return qualify(name, f.inputs)
		}
		return name
	}
	name = f.firstInput()
	if items, _ := selectionOf(f.connector); len(items) != 1 || len(f.inputs) != 1 || strings.Contains(name, endpoint.MadeUpName) {
		f.notice("%s is taken to come from %s; name another topic or table with --sample NAME=FILE.", f.file.Name, connect.Quote(name))
	}
	return name
}

func (f *Feed) firstInput() string {
	if len(f.inputs) == 0 {
		return endpoint.MadeUpName
	}
	return f.inputs[0]
}
