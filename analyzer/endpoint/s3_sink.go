package endpoint

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

const (
	s3Formats     = "io.confluent.connect.s3.format."
	s3Avro        = s3Formats + "avro.AvroFormat"
	s3Parquet     = s3Formats + "parquet.ParquetFormat"
	s3JSON        = s3Formats + "json.JsonFormat"
	s3Bytes       = s3Formats + "bytearray.ByteArrayFormat"
	s3Partitioner = "partitioner.class"
)

// s3Sink follows Confluent's S3SinkTask and TopicPartitionWriter.
type s3Sink struct{ *connect.Component }

func receiveS3(connector *connect.Connector) *Sink {
	return &Sink{Put: s3Sink{connector.Component}.put}
}

func (s s3Sink) put(consumed record.Topic, r *record.Record) Verdict {
	switch nulls := s.Get(onNullValuesKey); {
	case r.Value.Value == nil && nulls.Is("fail"):
		return refuseNull(s.Component, `set it to "ignore", or to "write" with store.kafka.keys=true`)
	case r.Value.Value == nil && !nulls.Is("write"):
		return Verdict{Discarded: nulls.Is("ignore")}
	case isUnassigned(s.Component, consumed, r.Topic):
		return refuse(record.BadData, connect.TransformsKey, "a transform renames the topic, and the sink has writers only for the topics that it consumes",
			"rename the topic in its source, or shape the path with topics.dir")
	case r.Key.Value == nil && s.Get("store.kafka.keys").True():
		return refuse(record.NullData, "store.kafka.keys", "the key is null, and store.kafka.keys is true", "give the records keys, or stop storing them").reported()
	case r.Value.Value != nil:
		if verdict := s.partition(r.Value); verdict.Fault != nil {
			return verdict
		}
		if verdict := s.format(r); verdict.Fault != nil {
			return verdict
		}
	}
	return Verdict{Destination: destination("path", s.path(exactName(r.Topic)))}
}

func (s s3Sink) format(r *record.Record) Verdict {
	value := r.Value
	switch format, kind := s.Get("format.class"), dataType(value); {
	case format.Is(s3Parquet) && isNotStruct(value):
		return refuseNonStruct(value, "ParquetFormat needs a struct's schema")
	case format.Is(s3Bytes) && kind != record.UnknownType && kind != record.Bytes:
		return refuse(record.BadData, "format.class", "the value is "+typeInWords(value)+", and ByteArrayFormat writes only bytes",
			"read it with ByteArrayConverter, or use JsonFormat").reported()
	case format.Is(s3Bytes) && kind == record.UnknownType && s.Config.Lacks(connect.TransformsKey) && strings.HasPrefix(s.Get(connect.ValueConverterKey).Text, "io.confluent.connect."):
		r.Assume("the registered schema is more than plain bytes")
		return refuse(record.BadData, "format.class", "the converter decodes the value, and ByteArrayFormat writes only bytes", "read it with ByteArrayConverter, or use JsonFormat").reported()
	}
	return Verdict{}
}

// path returns the folder above the partitions, or "" if it is unknown.
func (s s3Sink) path(topic string) string {
	bucket, folder := s.Get("s3.bucket.name"), s.Get("topics.dir")
	if topic == "" || !bucket.Filled() || folder.Unknown || partitionerOf(s.Component) == "" {
		return ""
	}
	return "s3://" + bucket.Text + "/" + strings.TrimPrefix(folder.Text+"/", "/") + topic
}

// checkS3Output follows S3SinkConnectorValidator and S3SinkConnectorConfig.
func checkS3Output(c settingsCheck) {
	if exceeds(c.Get("rotate.schedule.interval.ms"), 0) && !partitionsByTime(c.Component) {
		c.needs("rotate.schedule.interval.ms", failsAtStart, "timezone")
	}
	if c.Get(onNullValuesKey).Is("write") && c.Get("store.kafka.keys").False() {
		c.clash(onNullValuesKey, "store.kafka.keys", isRejected, "a tombstone is only its key, so set store.kafka.keys=true")
	}
	if c.Get("s3.wan.mode").True() && c.Get("s3.path.style.access.enabled").True() {
		c.since("10.6").clash("s3.wan.mode", "s3.path.style.access.enabled", isRejected, "turn one of them off")
	}
	if c.Get("s3.compression.type").Is("gzip") {
		checkS3Gzip(c.since("10.1"))
	}
	if format := c.Get("format.class"); format.Is(s3JSON, s3Bytes) && c.Get("store.kafka.keys").False() && c.Get("store.kafka.headers").False() {
		c.ignored("avro.codec", "format.class", "compress with s3.compression.type")
		c.ignored("parquet.codec", "format.class", "compress with s3.compression.type")
	}
}

func checkS3Gzip(c settingsCheck) {
	for _, part := range [][2]string{{"format.class", ""}, {"keys.format.class", "store.kafka.keys"}, {"headers.format.class", "store.kafka.headers"}} {
		if c.Get(part[0]).Is(s3Avro, s3Parquet) && (part[1] == "" || c.Get(part[1]).True()) {
			c.clash("s3.compression.type", part[0], isRejected, "gzip is for JSON and bytes, so use avro.codec or parquet.codec")
			return
		}
	}
}
