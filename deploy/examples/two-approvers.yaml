# Two approvers who did not deploy it. They need the RBAC verb approve on releases. No workload has to list it.
apiVersion: bookend.dev/v1alpha1
kind: ClusterTask
metadata: {name: two-approvers}
spec:
  attach: {phase: pre, namespaceSelector: {matchLabels: {audited: "true"}}}
  enforced: true
  causes: [install, image, config]
  approval: {count: 2, groups: [sre], notDeployer: true}
