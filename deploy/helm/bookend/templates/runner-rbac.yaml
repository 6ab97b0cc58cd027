{{- range $name, $pool := include "bookend.pools" . | fromYaml }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: bookend-runner-{{ $name }}
  namespace: {{ $.Release.Namespace }}
{{- if or $pool.jobs $pool.httpAllow }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: bookend-runner-{{ $name }}
rules:
  {{- if $pool.jobs }}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch, create, patch]}
  - {apiGroups: [""], resources: [podtemplates, pods/log], verbs: [get]}
  # To end a sidecar that outlives the task.
  - {apiGroups: [""], resources: [pods], verbs: [list, watch, patch]}
  - {apiGroups: [""], resources: [events], verbs: [list, watch]}
  {{- end }}
  {{- if $pool.httpAllow }}
  - {apiGroups: [bookend.dev], resources: [tasks, clustertasks], verbs: [get]}
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: bookend-runner-{{ $name }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: bookend-runner-{{ $name }}}
subjects:
  - {kind: ServiceAccount, name: bookend-runner-{{ $name }}, namespace: {{ $.Release.Namespace }}}
{{- end }}
{{- end }}
