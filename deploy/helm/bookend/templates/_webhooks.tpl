{{- /*
Every webhook of Bookend's, and the policies that back them up. The watcher adds only the CA bundle, and while
Bookend is suspended a condition that is false.

With no chart, the watcher renders this file itself, and so does the simulator. So it uses none of Helm's own functions.

The match conditions keep the writes that running workloads need from depending on the watcher.
*/}}
{{- define "bookend.webhooks" -}}
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: bookend
  # AKS would otherwise edit every namespaceSelector, and the next upgrade would meet a conflict.
  annotations: {admissions.enforcer/disabled: "true"}
webhooks:
  # Pins the strategy in the write that brings a new template, and refuses a template that was rolled back.
  # It is called again if a later webhook changes the object. A raised generation shows that it has run already.
  - name: workloads.admission.bookend.dev
    failurePolicy: {{ .WorkloadPolicy }}
    timeoutSeconds: {{ if eq .WorkloadPolicy "Fail" }}10{{ else }}3{{ end }}
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /workloads}}
    admissionReviewVersions: [v1]
    sideEffects: None
    reinvocationPolicy: IfNeeded
    {{- template "bookend.inEnabledNamespaces" . }}
    rules:
      - {operations: [CREATE, UPDATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments, statefulsets, daemonsets], scope: "*"}
      - {operations: [CREATE, UPDATE], apiGroups: [argoproj.io], apiVersions: [v1alpha1], resources: [rollouts], scope: "*"}
    matchConditions:
      - name: not-being-deleted
        expression: >-
          !has(object.metadata.deletionTimestamp)
      - name: new-template-or-held
        expression: >-
          oldObject == null || {{ template "bookend.templateChanges" }} ||
          {{ template "bookend.isHeld" "oldObject" }} ||
          {{ template "bookend.isSecondCall" }}
      {{- template "bookend.notArgoCDsDiff" }}
  # Sees any other edit, to warn of a typo, or because a later webhook may give it a new template.
  - name: edits.admission.bookend.dev
    failurePolicy: Ignore
    timeoutSeconds: 3
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /workloads}}
    admissionReviewVersions: [v1]
    sideEffects: None
    reinvocationPolicy: IfNeeded
    {{- template "bookend.inEnabledNamespaces" . }}
    rules:
      - {operations: [UPDATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments, statefulsets, daemonsets], scope: "*"}
      - {operations: [UPDATE], apiGroups: [argoproj.io], apiVersions: [v1alpha1], resources: [rollouts], scope: "*"}
    matchConditions:
      - name: not-being-deleted
        expression: >-
          !has(object.metadata.deletionTimestamp)
      - name: first-call
        expression: >-
          !{{ template "bookend.isSecondCall" }}
      - name: not-only-the-watchers-annotations
        expression: >-
          !{{ template "bookend.byWatcher" . }} || {{ template "bookend.isHeld" "object" }}
      {{- template "bookend.notArgoCDsDiff" }}
  # Gives a held workload its strategy back, in a namespace that is no longer enabled.
  - name: unpin.admission.bookend.dev
    failurePolicy: Ignore
    timeoutSeconds: 3
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /workloads}}
    admissionReviewVersions: [v1]
    sideEffects: None
    reinvocationPolicy: IfNeeded
    {{- template "bookend.inOtherNamespaces" . }}
    rules:
      - {operations: [UPDATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments, statefulsets, daemonsets], scope: "*"}
      - {operations: [UPDATE], apiGroups: [argoproj.io], apiVersions: [v1alpha1], resources: [rollouts], scope: "*"}
    matchConditions:
      - name: held-with-the-same-template
        expression: >-
          {{ template "bookend.isHeld" "oldObject" }} && !{{ template "bookend.templateChanges" }}
  # Gives a copy of a held workload its strategy back, in a namespace that is not enabled.
  - name: copies.admission.bookend.dev
    failurePolicy: Ignore
    timeoutSeconds: 3
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /copies}}
    admissionReviewVersions: [v1]
    sideEffects: None
    {{- template "bookend.inOtherNamespaces" . }}
    rules:
      - {operations: [CREATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments, statefulsets, daemonsets], scope: "*"}
      - {operations: [CREATE], apiGroups: [argoproj.io], apiVersions: [v1alpha1], resources: [rollouts], scope: "*"}
    matchConditions:
      - name: has-a-pin
        expression: >-
          object.metadata.?annotations[?'bookend.dev/strategy'].hasValue()
  # Takes Bookend's words out of a status when they no longer apply, and gives a Rollout's status those that do.
  - name: notices.admission.bookend.dev
    failurePolicy: Ignore
    timeoutSeconds: 3
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /status}}
    admissionReviewVersions: [v1]
    sideEffects: None
    {{- template "bookend.inEnabledNamespaces" . }}
    rules:
      - {operations: [UPDATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments/status, statefulsets/status, daemonsets/status], scope: "*"}
      - {operations: [UPDATE], apiGroups: [argoproj.io], apiVersions: [v1alpha1], resources: [rollouts/status], scope: "*"}
    matchConditions:
      - name: not-by-the-watcher
        expression: >-
          !{{ template "bookend.byWatcher" . }}
      - name: needs-or-has-an-override
        expression: >-
          {{ template "bookend.isNotDone" }} ? request.kind.kind == 'Rollout' :
          oldObject.?status.?conditions.orValue([]).exists(c, c.type.startsWith('bookend.dev/'))
  # Has the status tell deploy tools of a hold or a failure. If this fails, the status stays as it was and tools wait.
  # Argo keeps its state in the status, so of a Rollout's only the one that would look done depends on the watcher.
  - name: status.admission.bookend.dev
    failurePolicy: Fail
    timeoutSeconds: 3
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /status}}
    admissionReviewVersions: [v1]
    sideEffects: None
    {{- template "bookend.inEnabledNamespaces" . }}
    rules:
      - {operations: [UPDATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments/status, statefulsets/status, daemonsets/status], scope: "*"}
      - {operations: [UPDATE], apiGroups: [argoproj.io], apiVersions: [v1alpha1], resources: [rollouts/status], scope: "*"}
    matchConditions:
      - name: not-by-the-watcher
        expression: >-
          !{{ template "bookend.byWatcher" . }}
      - name: would-look-done
        expression: >-
          {{ template "bookend.isNotDone" }} &&
          (request.kind.kind != 'Rollout' || object.?status.?phase.orValue('') == 'Healthy')
  # Keeps the ReplicaSet of a held template empty. A controller copies its workload's annotations to that ReplicaSet.
  # If this failed open, a restart of the watcher would roll a failed template out.
  - name: replicasets.admission.bookend.dev
    failurePolicy: Fail
    timeoutSeconds: 10
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /replicasets}}
    admissionReviewVersions: [v1]
    sideEffects: None
    {{- template "bookend.inEnabledNamespaces" . }}
    rules:
      - {operations: [CREATE, UPDATE], apiGroups: [apps], apiVersions: [v1], resources: [replicasets], scope: "*"}
    matchConditions:
      - name: held
        expression: >-
          {{ template "bookend.isHeld" "object" }} &&
          object.metadata.annotations[?'bookend.dev/status'].orValue('') in ['Held', 'Failed', 'Refused']
      - name: gets-its-first-pod
        expression: >-
          object.spec.replicas > 0 && (oldObject == null || oldObject.spec.replicas == 0)
  # Gates a pod of a template that has not passed, or gives it the template that last passed.
  # If this fails, the policies below refuse the pod.
  - name: pods.admission.bookend.dev
    failurePolicy: Ignore
    timeoutSeconds: 3
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /pods}}
    admissionReviewVersions: [v1]
    sideEffects: None
    {{- template "bookend.inEnabledNamespaces" . }}
    rules:
      - {operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods], scope: "*"}
    matchConditions:
      - name: of-a-workload-and-not-scheduled
        expression: >-
          !has(object.spec.nodeName) &&
          object.metadata.?ownerReferences.orValue([]).exists(o, o.kind in ['ReplicaSet', 'StatefulSet', 'DaemonSet'])
  # Checks the RBAC verb of a person's action, and signs the action with that person's name.
  - name: releases.admission.bookend.dev
    failurePolicy: Fail
    timeoutSeconds: 10
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /releases}}
    admissionReviewVersions: [v1]
    sideEffects: None
    rules:
      - {operations: [UPDATE], apiGroups: [bookend.dev], apiVersions: [v1alpha1], resources: [releases], scope: "*"}
    matchConditions:
      - name: changes-spec-or-owners
        expression: >-
          object.spec != oldObject.spec || object.metadata.?ownerReferences != oldObject.metadata.?ownerReferences
  {{- if .Keptn }}
  # Gives Bookend's label to a namespace that has Keptn's annotation.
  - name: namespaces.admission.bookend.dev
    failurePolicy: {{ .WorkloadPolicy }}
    timeoutSeconds: {{ if eq .WorkloadPolicy "Fail" }}10{{ else }}3{{ end }}
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /namespaces}}
    admissionReviewVersions: [v1]
    sideEffects: None
    rules:
      - {operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: [v1], resources: [namespaces], scope: "*"}
    matchConditions:
      - name: annotated-but-not-labelled
        expression: >-
          object.metadata.?annotations[?'keptn.sh/lifecycle-toolkit'].hasValue() &&
          !object.metadata.?labels[?'bookend.dev/enabled'].hasValue()
  {{- end }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: bookend
  # AKS would otherwise edit every namespaceSelector, and the next upgrade would meet a conflict.
  annotations: {admissions.enforcer/disabled: "true"}
webhooks:
  # Just before a write is stored: pins a Rollout that uses this Deployment's template, and takes an ended failure out
  # of the status. No other webhook writes to the cluster.
  - name: prepare.admission.bookend.dev
    failurePolicy: Ignore
    timeoutSeconds: 8
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /prepare}}
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    {{- template "bookend.inEnabledNamespaces" . }}
    rules:
      - {operations: [UPDATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments, statefulsets, daemonsets], scope: "*"}
      - {operations: [UPDATE], apiGroups: [argoproj.io], apiVersions: [v1alpha1], resources: [rollouts], scope: "*"}
    matchConditions:
      - name: not-being-deleted
        expression: >-
          !has(object.metadata.deletionTimestamp)
      - name: new-template-or-failure-ends
        expression: >-
          request.kind.kind == 'Deployment' && {{ template "bookend.templateChanges" }} ||
          oldObject.metadata.?annotations[?'bookend.dev/reason'].hasValue() &&
          !object.metadata.?annotations[?'bookend.dev/reason'].hasValue()
  # Keeps Argo from removing the pods that a held Rollout serves on. Argo sets that deadline on a ReplicaSet that is
  # no longer the stable one.
  - name: scaledowns.admission.bookend.dev
    failurePolicy: Ignore
    timeoutSeconds: 3
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /scaledowns}}
    admissionReviewVersions: [v1]
    sideEffects: None
    {{- template "bookend.inEnabledNamespaces" . }}
    rules:
      - {operations: [UPDATE], apiGroups: [apps], apiVersions: [v1], resources: [replicasets], scope: "*"}
    matchConditions:
      - name: emptied-after-its-deadline
        expression: >-
          object.spec.replicas == 0 && oldObject.spec.replicas > 0 &&
          oldObject.metadata.?annotations[?'scale-down-deadline'].hasValue()
  # Keeps the controller from deleting the pods that a held DaemonSet serves on.
  # The second user is that of every controller, where they have no accounts of their own.
  - name: daemons.admission.bookend.dev
    failurePolicy: Ignore
    timeoutSeconds: 3
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /daemons}}
    admissionReviewVersions: [v1]
    sideEffects: None
    {{- template "bookend.inEnabledNamespaces" . }}
    rules:
      - {operations: [DELETE], apiGroups: [""], apiVersions: [v1], resources: [pods], scope: "*"}
    matchConditions:
      - name: by-the-controller
        expression: >-
          request.userInfo.username in
          ['system:serviceaccount:kube-system:daemon-set-controller', 'system:kube-controller-manager']
      - name: running-pod-of-a-daemonset
        expression: >-
          has(oldObject.spec.nodeName) && !has(oldObject.metadata.deletionTimestamp) &&
          oldObject.metadata.?ownerReferences.orValue([]).exists(o, o.kind == 'DaemonSet')
  # Keeps the controller from pruning the revision that a held StatefulSet heals on. Before Kubernetes 1.34, a hold
  # cannot raise its revisionHistoryLimit.
  - name: revisions.admission.bookend.dev
    failurePolicy: Ignore
    timeoutSeconds: 3
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /revisions}}
    admissionReviewVersions: [v1]
    sideEffects: None
    {{- template "bookend.inEnabledNamespaces" . }}
    rules:
      - {operations: [DELETE], apiGroups: [apps], apiVersions: [v1], resources: [controllerrevisions], scope: "*"}
    matchConditions:
      - name: by-the-controller
        expression: >-
          request.userInfo.username in
          ['system:serviceaccount:kube-system:statefulset-controller', 'system:kube-controller-manager']
      - name: of-a-statefulset
        expression: >-
          oldObject.metadata.?ownerReferences.orValue([]).exists(o, o.kind == 'StatefulSet')
  # Refuses anyone but the watcher who creates a Release or writes its status.
  - name: records.admission.bookend.dev
    failurePolicy: Fail
    timeoutSeconds: 10
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /records}}
    admissionReviewVersions: [v1]
    sideEffects: None
    rules:
      - {operations: [CREATE], apiGroups: [bookend.dev], apiVersions: [v1alpha1], resources: [releases], scope: "*"}
      - {operations: [UPDATE], apiGroups: [bookend.dev], apiVersions: [v1alpha1], resources: [releases/status], scope: "*"}
    matchConditions:
      - name: not-by-the-watcher
        expression: >-
          !{{ template "bookend.byWatcher" . }}
  # Refuses what a schema cannot see, such as a cycle of tasks or an expression that does not parse.
  - name: tasks.admission.bookend.dev
    failurePolicy: Ignore
    timeoutSeconds: 3
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /tasks}}
    admissionReviewVersions: [v1]
    sideEffects: None
    rules:
      - {operations: [CREATE, UPDATE], apiGroups: [bookend.dev], apiVersions: [v1alpha1], resources: [tasks, clustertasks], scope: "*"}
  # Refuses a selector that does not parse, and warns of the workloads that it takes in.
  - name: apps.admission.bookend.dev
    failurePolicy: Ignore
    timeoutSeconds: 3
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /apps}}
    admissionReviewVersions: [v1]
    sideEffects: None
    {{- template "bookend.inEnabledNamespaces" . }}
    rules:
      - {operations: [CREATE, UPDATE], apiGroups: [bookend.dev], apiVersions: [v1alpha1], resources: [apps], scope: "*"}
  # Refuses a filter that does not parse, and more subscriptions than NATS has consumers for.
  - name: subscriptions.admission.bookend.dev
    failurePolicy: Ignore
    timeoutSeconds: 3
    clientConfig: {service: {namespace: "{{ .Namespace }}", name: "{{ .Service }}", port: 443, path: /subscriptions}}
    admissionReviewVersions: [v1]
    sideEffects: None
    rules:
      - {operations: [CREATE, UPDATE], apiGroups: [bookend.dev], apiVersions: [v1alpha1], resources: [subscriptions, clustersubscriptions], scope: "*"}
    matchConditions:
      - name: new-spec
        expression: >-
          oldObject == null || object.?spec != oldObject.?spec
{{- end }}

