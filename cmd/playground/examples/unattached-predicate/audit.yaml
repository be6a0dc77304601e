apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata:
  name: audit-file
  labels:
    strimzi.io/cluster: connect
spec:
  class: org.apache.kafka.connect.file.FileStreamSinkConnector
  tasksMax: 1
  config:
    topics: logins,payments
    file: /data/audit.txt
    key.converter: org.apache.kafka.connect.storage.StringConverter
    value.converter: org.apache.kafka.connect.json.JsonConverter
    value.converter.schemas.enable: false
    transforms: tag
    transforms.tag.type: org.apache.kafka.connect.transforms.InsertField$Value
    transforms.tag.static.field: retention
    transforms.tag.static.value: seven-years
    predicates: isPayment
    predicates.isPayment.type: org.apache.kafka.connect.transforms.predicates.TopicNameMatches
    predicates.isPayment.pattern: payments
