apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: bookend-view
  labels: {rbac.authorization.k8s.io/aggregate-to-view: "true"}
rules:
  - {apiGroups: [bookend.dev], resources: [tasks, clustertasks, apps, releases, subscriptions, clustersubscriptions], verbs: [get, list, watch]}
---
# Whoever may edit a namespace may already run pods in it.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: bookend-edit
  labels: {rbac.authorization.k8s.io/aggregate-to-edit: "true"}
rules:
  - {apiGroups: [bookend.dev], resources: [tasks, apps, subscriptions], verbs: [create, update, patch, delete]}
{{- range $role, $verbs := dict "retry" "retry, dismiss" "run" "run" "approve" "approve, reject" "skip" "skip, unhold" "skip-enforced" "skip, unhold, skip-enforced" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: bookend-{{ $role }}
rules:
  - {apiGroups: [bookend.dev], resources: [releases], verbs: [get, list, watch, patch, {{ $verbs }}]}
{{- end }}