{{- /*
Two policies keep a held StatefulSet's or DaemonSet's template from running while no watcher answers. They read the
workload itself, because its annotations are stored in the same write as its template, and its Release comes later.
*/}}
{{- define "bookend.policies" -}}
{{- range $kind := .PolicyKinds }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{- template "bookend.policyMetadata" $kind }}
spec:
  failurePolicy: Ignore
  paramKind: {apiVersion: apps/v1, kind: {{ $kind.Kind }}}
  matchConstraints:
    {{- template "bookend.inEnabledNamespaces" $ }}
    objectSelector: {matchExpressions: [{key: controller-revision-hash, operator: Exists}]}
    resourceRules:
      - {operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods], scope: "*"}
  matchConditions:
    - name: of-a-held-workload
      expression: >-
        {{ template "bookend.isHeld" "params" }} &&
        object.metadata.?ownerReferences.orValue([]).exists(o, o.uid == params.metadata.uid)
  validations:
    - message: its template is held until a watcher of Bookend's lets it run
      expression: >-
        object.spec.?schedulingGates.orValue([]).exists(gate, gate.name == 'bookend.dev/hold') ||
        object.metadata.labels['controller-revision-hash'] in
        params.metadata.annotations[?'bookend.dev/passed'].orValue('').split(' ')
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
{{- template "bookend.policyMetadata" $kind }}
spec:
  policyName: bookend-held-{{ $kind.Resource }}
  paramRef: {selector: {}, parameterNotFoundAction: Allow}
  validationActions: [Deny]
{{- end }}
{{- end }}

