apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata:
  name: audit-file
spec:
  config:
    errors.retry.timeout: soon
