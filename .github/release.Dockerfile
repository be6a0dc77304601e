# Wraps the binary that GoReleaser has built. No step runs, so any platform needs no emulator.
FROM scratch
COPY --from=golang:1.26 /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY connectlint-action /connectlint-action
ENTRYPOINT ["/connectlint-action"]
