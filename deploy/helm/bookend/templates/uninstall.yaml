{{- /* Plain `helm template` leaves it out, because kubectl would run it at once and so turn Bookend off. */}}
{{- if or (include "bookend.seesCluster" .) (.Capabilities.APIVersions.Has "argoproj.io/v1alpha1/Application") }}
# Without this, gates and pinned strategies would outlive Bookend. It fails if that would deploy a held or failed release.
apiVersion: batch/v1
kind: Job
metadata:
  name: bookend-unhold
  namespace: {{ .Release.Namespace }}
  annotations:
    helm.sh/hook: pre-delete
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
    helm.sh/hook-output-log-policy: hook-failed
spec:
  backoffLimit: 3
  podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [2]}}]}
  template:
    metadata:
      labels: {{- include "bookend.labels" "unhold" | nindent 8 }}
    spec:
      restartPolicy: Never
      serviceAccountName: bookend-watcher
      {{- include "bookend.pod" . | nindent 6 }}
      containers:
        - name: unhold
          image: {{ include "bookend.image" . | quote }}
          {{- include "bookend.container" . | nindent 10 }}
          command: [bookend, unhold, --all, --unless-held, --reason=helm uninstall]
{{- end }}
