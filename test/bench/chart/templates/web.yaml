# A Deployment with a migration and a smoke test, which are Helm's hooks or Bookend's tasks.
{{- $name := .Release.Name }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  {{- if not .Values.hooks }}
  annotations: {bookend.dev/pre: {{ $name }}-pre, bookend.dev/post: {{ $name }}-post, bookend.dev/done-after: post}
  {{- end }}
spec:
  selector: {matchLabels: {app: {{ $name }}}}
  template:
    metadata: {labels: {app: {{ $name }}}}
    spec:
      containers:
        - {name: app, image: "{{ .Values.image }}", command: [sh, -c, "trap exit TERM; sleep 9999 & wait"]}
{{- range list "pre" "post" }}
---
{{- if $.Values.hooks }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}-{{ . }}
  annotations: {helm.sh/hook: "{{ . }}-install,{{ . }}-upgrade"}
spec:
  backoffLimit: 0
{{- else }}
apiVersion: bookend.dev/v1alpha1
kind: Task
metadata: {name: {{ $name }}-{{ . }}}
spec:
  job:
{{- end }}
{{- $pod := printf `template: {spec: {restartPolicy: Never, containers: [{name: task, image: %q, command: ["true"]}]}}` $.Values.image }}
{{- $pod | nindent (ternary 2 4 $.Values.hooks) }}
{{- end }}
