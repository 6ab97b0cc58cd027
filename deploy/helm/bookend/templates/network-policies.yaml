{{- if (.Values.networkPolicy).enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $bundled := not .Values.externalNATS.url }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: bookend
  namespace: {{ .Release.Namespace }}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: bookend}
  policyTypes: [Ingress, Egress]
  {{- with $policy.monitoring }}
  ingress:
    - from: {{ toJson . }}
      ports: [{port: 8080}, {port: 8222}{{ with $.Values.watcher.statusPort }}{{ if ne (int .) 8080 }}, {port: {{ . }}}{{ end }}{{ end }}]
  {{- end }}
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53}, {port: 5353, protocol: UDP}, {port: 5353}]
    {{- if $bundled }}
    - to:
        - podSelector:
            matchLabels: {{- include "bookend.labels" "nats" | nindent 14 }}
      ports: [{port: 4222}, {port: 6222}]
    {{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: bookend-services
  namespace: {{ .Release.Namespace }}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: bookend}
    matchExpressions: [{key: app.kubernetes.io/component, operator: NotIn, values: [nats]}]
  policyTypes: [Egress]
  egress: {{ toJson $policy.egress }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: bookend-watcher
  namespace: {{ .Release.Namespace }}
spec:
  podSelector:
    matchLabels: {{- include "bookend.labels" "watcher" | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: {{ .Values.watcher.webhookPort | default 9443 }}}]
{{- if $bundled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: bookend-nats
  namespace: {{ .Release.Namespace }}
spec:
  podSelector:
    matchLabels: {{- include "bookend.labels" "nats" | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: bookend}
        {{- range $policy.subscribers }}
        - {{ toJson . }}
        {{- end }}
      ports: [{port: 4222}]
    - from:
        - podSelector:
            matchLabels: {{- include "bookend.labels" "nats" | nindent 14 }}
      ports: [{port: 6222}]
{{- end }}
{{- end }}
