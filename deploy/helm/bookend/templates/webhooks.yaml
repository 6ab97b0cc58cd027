{{- /* A flag in watcher.args counts as much as the value that stands for it. */}}
{{- $on := dict "lenient-workloads" .Values.watcher.lenientWorkloads "keptn" .Values.keptn.enabled }}
{{- range .Values.watcher.args }}
{{- $flag := splitn "=" 2 (toString . | trimPrefix "--") }}
{{- $_ := set $on $flag._0 (ne (toString $flag._1) "false") }}
{{- end }}
{{- if not (get $on "observe-only") }}
{{- $settings := dict
  "Namespace" .Release.Namespace "Service" "bookend-watcher" "Keptn" (get $on "keptn")
  "User" (printf "system:serviceaccount:%s:bookend-watcher" .Release.Namespace)
  "WorkloadPolicy" (ternary "Ignore" "Fail" (get $on "lenient-workloads"))
  "PolicyKinds" (list (dict "Kind" "StatefulSet" "Resource" "statefulsets") (dict "Kind" "DaemonSet" "Resource" "daemonsets")) }}
{{ include "bookend.webhooks" $settings }}
{{- include "bookend.policies" $settings }}
{{- end }}
{{- if .Values.certManager.enabled }}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: bookend
  namespace: {{ .Release.Namespace }}
spec:
  selfSigned: {}
---
# The CA. A certificate that was its own CA would leave the bundle while a watcher still served it.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: bookend-webhook
  namespace: {{ .Release.Namespace }}
spec:
  secretName: bookend-webhook-certificate
  dnsNames: [bookend-watcher.{{ .Release.Namespace }}.svc]
  commonName: bookend-watcher
  # With the same key, a renewed CA vouches for what the old one signed.
  privateKey: {rotationPolicy: Never}
  isCA: true
  issuerRef: {name: bookend}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: bookend-webhook
  namespace: {{ .Release.Namespace }}
spec:
  ca: {secretName: bookend-webhook-certificate}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: bookend-webhook-serving
  namespace: {{ .Release.Namespace }}
spec:
  secretName: bookend-webhook-serving
  dnsNames: [bookend-watcher.{{ .Release.Namespace }}.svc]
  issuerRef: {name: bookend-webhook}
{{- else }}
---
# The watcher fills this in. It is here so that the watcher needs no right to create Secrets.
apiVersion: v1
kind: Secret
metadata:
  name: bookend-webhook-tls
  namespace: {{ .Release.Namespace }}
{{- end }}
