{{- range $name, $pool := include "bookend.pools" . | fromYaml }}
{{- $role := print "bookend-runner-" $name }}
{{- $subjects := list (dict "kind" "ServiceAccount" "name" $role "namespace" $.Release.Namespace) }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $role }}
  namespace: {{ $.Release.Namespace }}
{{- /* What a pool has in every namespace, or else what it has beside its rights in some. */}}
{{- if or $pool.httpAllow (and $pool.jobs (not $pool.namespaces)) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $role }}
rules:
  {{- if $pool.httpAllow }}
  - {apiGroups: [bookend.dev], resources: [clustertasks], verbs: [get]}
  {{- end }}
  {{- if not $pool.namespaces }}
  {{- include "bookend.runnerRules" $pool | trim | nindent 2 }}
  {{- if $pool.httpAllow }}
  - {apiGroups: [bookend.dev], resources: [clustersubscriptions], verbs: [get, list, watch]}
  - {apiGroups: [bookend.dev], resources: [clustersubscriptions/status], verbs: [patch]}
  - {apiGroups: [""], resources: [namespaces], verbs: [get]}
  {{- end }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $role }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $role }}}
subjects: {{ toJson $subjects }}
{{- end }}
{{- if or $pool.jobs $pool.httpAllow }}
{{- range $pool.namespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $role }}
  namespace: {{ quote . }}
rules: {{- include "bookend.runnerRules" $pool | trim | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $role }}
  namespace: {{ quote . }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $role }}}
subjects: {{ toJson $subjects }}
{{- end }}
{{- end }}
{{- end }}

{{/* A pool's rights in each namespace that it serves. docs/permissions.md has the reasons. */}}
{{- define "bookend.runnerRules" -}}
{{- if .jobs }}
- {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch, create, patch]}
- {apiGroups: [""], resources: [podtemplates, pods/log], verbs: [get]}
- {apiGroups: [""], resources: [pods], verbs: [list, watch, patch]}
- {apiGroups: [""], resources: [events], verbs: [list, watch]}
{{- end }}
{{- if .httpAllow }}
- {apiGroups: [bookend.dev], resources: [tasks], verbs: [get]}
- {apiGroups: [bookend.dev], resources: [subscriptions], verbs: [get, list, watch]}
- {apiGroups: [bookend.dev], resources: [subscriptions/status], verbs: [patch]}
- {apiGroups: [""], resources: [secrets], {{ with .secrets }}resourceNames: {{ toJson . }}, {{ end }}verbs: [get]}
{{- end }}
{{- end }}
