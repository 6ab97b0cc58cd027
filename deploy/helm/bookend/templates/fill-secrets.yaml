{{- $passwords := list }}
{{- if and .Values.nats.createSecrets (not .Values.externalNATS.url) (not (include "bookend.seesCluster" .)) }}
{{- range include "bookend.natsUsers" . | splitList " " }}
{{- $passwords = append $passwords (print "bookend-" .) }}
{{- end }}
{{- end }}
{{- $certificate := "" }}
{{- if and (include "bookend.natsCertificate" .) (not .Values.nats.tls.secret) }}
{{- $certificate = "bookend-nats-tls" }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $certificate }}
  namespace: {{ .Release.Namespace }}
{{- end }}
{{- if or $passwords $certificate }}
{{- $pod := include "bookend.fillSecretsPod" (dict "root" . "passwords" $passwords "certificate" $certificate) }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: bookend-fill-secrets
  namespace: {{ .Release.Namespace }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: bookend-fill-secrets
  namespace: {{ .Release.Namespace }}
rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: {{ append $passwords $certificate | compact | toJson }}, verbs: [get, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: bookend-fill-secrets
  namespace: {{ .Release.Namespace }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: bookend-fill-secrets}
subjects:
  - {kind: ServiceAccount, name: bookend-fill-secrets, namespace: {{ .Release.Namespace }}}
---
# It is no hook, so that every tool runs it. A Job's pod may not change, so another pod gets another name.
apiVersion: batch/v1
kind: Job
metadata:
  name: bookend-fill-secrets-{{ sha256sum $pod | trunc 8 }}
  namespace: {{ .Release.Namespace }}
spec:
  backoffLimit: 20
  template: {{- $pod | nindent 4 }}
{{- end }}

{{- define "bookend.fillSecretsPod" -}}
metadata:
  labels: {{- include "bookend.labels" "fill-secrets" | nindent 4 }}
spec:
  restartPolicy: OnFailure
  serviceAccountName: bookend-fill-secrets
  {{- include "bookend.pod" .root | nindent 2 }}
  containers:
    - name: fill-secrets
      image: {{ include "bookend.image" .root | quote }}
      {{- include "bookend.container" .root | nindent 6 }}
      command: [bookend-watcher, fill-secrets]
      args:
        - --namespace={{ .root.Release.Namespace }}
        - --passwords={{ join "," .passwords }}
        - --certificate={{ .certificate }}
      resources: {{ include "bookend.resources" .root.Values.runnerDefaults.resources }}
{{- end }}
