name: connectlint
description: Review Kafka Connect configs in pull requests, with a diagram for each changed connector and a comment on each new mistake.
branding:
  icon: git-pull-request
  color: blue

inputs:
  github-token:
    description: The token that reads the base, comments and uploads SARIF.
    default: ${{ github.token }}
  paths:
    description: Files, folders or globs to report on, one on each line. The default is the whole repository.
  exclude:
    description: Files, folders or globs to leave out, one on each line.
  config:
    description: The settings file. The default is .connectlint.yml, if there is one.
  fail-on:
    description: The lowest severity of a new finding that fails the job (error, warning, note or never).
    default: error
  fail-on-change:
    description: Whether a dangerous change fails a pull request until it has the label connectlint-approved (true or false).
    default: "false"
  comments:
    description: Whether to comment on the pull request (true or false).
    default: "true"
  diagrams:
    description: Where changed connectors are drawn (inline, summary or off).
    default: inline
  sarif-file:
    description: Where the SARIF report is written.
    default: connectlint.sarif
  upload-sarif:
    description: Whether to upload the SARIF report to code scanning (true or false).
    default: "true"
  id:
    description: A name that keeps this job's comments and alerts apart from another connectlint job's.

outputs:
  sarif-file:
    description: The path of the SARIF report.
  connectors:
    description: The number of connectors checked.
  errors:
    description: The number of new errors.
  warnings:
    description: The number of new warnings.

runs:
  using: docker
  image: Dockerfile
