resources:
  - connector.yaml
