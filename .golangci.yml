version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable:
    - bodyclose
    - containedctx
    - copyloopvar
    - errorlint
    - gocritic
    - gosec
    - misspell
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      # A reader has nothing to lose on Close, and a terminal that is gone has nobody to tell.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, os.Remove, os.RemoveAll]
  exclusions:
    generated: lax
    rules:
      - {linters: [errcheck], source: "defer .*\\.Close\\(\\)"}
      # The lab's job is to run programs and write files that its caller names.
      - {linters: [gosec], path: ^test/, text: "G(122|204|301|302|304|306|702|703|704)"}
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/bookend-dev/bookend]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
