package dryrun

import (
	"fmt"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/record"
)

type converterStage struct {
	component *connect.Component
	// converter is nil when err says why it could not be configured.
	converter convert.Converter
	err       error
	probing   bool
}

func (p *Pipeline) newConverter(component *connect.Component) converterStage {
	stage := converterStage{component: component, probing: p.Probe}
	if stage.unseen() {
		stage.err = fmt.Errorf("%s comes from a worker whose config is not here, so it is %w", component.Name, record.ErrUnknown)
		return stage
	}
	stage.converter, stage.err = convert.New(component, p.Schemas)
	if component.Inherited && stopAt(component, stage.err).Fault != nil {
		// The worker would not start, so something that we cannot see completes its config.
		stage.err = fmt.Errorf("how the worker configures %s is %w", component.Name, record.ErrUnknown)
	}
	convert.UseArena(stage.converter, p.Arena)
	p.noteStartFault(component, stage.err)
	return stage
}

// assume notes that a probe went through the converter of a worker that is merely nearby.
func (s *converterStage) assume(r *record.Record) {
	if s.component.Assumption != "" && s.probing && s.err == nil {
		r.Assume(s.component.Assumption)
	}
}

func (s *converterStage) unseen() bool { return s.component.Inherited && s.component.Class.Unknown }

// read relies on every converter reading null as null.
func (s *converterStage) read(r *record.Record, payload record.Payload) (record.Data, error) {
	formatUnseen := payload.Format == record.UnknownFormat || payload.Format == record.InheritedFormat
	switch {
	case s.err != nil && payload.IsNull():
		return record.Data{}, nil
	case payload.Format == record.InheritedFormat && s.unseen():
		r.Assume("both ends inherit one converter, which keeps schemas")
		return payload.Data, nil
	case s.probing && (s.err != nil || formatUnseen && payload.Data.Value == nil):
		// Converters differ on how they write a null that has a schema.
		return record.Data{Schema: record.AnySchema, Value: &record.Unknown{MaybeSchemaless: true, NotNull: !record.MayBeNull(payload.Data.Value)}}, nil
	case formatUnseen:
		return s.converter.ReadProbe(record.Payload{Format: record.UnknownFormat})
	case s.err != nil:
		return record.Data{}, s.err
	case payload.Format != "":
		return s.converter.ReadProbe(payload)
	}
	return s.converter.Read(r.Topic.Name, payload.Bytes)
}

func (s *converterStage) write(topic record.Topic, data record.Data) (record.Payload, error) {
	switch {
	case s.err != nil && data.Schema == nil && data.Value == nil:
		return record.Payload{}, nil
	case s.unseen() && s.probing:
		return record.Payload{Format: record.InheritedFormat, Data: data}, nil
	case s.err != nil && s.probing:
		return record.Payload{Format: record.UnknownFormat, Data: data}, nil
	case s.err != nil:
		return record.Payload{}, s.err
	case s.probing:
		return s.converter.WriteProbe(data)
	}
	if _, unknown := data.Value.(*record.Unknown); unknown {
		return record.Payload{}, fmt.Errorf("what an in-house transform gives %s is %w", s.component.Name, record.ErrUnknown)
	}
	bytes, err := s.converter.Write(topic.Name, data)
	return record.Payload{Bytes: bytes}, err
}

// read converts the key, the value and the headers, in a sink's order.
func (p *Pipeline) read(trace *Trace, message *record.Message) bool {
	r := &trace.Record
	*r = record.Record{
		Topic: message.Topic, Partition: message.Partition, Offset: message.Offset, Timestamp: message.Timestamp,
		MoreHeaders: message.MoreHeaders, Assumptions: message.Assumptions, InSink: true, Arena: p.Arena,
	}
	var err error
	p.key.assume(r)
	if r.Key, err = p.key.read(r, message.Key); err != nil {
		return trace.stop(p.key.component, err)
	}
	p.value.assume(r)
	if r.Value, err = p.value.read(r, message.Value); err != nil {
		return trace.stop(p.value.component, err)
	}
	for _, header := range message.Headers {
		p.header.assume(r)
		data, err := p.header.read(r, header.Value)
		if err != nil {
			return trace.stop(p.header.component, err)
		}
		r.Headers = append(r.Headers, record.Header{Name: header.Name, Data: data})
	}
	p.keepStep(trace, Step{Stage: p.value.component})
	return true
}

// write converts the headers, the key and the value, in a source's order.
func (p *Pipeline) write(trace *Trace) bool {
	r := &trace.Record
	p.key.assume(r)
	p.value.assume(r)
	message := record.Message{Topic: r.Topic, Partition: r.Partition, Timestamp: r.Timestamp, MoreHeaders: r.MoreHeaders, Assumptions: r.Assumptions}
	for _, header := range r.Headers {
		payload, err := p.header.write(r.Topic, header.Data)
		if err != nil {
			return trace.stop(p.header.component, err)
		}
		message.Headers = append(message.Headers, record.RawHeader{Name: header.Name, Value: payload})
	}
	var err error
	if message.Key, err = p.key.write(r.Topic, r.Key); err != nil {
		return trace.stop(p.key.component, err)
	}
	if message.Value, err = p.value.write(r.Topic, r.Value); err != nil {
		return trace.stop(p.value.component, err)
	}
	trace.Written = message
	return true
}
