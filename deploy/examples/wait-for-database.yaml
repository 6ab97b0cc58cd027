# Wait for the database first. A workload lists it in bookend.dev/pre, and its migration has after: [wait-for-database].
apiVersion: bookend.dev/v1alpha1
kind: Task
metadata: {name: wait-for-database}
spec:
  timeout: 30m
  wait:
    for: [{kind: StatefulSet, name: db}]
