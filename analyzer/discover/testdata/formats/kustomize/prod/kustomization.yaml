resources:
  - ../base
patches:
  - path: retry.yaml
  - target: {kind: KafkaConnector}
    patch: |-
      - op: add
        path: /spec/config/transforms.route.regex
        value: (audit