{{- /*
They stay after an uninstall, when nothing is held. Once the last policy on a built-in kind is deleted, an API server
stops following that kind until it restarts, and a policy that is created again would see no new hold.
*/}}
{{- define "bookend.policyMetadata" }}
metadata:
  name: bookend-held-{{ .Resource }}
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
{{- end }}

{{- define "bookend.inEnabledNamespaces" }}
    namespaceSelector:
      matchExpressions:
        - {key: bookend.dev/enabled, operator: In, values: ["true"]}
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: ["{{ .Namespace }}"]}
{{- end }}

{{- define "bookend.inOtherNamespaces" }}
    namespaceSelector:
      matchExpressions:
        - {key: bookend.dev/enabled, operator: NotIn, values: ["true"]}
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: ["{{ .Namespace }}"]}
{{- end }}

{{- /*
Argo CD's server-side diff is a dry run. If that fails, Argo CD caches it as no difference, and later calls the
Application Synced. So its diff of a new template does not depend on Bookend, and only the sync itself can be refused.
*/}}
{{- define "bookend.notArgoCDsDiff" }}
      - name: not-argo-cds-diff-of-a-new-template
        expression: >-
          !(request.dryRun && has(request.options.fieldManager) && request.options.fieldManager == 'argocd-controller' &&
          oldObject != null && {{ template "bookend.templateChanges" }})
{{- end }}

{{- define "bookend.templateChanges" -}}
(object.spec.?template != oldObject.spec.?template || object.spec.?workloadRef != oldObject.spec.?workloadRef)
{{- end }}

{{- define "bookend.isHeld" -}}
{{ . }}.metadata.?annotations[?'bookend.dev/hold'].orValue('') != ''
{{- end }}

{{- define "bookend.isNotDone" -}}
['hold', 'awaits', 'reason'].exists(key, oldObject.metadata.?annotations[?'bookend.dev/' + key].orValue('') != '')
{{- end }}

{{- define "bookend.isSecondCall" -}}
(object.metadata.?generation.orValue(0) == oldObject.metadata.generation + 1000000000)
{{- end }}

{{- define "bookend.byWatcher" -}}
(request.userInfo.username == {{ printf "%q" .User }} && has(request.options.fieldManager) && request.options.fieldManager == 'bookend')
{{- end }}
