apiVersion: kafka.jikkou.io/v1
kind: KafkaConnector
metadata:
  name: audit-file
spec:
  connectorClass: org.apache.kafka.connect.file.FileStreamSinkConnector
  config:
    topics: audit
    errors.retry.timeout: soon
    transforms: route
    transforms.route.type: org.apache.kafka.connect.transforms.RegexRouter
    transforms.route.regex: (audit
    transforms.route.replacement: log
    consumer.override.ssl.key.password: Zr8wNc3Hy6Kd
