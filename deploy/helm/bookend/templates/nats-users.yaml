{{- if and .Values.nats.createSecrets (not .Values.externalNATS.url) }}
{{- range $user := include "bookend.natsUsers" . | splitList " " }}
{{- $stored := lookup "v1" "Secret" $.Release.Namespace (print "bookend-" $user) }}
---
apiVersion: v1
kind: Secret
metadata:
  name: bookend-{{ $user }}
  namespace: {{ $.Release.Namespace }}
data:
  user: {{ b64enc $user }}
  # NATS would read one that starts with a digit as a number.
  password: {{ dig "data" "password" (print "p" (randAlphaNum 32) | b64enc) $stored }}
{{- end }}
{{- end }}
