version: "2"
run:
  build-tags: [multicall]
linters:
  default: standard
  enable:
    - bodyclose
    - containedctx
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - gosec
    - lll
    - misspell
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    # A package imports its own group, release, workload and events. Only a program's top joins the groups together.
    depguard:
      rules:
        watcher:
          list-mode: lax
          files: ["**/services/internal/watcher/*/**", "!$test"]
          deny: &other-groups [{pkg: github.com/bookend-dev/bookend/services/internal/, desc: it is in another group}]
          allow:
            - github.com/bookend-dev/bookend/services/internal/watcher
            - github.com/bookend-dev/bookend/services/internal/webhooks
            - github.com/bookend-dev/bookend/services/internal/release
            - github.com/bookend-dev/bookend/services/internal/workload
            - github.com/bookend-dev/bookend/services/internal/events
        runner:
          list-mode: lax
          files: ["**/services/internal/runner/*/**", "!$test"]
          deny: *other-groups
          allow:
            - github.com/bookend-dev/bookend/services/internal/runner
            - github.com/bookend-dev/bookend/services/internal/release
            - github.com/bookend-dev/bookend/services/internal/workload
            - github.com/bookend-dev/bookend/services/internal/events
        shared:
          list-mode: lax
          files: ["**/services/internal/{events,workload,keptn,telemetry,unused,ui,command,webhooks}/**", "!$test"]
          deny: *other-groups
          allow:
            - github.com/bookend-dev/bookend/services/internal/release
            - github.com/bookend-dev/bookend/services/internal/workload
            - github.com/bookend-dev/bookend/services/internal/events
        release:
          list-mode: lax
          files: ["**/services/internal/release/**", "!$test"]
          deny:
            - {pkg: github.com/bookend-dev/bookend/services/internal/, desc: the rules import only release and workload}
            - {pkg: k8s.io/client-go, desc: the rules have no client}
            - {pkg: sigs.k8s.io/controller-runtime, desc: the rules have no client}
            - {pkg: github.com/nats-io, desc: the rules have no client}
            - {pkg: k8s.io/utils/clock, desc: the rules are given the time}
          allow:
            - github.com/bookend-dev/bookend/services/internal/release
            - github.com/bookend-dev/bookend/services/internal/workload
        argo:
          list-mode: lax
          files: ["**/services/**", "!**/workload/argo/**", "!**/unused/**", "!**/simulator/**", "!$test"]
          deny: [{pkg: github.com/argoproj, desc: Argo stays behind the workload interface}]
        checker:
          list-mode: lax
          files: ["**/internal/{promises,story}/**"]
          deny: [{pkg: github.com/bookend-dev/bookend/services, desc: the checker shares no code with what it checks}]
    forbidigo:
      forbid: [{pattern: '^time\.(Now|Since|Until|After|Sleep)$', msg: the rules are given the time}]
    lll: {line-length: 120, tab-width: 1}
    errcheck:
      # A reader has nothing to lose on Close, and a terminal that is gone has nobody to tell.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, os.Remove, os.RemoveAll]
  exclusions:
    generated: lax
    rules:
      - {linters: [errcheck], source: "defer .*\\.Close\\(\\)"}
      - {linters: [forbidigo], path-except: ^services/internal/release/}
      # A marker for controller-gen cannot be wrapped.
      - {linters: [lll], source: '^\s*// \+kubebuilder'}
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
