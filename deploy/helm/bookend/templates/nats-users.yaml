{{- if and .Values.nats.createSecrets (not .Values.externalNATS.url) }}
{{- $seesCluster := include "bookend.seesCluster" . }}
{{- range $user := include "bookend.natsUsers" . | splitList " " }}
---
apiVersion: v1
kind: Secret
metadata:
  name: bookend-{{ $user }}
  namespace: {{ $.Release.Namespace }}
data:
  user: {{ b64enc $user }}
  {{- /* Otherwise a Job fills it in, because each rendering would make another. */}}
  {{- if $seesCluster }}
  {{- $stored := lookup "v1" "Secret" $.Release.Namespace (print "bookend-" $user) }}
  # NATS would read one that starts with a digit as a number.
  password: {{ dig "data" "password" (print "p" (randAlphaNum 32) | b64enc) $stored }}
  {{- end }}
  {{- if hasPrefix "subscriber-" $user }}
  {{- $name := trimPrefix "subscriber-" $user }}
  consumer: {{ printf "bookend_%s_subscriber_%s" $.Values.cluster $name | b64enc }}
  inbox: {{ print "_INBOX_" $name | b64enc }}
  {{- end }}
{{- end }}
{{- end }}
