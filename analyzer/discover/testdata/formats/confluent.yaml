apiVersion: platform.confluent.io/v1beta1
kind: Connector
metadata:
  name: audit-file
spec:
  class: org.apache.kafka.connect.file.FileStreamSinkConnector
  taskMax: 1
  configs:
    topics: audit
    errors.retry.timeout: soon
    transforms: route
    transforms.route.type: org.apache.kafka.connect.transforms.RegexRouter
    transforms.route.regex: (audit
    transforms.route.replacement: log
    consumer.override.ssl.key.password: Zr8wNc3Hy6Kd
