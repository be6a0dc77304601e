#!/bin/sh
curl -X PUT --json @- "$CONNECT/connectors/audit-file/config" <<EOF
{
  "connector.class": "org.apache.kafka.connect.file.FileStreamSinkConnector",
  "topics": "audit",
  "errors.retry.timeout": "soon",
  "transforms": "route",
  "transforms.route.type": "org.apache.kafka.connect.transforms.RegexRouter",
  "transforms.route.regex": "(audit",
  "transforms.route.replacement": "log",
  "consumer.override.ssl.key.password": "Zr8wNc3Hy6Kd"
}
EOF
