package dryrun

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

type errorHandling struct {
	tolerance, deadLetterTopic connect.Value
	// sendTolerance is what applies when Kafka refuses a source's record.
	sendTolerance       connect.Value
	log, contextHeaders bool
}

func errorHandlingOf(c *connect.Connector) errorHandling {
	return errorHandling{
		tolerance:       c.Config.Get(connect.ToleranceKey),
		sendTolerance:   sendToleranceOf(c),
		deadLetterTopic: c.Config.Get(connect.DeadLetterKey),
		log:             c.Config.Get("errors.log.enable").True(),
		contextHeaders:  c.Config.Get("errors.deadletterqueue.context.headers.enable").True(),
	}
}

// sendToleranceOf follows WorkerSourceTask.producerSendFailed, which tolerates since KIP-779. An
// exactly-once task does not, and a task that creates its topics dies before it sends.
func sendToleranceOf(c *connect.Connector) connect.Value {
	if len(c.Config.WithPrefix("topic.creation.")) > 0 || c.Config.Get("exactly.once.support").Is("required") || c.Framework.Versions.Before("3.2") {
		return connect.Value{Text: "none"}
	}
	return c.Config.Get(connect.ToleranceKey)
}

// handleFault is RetryWithToleranceOperator.execute, which reports a fault whatever the tolerance.
// consumed is nil on a source, which has no dead letter queue.
func (p *Pipeline) handleFault(trace *Trace, consumed *record.Message) {
	if trace.Outcome != report.Failed || trace.Stop.BypassesTolerance {
		return
	}
	tolerance := p.errors.tolerance
	trace.Logged = p.errors.log
	if consumed == nil && trace.Stop.Stage == p.connector.Component {
		// The producer's refusal reaches the reporters only if it is tolerated.
		tolerance = p.errors.sendTolerance
		trace.Logged = p.errors.log && tolerance.Is("all")
	}
	if consumed != nil && p.errors.deadLetterTopic.Text != "" {
		trace.DeadLetter = p.deadLetter(consumed, trace.Stop)
	}
	switch {
	case tolerance.Unknown:
		trace.Outcome, trace.Stop.Unknown = report.UnknownOutcome, fmt.Errorf("%s is %w", connect.ToleranceKey, record.ErrUnknown)
	case tolerance.Is("all") && trace.DeadLetter != nil:
		trace.Outcome = report.DeadLettered
	case tolerance.Is("all"):
		trace.Outcome = report.Tolerated
	}
}

// deadLetter is DeadLetterQueueReporter.report: the original bytes, and perhaps their context.
// The message is in our words, and the header exception.stacktrace is left out.
func (p *Pipeline) deadLetter(consumed *record.Message, stop Stop) *record.Message {
	letter := &record.Message{
		Topic: record.Exact(p.errors.deadLetterTopic.Text), Timestamp: consumed.Timestamp,
		Key: consumed.Key, Value: consumed.Value, Headers: slices.Clip(consumed.Headers),
	}
	if !p.errors.contextHeaders {
		return letter
	}
	for _, header := range [][2]string{
		{"topic", consumed.Topic.Name},
		{"partition", strconv.FormatInt(consumed.Partition.Value, 10)},
		{"offset", strconv.FormatInt(consumed.Offset.Value, 10)},
		{"connector.name", p.connector.Name},
		{"task.id", "0"},
		{"stage", workerStage(stop.Stage)},
		{"class.name", stop.Stage.FullClass()},
		{"exception.class.name", cmp.Or(stop.Fault.Exception, "org.apache.kafka.connect.errors.DataException")},
		{"exception.message", stop.Fault.Error()},
	} {
		letter.Headers = append(letter.Headers, record.RawHeader{Name: "__connect.errors." + header[0], Value: record.Payload{Bytes: []byte(header[1])}})
	}
	return letter
}

// workerStage names a stage as the worker's Stage enum does.
func workerStage(stage *connect.Component) string {
	switch {
	case stage.Kind == catalog.Connector:
		return "TASK_PUT"
	case stage.Kind != catalog.Converter:
		return "TRANSFORMATION"
	case stage.Name == connect.KeyConverterKey:
		return "KEY_CONVERTER"
	case stage.Name == connect.ValueConverterKey:
		return "VALUE_CONVERTER"
	}
	return "HEADER_CONVERTER"
}
