apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata:
  name: audit-file
  labels:
    strimzi.io/cluster: connect
spec:
  class: org.apache.kafka.connect.file.FileStreamSinkConnector
  config:
    topics: audit
    transforms: route
    transforms.route.type: org.apache.kafka.connect.transforms.RegexRouter
    transforms.route.replacement: log
    consumer.override.ssl.key.password: Zr8wNc3Hy6Kd
