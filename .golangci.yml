version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      # Tests and rule examples misspell keys on purpose.
      mode: restricted
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
