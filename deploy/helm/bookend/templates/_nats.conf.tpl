{{- define "bookend.natsConfig" -}}
{{- $cluster := .Values.cluster -}}
{{- $pools := include "bookend.pools" . | fromYaml -}}
{{- $reserved := list (printf "bookend_%s_watcher" $cluster) (printf "bookend_%s_tracer" $cluster) -}}
{{- range $pool, $_ := $pools }}
{{- $reserved = append $reserved (printf "bookend_%s_pool_%s" $cluster $pool) }}
{{- end }}
{{- range $name, $_ := .Values.nats.subscribers }}
{{- $reserved = append $reserved (printf "bookend_%s_subscriber_%s" $cluster $name) }}
{{- end }}
{{- $tls := include "bookend.natsCertificate" . -}}
port: 4222
http_port: 8222
{{- if $tls }}
tls {cert_file: /tls/tls.crt, key_file: /tls/tls.key}
allow_non_tls: {{ .Values.nats.tls.allowPlain | default false }}
{{- end }}
jetstream {
  store_dir: /data
  max_file_store: {{ include "bookend.natsLimit" .Values.nats }}
  # By default a write is acknowledged up to two minutes before it is on disk.
  sync_interval: always
}
{{- if gt (int .Values.nats.replicas) 1 }}
cluster {
  name: bookend
  port: 6222
  no_advertise: true
  authorization {user: routes, password: $PASSWORD_ROUTES}
  {{- if $tls }}
  tls {cert_file: /tls/tls.crt, key_file: /tls/tls.key, ca_file: /tls/ca.crt}
  {{- end }}
}
{{- end }}
authorization {
  users: [
    {user: watcher, password: $PASSWORD_WATCHER, permissions: {
      publish: ["bookend.{{ $cluster }}.>", "$JS.API.>", "$JS.ACK.>"]
      subscribe: ["_INBOX.>"]
    }}
    {{- range $pool, $settings := $pools }}
    {{- $consumer := printf "bookend_%s_pool_%s" $cluster $pool }}
    {user: runner-{{ $pool }}, password: ${{ include "bookend.passwordVariable" (print "runner-" $pool) }}, permissions: {
      publish: {
        allow: [
          {{- range list "started" "waiting" "succeeded" "failed" }}
          "bookend.{{ $cluster }}.*.*.*.task.{{ . }}.{{ $pool }}.>"
          {{- end }}
          "$JS.API.STREAM.INFO.BOOKEND", "$JS.API.STREAM.MSG.GET.BOOKEND"
          {{- if $settings.httpAllow }}
          # For subscriptions. A permission cannot match the start of a consumer's name.
          "$JS.API.CONSUMER.NAMES.BOOKEND"
          {{- include "bookend.anyConsumer" . | nindent 10 }}
        ]
        deny: [
          {{- include "bookend.noneOfConsumers" (without $reserved $consumer) | trim | nindent 10 }}
          {{- else }}
          "$JS.API.CONSUMER.CREATE.BOOKEND.{{ $consumer }}.>"
          {{- include "bookend.readConsumer" $consumer | nindent 10 }}
          {{- end }}
        ]
      }
      subscribe: ["_INBOX.>", "bookend.{{ $cluster }}.*.*.*.task.cancelled.{{ $pool }}.>"]
    }}
    {{- end }}
    {{- range $user := list "subscriber" "replay" }}
    {user: {{ $user }}, password: ${{ include "bookend.passwordVariable" $user }}, permissions: {
      publish: {
        allow: [
          "$JS.API.INFO", "$JS.API.STREAM.NAMES", "$JS.API.STREAM.INFO.BOOKEND", "$JS.API.STREAM.MSG.GET.BOOKEND"
          {{- include "bookend.anyConsumer" . | nindent 10 }}
          "$JS.FC.>"{{ if eq $user "replay" }}, "replay.>"{{ end }}
        ]
        deny: [
          {{- include "bookend.noneOfConsumers" $reserved | trim | nindent 10 }}
        ]
      }
      subscribe: ["_INBOX.>", "bookend.>", "replay.>"]
    }}
    {{- end }}
    {{- range $name, $subscriber := .Values.nats.subscribers }}
    {user: subscriber-{{ $name }}, password: ${{ include "bookend.passwordVariable" (print "subscriber-" $name) }}, permissions: {
      publish: [
        {{- include "bookend.readConsumer" (printf "bookend_%s_subscriber_%s" $cluster $name) | nindent 8 }}
      ]
      # On the usual inbox it would hear the replies that others get.
      subscribe: ["_INBOX_{{ $name }}.>"{{ range $subscriber.namespaces }}, "bookend.{{ $cluster }}.{{ . }}.>"{{ end }}]
    }}
    {{- end }}
  ]
}
{{- end }}

{{/* An acknowledgement can also ask for the next message, so neither of its two forms may match another consumer's. */}}
{{- define "bookend.readConsumer" -}}
"$JS.API.CONSUMER.INFO.BOOKEND.{{ . }}", "$JS.API.CONSUMER.MSG.NEXT.BOOKEND.{{ . }}"
"$JS.ACK.BOOKEND.{{ . }}.*.*.*.*.*", "$JS.ACK._.*.BOOKEND.{{ . }}.>"
{{- end }}

{{- define "bookend.anyConsumer" -}}
"$JS.API.CONSUMER.INFO.BOOKEND.*", "$JS.API.CONSUMER.MSG.NEXT.BOOKEND.*", "$JS.ACK.>"
"$JS.API.CONSUMER.CREATE.BOOKEND.>", "$JS.API.CONSUMER.DELETE.BOOKEND.*"
{{- end }}

{{- define "bookend.noneOfConsumers" -}}
{{- range . }}
"$JS.API.CONSUMER.CREATE.BOOKEND.{{ . }}", "$JS.API.CONSUMER.CREATE.BOOKEND.{{ . }}.>"
"$JS.API.CONSUMER.DELETE.BOOKEND.{{ . }}", "$JS.API.CONSUMER.MSG.NEXT.BOOKEND.{{ . }}"
"$JS.ACK.BOOKEND.{{ . }}.>", "$JS.ACK.*.*.BOOKEND.{{ . }}.>"
{{- end }}
{{- end }}

{{/* The bytes that NATS may store. Its own default is 75% of the volume, and a volume that is really full takes a restart. */}}
{{- define "bookend.natsLimit" -}}
{{- $size := .storageLimit | default .storage | toString -}}
{{- $units := dict "" 1 "k" 1e3 "M" 1e6 "G" 1e9 "T" 1e12 "Ki" 1024 "Mi" 1048576 "Gi" 1073741824 "Ti" 1099511627776 -}}
{{- $unit := get $units (regexReplaceAll "^[0-9.]+" $size "") | required (printf "nats: %s is not a size like 10Gi" $size) -}}
{{- mulf (regexFind "^[0-9.]+" $size) $unit (ternary 0.9 1.0 (empty .storageLimit)) | int64 -}}
{{- end }}
