{{- /* RBAC cannot follow a label, so this takes back what the roles grant in the namespaces that are not enabled. */}}
{{- $accounts := printf "system:serviceaccount:%s:bookend-" .Release.Namespace }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: bookend-accounts
spec:
  failurePolicy: Fail
  matchConstraints:
    namespaceSelector: {matchExpressions: [{key: bookend.dev/enabled, operator: NotIn, values: ["true"]}]}
    resourceRules:
      - {operations: [CREATE, UPDATE, DELETE], apiGroups: [""], apiVersions: [v1], resources: [pods, podtemplates, services, events], scope: Namespaced}
      - {operations: [CREATE, UPDATE, DELETE], apiGroups: [apps, batch], apiVersions: [v1], resources: ["*/*"], scope: Namespaced}
      - {operations: [UPDATE], apiGroups: [argoproj.io], apiVersions: [v1alpha1], resources: [rollouts, rollouts/status], scope: Namespaced}
      - {operations: [CREATE], apiGroups: [bookend.dev], apiVersions: [v1alpha1], resources: [releases], scope: Namespaced}
  matchConditions:
    - name: by-bookend
      expression: >-
        request.userInfo.username == '{{ $accounts }}watcher' || request.userInfo.username.startsWith('{{ $accounts }}runner-')
    # The watcher keeps the last events of a deleted namespace there.
    - name: not-a-release-in-its-own-namespace
      expression: request.kind.kind != 'Release' || request.namespace != '{{ .Release.Namespace }}'
  variables:
    - name: stopsItsTask
      expression: >-
        request.kind.kind in ['Job', 'Pod'] && oldObject.metadata.?labels[?'bookend.dev/run'].hasValue()
    - name: liftsItsGate
      expression: >-
        request.kind.kind == 'Pod' &&
        oldObject.spec.?schedulingGates.orValue([]).exists(gate, gate.name == 'bookend.dev/hold')
    - name: keepsThePod
      expression: >-
        request.kind.kind == 'Pod' ? object.spec.containers == oldObject.spec.containers &&
        object.spec.?initContainers == oldObject.spec.?initContainers : object.?spec.?template == oldObject.?spec.?template
    - name: isWorkload
      expression: request.kind.kind in ['Deployment', 'StatefulSet', 'DaemonSet', 'Rollout', 'ReplicaSet']
    - name: hasMarks
      expression: >-
        ['status', 'hold', 'strategy', 'deployers', 'rolled-back'].exists(key, oldObject.metadata.?annotations[?'bookend.dev/' + key].hasValue()) ||
        oldObject.?status.?conditions.orValue([]).exists(c, c.type.startsWith('bookend.dev/'))
    # After it has restored a strategy, the watcher gives the ownership of those fields back.
    - name: changesOnlyOwnership
      expression: >-
        object.spec == oldObject.spec && object.?status == oldObject.?status &&
        object.metadata.?annotations == oldObject.metadata.?annotations
  validations:
    - message: Bookend changes nothing in a namespace that is not enabled, but to take its own marks off
      reason: Forbidden
      expression: >-
        request.operation == 'UPDATE' && variables.keepsThePod &&
        object.metadata.?labels == oldObject.metadata.?labels &&
        object.metadata.?ownerReferences == oldObject.metadata.?ownerReferences &&
        object.metadata.?finalizers == oldObject.metadata.?finalizers &&
        (variables.stopsItsTask || variables.liftsItsGate ||
        variables.isWorkload && object.spec.?replicas == oldObject.spec.?replicas &&
        (variables.hasMarks || variables.changesOnlyOwnership))
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: bookend-accounts
spec:
  policyName: bookend-accounts
  validationActions: [Deny]
