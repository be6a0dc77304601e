#!/bin/sh
curl -X PUT -H 'Content-Type: application/json' "$CONNECT/connectors/audit-file/config" \
  -d '{
  "connector.class": "org.apache.kafka.connect.file.FileStreamSinkConnector",
  "topics": "audit",
  "errors.retry.timeout": "soon",
  "transforms": "route",
  "transforms.route.type": "org.apache.kafka.connect.transforms.RegexRouter",
  "transforms.route.regex": "(audit",
  "transforms.route.replacement": "log",
  "consumer.override.ssl.key.password": "Zr8wNc3Hy6Kd"
}'
