resource "kafka-connect_connector" "audit" {
  name = "audit-file"
  config = merge(local.common, {
    "connector.class" = "org.apache.kafka.connect.file.FileStreamSinkConnector"
    "topics" = "audit"
  })
  config_sensitive = {
    "consumer.override.ssl.key.password" = "Zr8wNc3Hy6Kd"
  }
}
