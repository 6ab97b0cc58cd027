apiVersion: v1
kind: ServiceAccount
metadata:
  name: bookend-watcher
  namespace: {{ .Release.Namespace }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: bookend-watcher
rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}
  # To lift gates, and to delete a gated or rolled-back pod that takes the place of one that could run.
  - {apiGroups: [""], resources: [pods], verbs: [list, watch, patch, delete]}
  - {apiGroups: [""], resources: [podtemplates], verbs: [get, create, update]}
  # It reads warnings to say why new pods are not ready.
  - {apiGroups: [""], resources: [events], verbs: [list, watch, create, patch]}
  - {apiGroups: [apps], resources: [deployments, statefulsets, daemonsets], verbs: [get, list, watch, patch]}
  - {apiGroups: [apps], resources: [replicasets, controllerrevisions], verbs: [get, list, watch]}
  # To tell deploy tools of a hold or a failure.
  - {apiGroups: [apps], resources: [deployments/status, statefulsets/status, daemonsets/status], verbs: [patch]}
  # To keep the templates that a rollback needs.
  - {apiGroups: [apps], resources: [controllerrevisions], verbs: [create]}
  # To scale the template that last passed during a hold, and at an uninstall to take Bookend's annotations off.
  - {apiGroups: [apps], resources: [replicasets], verbs: [patch]}
  # To point a held blue-green Rollout's active Service at that template.
  - {apiGroups: [""], resources: [services], verbs: [patch]}
  # To give a task's pod the labels that policies select, and none that would make it one of the workload's.
  - {apiGroups: [""], resources: [services], verbs: [list]}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list]}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [list]}
  # To let a held DaemonSet leave a node that its old template no longer selects.
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
  # To warn of a volume that a task cannot share with its workload.
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get]}
  # What a `wait` task may wait for, beside workloads.
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list]}
  - {apiGroups: [""], resources: [pods], verbs: [get]}
  {{- range .Values.watcher.waitsFor }}
  {{- $parts := splitn "." 2 (. | trim | lower) }}
  - {apiGroups: [{{ $parts._1 | default "" | quote }}], resources: [{{ $parts._0 | quote }}], verbs: [get]}
  {{- end }}
  - {apiGroups: [argoproj.io], resources: [rollouts], verbs: [get, list, watch, patch]}
  - {apiGroups: [argoproj.io], resources: [rollouts/status], verbs: [patch]}
  - {apiGroups: [argoproj.io], resources: [experiments], verbs: [get, list, watch]}
  - {apiGroups: [bookend.dev], resources: [tasks, clustertasks, apps], verbs: [get, list, watch]}
  # To refuse more than NATS has consumers for.
  - {apiGroups: [bookend.dev], resources: [subscriptions, clustersubscriptions], verbs: [list]}
  # To say that one has no runner.
  - {apiGroups: [bookend.dev], resources: [subscriptions/status, clustersubscriptions/status], verbs: [patch]}
  {{- if .Values.watcher.unusedInterval }}
  - {apiGroups: [""], resources: [podtemplates], verbs: [list]}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list]}
  - {apiGroups: [keda.sh], resources: [scaledobjects], verbs: [list]}
  - {apiGroups: [argoproj.io], resources: [analysistemplates, clusteranalysistemplates], verbs: [list]}
  {{- end }}
  {{- if .Values.keptn.enabled }}
  # To label those that have Keptn's annotation.
  - {apiGroups: [""], resources: [namespaces], verbs: [patch]}
  - {apiGroups: [lifecycle.keptn.sh], resources: [keptntaskdefinitions, keptnevaluationdefinitions, keptnapps, keptnappcontexts], verbs: [get, list, watch]}
  - {apiGroups: [metrics.keptn.sh], resources: [keptnmetrics, keptnmetricsproviders], verbs: [get, list, watch]}
  - {apiGroups: [options.keptn.sh], resources: [keptnconfigs], verbs: [list, watch]}
  {{- end }}
  - {apiGroups: [bookend.dev], resources: [releases], verbs: [get, list, watch, create, patch, delete]}
  - {apiGroups: [bookend.dev], resources: [releases/status], verbs: [update]}
  - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}
  # To fill in the CA bundle, and to suspend. With `patch`, an earlier watcher would undo the upgrade of the webhooks.
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
    resourceNames: [bookend]
    verbs: [get, list, watch, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: bookend-watcher
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: bookend-watcher}
subjects:
  - {kind: ServiceAccount, name: bookend-watcher, namespace: {{ .Release.Namespace }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: bookend-watcher
  namespace: {{ .Release.Namespace }}
rules:
  # One for the election, and one for each lock.
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create, get, update]}
  - {apiGroups: [""], resources: [secrets], resourceNames: [bookend-webhook-tls], verbs: [get, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: bookend-watcher
  namespace: {{ .Release.Namespace }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: bookend-watcher}
subjects:
  - {kind: ServiceAccount, name: bookend-watcher, namespace: {{ .Release.Namespace }}}
