# The watcher fills these in. They are here so that it needs no right to create them, and so that an uninstall removes them.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: bookend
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
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: bookend-webhook
  namespace: {{ .Release.Namespace }}
spec:
  secretName: bookend-webhook-certificate
  dnsNames: [bookend-watcher.{{ .Release.Namespace }}.svc]
  commonName: bookend-watcher
  # With the same key, the API server trusts the old and the new certificate alike while the watchers change over.
  privateKey: {rotationPolicy: Never}
  isCA: true
  issuerRef: {name: bookend}
{{- else }}
---
apiVersion: v1
kind: Secret
metadata:
  name: bookend-webhook-tls
  namespace: {{ .Release.Namespace }}
{{- end }}
