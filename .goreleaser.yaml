version: 2
project_name: connectlint

builds:
  - id: connectlint
    main: ./cmd/connectlint
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: &flags [-trimpath]
    ldflags: &ldflags ["-s -w -X github.com/connectlint/connectlint/reporter.Version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - id: action
    main: ./cmd/connectlint-action
    binary: connectlint-action
    env: [CGO_ENABLED=0]
    goos: [linux]
    goarch: [amd64, arm64]
    flags: *flags
    ldflags: *ldflags

archives:
  - ids: [connectlint]
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, CHANGELOG.md]

checksum:
  name_template: checksums.txt

dockers:
  - ids: [action]
    goarch: amd64
    use: buildx
    dockerfile: .github/release.Dockerfile
    build_flag_templates: [--platform=linux/amd64]
    image_templates: ["{{ .Env.IMAGE }}:{{ .Version }}-amd64"]
  - ids: [action]
    goarch: arm64
    use: buildx
    dockerfile: .github/release.Dockerfile
    build_flag_templates: [--platform=linux/arm64]
    image_templates: ["{{ .Env.IMAGE }}:{{ .Version }}-arm64"]

docker_manifests:
  - name_template: "{{ .Env.IMAGE }}:{{ .Version }}"
    image_templates: ["{{ .Env.IMAGE }}:{{ .Version }}-amd64", "{{ .Env.IMAGE }}:{{ .Version }}-arm64"]

changelog:
  disable: true
