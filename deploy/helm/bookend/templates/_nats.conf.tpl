{{- define "bookend.natsConfig" -}}
{{- $cluster := .Values.cluster -}}
{{- $reserved := list (printf "bookend_%s_watcher" $cluster) (printf "bookend_%s_tracer" $cluster) -}}
port: 4222
http_port: 8222
jetstream {
  store_dir: /data
  # By default a write is acknowledged up to two minutes before it is on disk.
  sync_interval: always
}
{{- if gt (int .Values.nats.replicas) 1 }}
cluster {
  name: bookend
  port: 6222
  no_advertise: true
  authorization {user: routes, password: $PASSWORD_ROUTES}
}
{{- end }}
authorization {
  users: [
    {user: watcher, password: $PASSWORD_WATCHER, permissions: {
      publish: ["bookend.{{ $cluster }}.>", "$JS.API.>", "$JS.ACK.>"]
      subscribe: ["_INBOX.>"]
    }}
    {{- range $pool, $_ := .Values.runners }}
    {{- $consumer := printf "bookend_%s_pool_%s" $cluster $pool }}
    {{- $reserved = append $reserved $consumer }}
    {user: runner-{{ $pool }}, password: ${{ include "bookend.passwordVariable" (print "runner-" $pool) }}, permissions: {
      publish: [
        {{- range list "started" "waiting" "succeeded" "failed" }}
        "bookend.{{ $cluster }}.*.*.*.task.{{ . }}.{{ $pool }}.>"
        {{- end }}
        "$JS.API.STREAM.INFO.BOOKEND", "$JS.API.STREAM.MSG.GET.BOOKEND"
        "$JS.API.CONSUMER.CREATE.BOOKEND.{{ $consumer }}.>", "$JS.API.CONSUMER.INFO.BOOKEND.{{ $consumer }}"
        "$JS.API.CONSUMER.MSG.NEXT.BOOKEND.{{ $consumer }}"
        "$JS.ACK.BOOKEND.{{ $consumer }}.>", "$JS.ACK.*.*.BOOKEND.{{ $consumer }}.>"
      ]
      subscribe: ["_INBOX.>", "bookend.{{ $cluster }}.*.*.*.task.cancelled.{{ $pool }}.>"]
    }}
    {{- end }}
    {{- range $user := list "subscriber" "replay" }}
    {user: {{ $user }}, password: ${{ include "bookend.passwordVariable" $user }}, permissions: {
      publish: {
        allow: [
          "$JS.API.INFO", "$JS.API.STREAM.NAMES", "$JS.API.STREAM.INFO.BOOKEND", "$JS.API.STREAM.MSG.GET.BOOKEND"
          "$JS.API.CONSUMER.INFO.BOOKEND.*"
          "$JS.API.CONSUMER.CREATE.BOOKEND.>", "$JS.API.CONSUMER.DELETE.BOOKEND.*", "$JS.API.CONSUMER.MSG.NEXT.BOOKEND.*"
          "$JS.ACK.>", "$JS.FC.>"{{ if eq $user "replay" }}, "replay.>"{{ end }}
        ]
        deny: [
          {{- range $reserved }}
          "$JS.API.CONSUMER.CREATE.BOOKEND.{{ . }}", "$JS.API.CONSUMER.CREATE.BOOKEND.{{ . }}.>"
          "$JS.API.CONSUMER.DELETE.BOOKEND.{{ . }}", "$JS.API.CONSUMER.MSG.NEXT.BOOKEND.{{ . }}"
          "$JS.ACK.BOOKEND.{{ . }}.>", "$JS.ACK.*.*.BOOKEND.{{ . }}.>"
          {{- end }}
        ]
      }
      subscribe: ["_INBOX.>", "bookend.>", "replay.>"]
    }}
    {{- end }}
  ]
}
{{- end }}
