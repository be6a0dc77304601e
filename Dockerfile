# The runner builds this in every job with a plain "docker build", so it uses no BuildKit syntax.
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
COPY analyzer analyzer
COPY reporter reporter
COPY cmd/internal cmd/internal
COPY cmd/connectlint-action cmd/connectlint-action
# Building fetches only the modules that the Action imports. Debug data would only slow it down.
RUN CGO_ENABLED=0 go build -trimpath -gcflags=all=-dwarf=false -ldflags="-s -w" -o /connectlint-action ./cmd/connectlint-action

# No USER: only root can write to the workspace that the runner mounts.
FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /connectlint-action /connectlint-action
ENTRYPOINT ["/connectlint-action"]
