- id: connectlint
  name: connectlint
  description: Find mistakes in Kafka Connect connector configs.
  language: golang
  entry: connectlint check
  # A change to one file can break a connector in another, and connectors are found by content.
  pass_filenames: false
