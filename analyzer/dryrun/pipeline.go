// Package dryrun sends records through a connector's pipeline as a worker would, and traces them.
package dryrun

import (
	"errors"
	"fmt"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/transform"
)

// Options say how a pipeline runs.
type Options struct {
	// Schemas stands in for the schema registry. It may be nil.
	Schemas   *convert.Schemas
	KeepSteps bool
	// Probe tells that records hold unknown values. They then cross a topic as a format and data,
	// and go on past what we cannot follow.
	Probe bool
	// Arena makes a long run faster, but a trace is then valid only until the next record. It may be nil.
	Arena *record.Arena
}

// Pipeline is a connector's task, started. It is not safe for concurrent use.
type Pipeline struct {
	Options
	connector          *connect.Connector
	transforms         []transformStage
	key, value, header converterStage
	sink               *endpoint.Sink
	errors             errorHandling
	// notes and trace are the current record's. They are here so that it need not allocate them.
	notes record.Notes
	trace Trace
	// StartFaults are those that keep the task from starting.
	StartFaults []Stop
}

// New configures every stage.
func New(connector *connect.Connector, options Options) *Pipeline {
	p := &Pipeline{Options: options, connector: connector, errors: errorHandlingOf(connector)}
	if receives := endpoint.Of(connector).Receives; receives != nil {
		p.sink = receives(connector)
	}
	p.key = p.newConverter(connector.KeyConverter)
	p.value = p.newConverter(connector.ValueConverter)
	p.header = p.newConverter(connector.HeaderConverter.OrDefaultHeaderConverter())
	if list := connector.Config.Get(connect.TransformsKey); list.Unknown && list.Setting == nil {
		unseen := &connect.Component{Name: connect.TransformsKey, Config: connector.Config, Class: list}
		p.transforms = append(p.transforms, transformStage{component: unseen, err: fmt.Errorf("the list of transforms is %w", record.ErrUnknown)})
	}
	for _, component := range connector.Transforms {
		stage := transformStage{component: component}
		stage.apply, stage.err = transform.New(component, options.Schemas)
		if len(component.Leaves) > 0 {
			stage.apply, stage.err = leaving(component.Leaves), nil
		}
		p.noteStartFault(component, stage.err)
		stage.gate = p.newGate(component)
		p.transforms = append(p.transforms, stage)
	}
	return p
}

func (p *Pipeline) noteStartFault(stage *connect.Component, err error) {
	if stop := stopAt(stage, err); stop.Fault != nil {
		stop.AtStart, stop.BypassesTolerance = true, true
		p.StartFaults = append(p.StartFaults, stop)
	}
}

func stopAt(stage *connect.Component, err error) Stop {
	if err == nil {
		return Stop{}
	}
	if fault, threw := errors.AsType[*record.Fault](err); threw {
		return Stop{Stage: stage, Fault: fault}
	}
	return Stop{Stage: stage, Unknown: err}
}

// Emit runs a record that a source produced, as AbstractWorkerSourceTask.sendRecords does.
func (p *Pipeline) Emit(emitted record.Record) Trace {
	p.Arena.Reset()
	emitted.Arena = p.Arena
	p.trace = Trace{Record: emitted}
	trace := &p.trace
	if p.starts(trace) && p.transform(trace) && p.write(trace) && p.send(trace) {
		trace.Outcome = report.Delivered
	}
	p.handleFault(trace, nil)
	return *trace
}

// Consume runs a message from a sink's topic, as WorkerSinkTask.convertAndTransformRecord does.
func (p *Pipeline) Consume(message record.Message) Trace {
	p.Arena.Reset()
	p.trace = Trace{}
	trace := &p.trace
	if p.starts(trace) && p.read(trace, &message) && p.transform(trace) && p.put(trace, message.Topic) {
		trace.Outcome = report.Delivered
	}
	p.handleFault(trace, &message)
	return *trace
}

// starts lets a probe through regardless: the stage at fault is then unknown to it.
func (p *Pipeline) starts(trace *Trace) bool {
	if len(p.StartFaults) == 0 || p.Probe {
		return true
	}
	trace.Stop, trace.Outcome = p.StartFaults[0], report.Failed
	return false
}

// stop ends a record's way with an error.
func (t *Trace) stop(stage *connect.Component, err error) bool {
	if t.Stop, t.Outcome = stopAt(stage, err), report.Failed; t.Stop.Unknown != nil {
		t.Outcome = report.UnknownOutcome
	}
	return false
}

func (p *Pipeline) keepStep(trace *Trace, step Step) {
	if p.KeepSteps {
		if trace.Steps == nil {
			trace.Steps = make([]Step, 0, len(p.transforms)+1)
		}
		step.Record = trace.Record
		trace.Steps = append(trace.Steps, step)
	}
}

// send refuses a topic name as the broker does.
func (p *Pipeline) send(trace *Trace) bool {
	if topic := trace.Record.Topic; topic.Kind == record.ExactTopic && !connect.IsLegalTopic(topic.Name) {
		fault := record.Faultf(record.IllegalTopic, "", "the topic's name is not legal; only letters, digits, dots, underscores and hyphens are")
		fault.Detail = connect.Quote(topic.Name)
		return trace.stop(p.connector.Component, fault)
	}
	// ConnectUtils.checkAndConvertTimestamp takes -1 for none.
	if trace.Record.Timestamp.Value < -1 {
		fault := record.Faultf(record.BadData, "", "the record's timestamp is before 1970, which Kafka refuses")
		fault.Exception = "org.apache.kafka.common.InvalidRecordException"
		return trace.stop(p.connector.Component, fault)
	}
	return true
}
