resource "kubectl_manifest" "audit" {
  yaml_body = <<-YAML
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaConnector
    metadata:
      name: audit-file
      namespace: ${var.namespace}
      labels:
        strimzi.io/cluster: main
    spec:
      class: org.apache.kafka.connect.file.FileStreamSinkConnector
      config:
        topics: audit
        errors.retry.timeout: soon
        transforms: route
        transforms.route.type: org.apache.kafka.connect.transforms.RegexRouter
        transforms.route.regex: (audit
        transforms.route.replacement: log
        consumer.override.ssl.key.password: Zr8wNc3Hy6Kd
  YAML
}
