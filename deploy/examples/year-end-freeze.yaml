# No deployments to production in the year-end freeze, or outside office hours. No workload has to list it.
apiVersion: bookend.dev/v1alpha1
kind: ClusterTask
metadata: {name: year-end-freeze}
spec:
  attach: {phase: pre, namespaceSelector: {matchLabels: {environment: production}}}
  enforced: true
  causes: [install, image, config]
  window:
    timeZone: Europe/Berlin
    allow: [{days: [Mon-Fri], from: "09:00", to: "16:00"}]
    deny: [{start: "2026-12-23", end: "2027-01-02", reason: Year-end freeze}]
