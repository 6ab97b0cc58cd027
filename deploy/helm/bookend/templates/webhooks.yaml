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
apiVersion: v1
kind: Secret
metadata:
  name: bookend-webhook-tls
  namespace: {{ .Release.Namespace }}
{{- end }}
