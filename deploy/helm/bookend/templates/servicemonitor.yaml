{{- if .Values.serviceMonitor.enabled }}
apiVersion: v1
kind: Service
metadata:
  name: bookend-runners
  namespace: {{ .Release.Namespace }}
  labels: {{- include "bookend.labels" "runner" | nindent 4 }}
spec:
  clusterIP: None
  selector: {{- include "bookend.labels" "runner" | nindent 4 }}
  ports:
    - {name: status, port: 8080}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: bookend
  namespace: {{ .Release.Namespace }}
  {{- /* Argo CD takes an empty map for a difference. */}}
  {{- with .Values.serviceMonitor.labels }}
  labels: {{ toJson . }}
  {{- end }}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: bookend}
  endpoints:
    # The label namespace of a metric is that of the workloads, and not of Bookend.
    - {port: status, honorLabels: true}
{{- end }}
