{{/* Names are fixed, because a cluster has one Bookend. */}}

{{- define "bookend.labels" -}}
app.kubernetes.io/name: bookend
app.kubernetes.io/component: {{ . }}
{{- end }}

{{/* Not empty under `helm install` and `helm upgrade`. Under Argo CD and `helm template`, lookup finds nothing. */}}
{{- define "bookend.seesCluster" -}}
{{ if lookup "v1" "Namespace" "" "kube-system" }}true{{ end }}
{{- end }}

{{/* The Secret with the bundled NATS's certificate, or nothing. `helm upgrade --reuse-values` may lack nats.tls. */}}
{{- define "bookend.natsCertificate" -}}
{{ if and (.Values.nats.tls).enabled (not .Values.externalNATS.url) }}{{ .Values.nats.tls.secret | default "bookend-nats-tls" }}{{ end }}
{{- end }}

{{- define "bookend.image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end }}

{{/* What the restricted Pod Security level asks of a pod, and where it may run. */}}
{{- define "bookend.pod" -}}
# Service links would be read as flags.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  {{- if not (or .Values.openShift (.Capabilities.APIVersions.Has "security.openshift.io/v1")) }}
  runAsUser: 65532
  runAsGroup: 65532
  fsGroup: 65532
  {{- end }}
  seccompProfile: {type: RuntimeDefault}
{{- with .Values.priorityClassName }}
priorityClassName: {{ quote . }}
{{- end }}
imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
nodeSelector: {{ toJson .Values.nodeSelector }}
tolerations: {{ toJson .Values.tolerations }}
{{- end }}

{{- define "bookend.container" -}}
imagePullPolicy: {{ .Values.image.pullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* A container's resources. Kubernetes refuses a request above the limit, so a lower limit lowers the request. */}}
{{- define "bookend.resources" -}}
{{- $resources := deepCopy (. | default dict) }}
{{- range $name, $limit := $resources.limits }}
{{- $request := get ($resources.requests | default dict) $name }}
{{- if and $request $limit }}
{{- if gt (include "bookend.number" $request | float64) (include "bookend.number" $limit | float64) }}
{{- $_ := set $resources.requests $name $limit }}
{{- end }}
{{- end }}
{{- end }}
{{- toJson $resources }}
{{- end }}

{{/* A quantity like 512Mi or 50m, as a plain number. */}}
{{- define "bookend.number" -}}
{{- $units := dict "m" 1e-3 "k" 1e3 "M" 1e6 "G" 1e9 "T" 1e12 "Ki" 1024 "Mi" 1048576 "Gi" 1073741824 "Ti" 1099511627776 }}
{{- $unit := regexFind "[A-Za-z]*$" (toString .) }}
{{- mulf (trimSuffix $unit (toString .)) (get $units $unit | default 1) }}
{{- end }}

{{- define "bookend.spread" -}}
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "bookend.labels" . | nindent 8 }}
{{- end }}

{{- define "bookend.probes" -}}
readinessProbe:
  httpGet: {path: /readyz, port: status}
  periodSeconds: 2
  timeoutSeconds: 5
livenessProbe:
  httpGet: {path: /healthz, port: status}
  timeoutSeconds: 5
  failureThreshold: 12
{{- end }}

{{/* The environment of a service that logs in to NATS. It takes root, user, credentials and statusPort. */}}
{{- define "bookend.env" -}}
{{- $external := .root.Values.externalNATS -}}
- {name: BOOKEND_CLUSTER, value: {{ quote .root.Values.cluster }}}
- {name: BOOKEND_STATUS_ADDRESS, value: ":{{ .statusPort }}"}
{{- if $external.url }}
- {name: BOOKEND_NATS_URL, value: {{ quote $external.url }}}
{{- if .credentials }}
- {name: BOOKEND_NATS_CREDS, value: /nats/nats.creds}
{{- end }}
{{- if $external.caSecret }}
- {name: BOOKEND_NATS_CA, value: /nats/ca.crt}
{{- end }}
{{- if $external.clientCertificateSecret }}
- {name: BOOKEND_NATS_CERT, value: /nats/tls.crt}
- {name: BOOKEND_NATS_KEY, value: /nats/tls.key}
{{- end }}
{{- else }}
- {name: BOOKEND_NATS_URL, value: "nats://bookend-nats:4222"}
{{- if include "bookend.natsCertificate" .root }}
- {name: BOOKEND_NATS_CA, value: /nats/ca.crt}
{{- end }}
- {name: BOOKEND_NATS_USER, value: {{ .user }}}
- {name: BOOKEND_NATS_PASSWORD, valueFrom: {secretKeyRef: {name: bookend-{{ .user }}, key: password}}}
{{- end }}
{{- range .root.Values.env }}
- {{ toJson . }}
{{- end }}
{{- end }}

{{/* The volume of those files. It takes root and credentials. */}}
{{- define "bookend.natsVolume" -}}
{{- $external := .root.Values.externalNATS -}}
- name: nats
  {{- if and $external.url (or .credentials $external.caSecret $external.clientCertificateSecret) }}
  projected:
    sources:
      {{- with .credentials }}
      - secret: {name: {{ quote . }}, items: [{key: nats.creds, path: nats.creds}]}
      {{- end }}
      {{- with $external.caSecret }}
      - secret: {name: {{ quote . }}, items: [{key: ca.crt, path: ca.crt}]}
      {{- end }}
      {{- with $external.clientCertificateSecret }}
      - secret: {name: {{ quote . }}, items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.key}]}
      {{- end }}
  {{- else if include "bookend.natsCertificate" .root }}
  secret: {secretName: {{ include "bookend.natsCertificate" .root | quote }}, items: [{key: ca.crt, path: ca.crt}]}
  {{- else }}
  emptyDir: {}
  {{- end }}
{{- end }}

{{/* The pools by name, each with its defaults filled in. */}}
{{- define "bookend.pools" -}}
{{- $pools := dict }}
{{- range $name, $own := .Values.runners }}
{{- $_ := set $pools $name (mergeOverwrite (deepCopy $.Values.runnerDefaults) $own) }}
{{- end }}
{{- toYaml $pools }}
{{- end }}

{{- define "bookend.natsUsers" -}}
watcher subscriber replay routes{{ range $name, $_ := .Values.runners }} runner-{{ $name }}{{ end }}
{{- range $name, $_ := .Values.nats.subscribers }} subscriber-{{ $name }}{{ end }}
{{- end }}

{{- define "bookend.passwordVariable" -}}
PASSWORD_{{ . | upper | replace "-" "_" }}
{{- end }}
