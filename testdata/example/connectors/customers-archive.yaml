apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata:
  name: customers-archive
  labels:
    strimzi.io/cluster: main
spec:
  class: io.confluent.connect.s3.S3SinkConnector
  tasksMax: 2
  config:
    topics: crm.public.customers
    s3.bucket.name: crm-archive
    s3.region: eu-west-1
    storage.class: io.confluent.connect.s3.storage.S3Storage
    format.class: io.confluent.connect.s3.format.json.JsonFormat
    flush.size: 1000
    key.converter: org.apache.kafka.connect.json.JsonConverter
    value.converter: org.apache.kafka.connect.json.JsonConverter
    transforms: dropTombstones
    transforms.dropTombstones.type: org.apache.kafka.connect.transforms.Filter
    transforms.dropTombstones.predicate: isTombstone
    predicates: isTombstone
    predicates.isTombstone.type: org.apache.kafka.connect.transforms.predicates.RecordIsTombstone
    errors.deadletterqueue.topic.name: crm-archive-dlq
    errors.deadletterqueue.context.headers.enable: true
