apiVersion: kafka.strimzi.io/v1
kind: KafkaMirrorMaker2
metadata:
  name: audit-file
spec:
  target:
    alias: audit-file
    bootstrapServers: west:9092
  mirrors:
    - source:
        alias: east
        bootstrapServers: east:9092
      topicsPattern: audit
      sourceConnector:
        config:
          errors.retry.timeout: soon
          transforms: route
          transforms.route.type: org.apache.kafka.connect.transforms.RegexRouter
          transforms.route.regex: (audit
          transforms.route.replacement: log
          source.cluster.ssl.key.password: Zr8wNc3Hy6Kd
