# No two migrations on one database, whichever namespaces their workloads are in.
# A workload lists it in bookend.dev/pre, and names its database in bookend.dev/param.database.
apiVersion: bookend.dev/v1alpha1
kind: ClusterTask
metadata: {name: migrate-database}
spec:
  params: [{name: database}]
  lock: ${BOOKEND_PARAM_DATABASE}
  job: {fromWorkload: {}, command: [./migrate]}
