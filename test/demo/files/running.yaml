# What runs before Bookend is turned on.
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: web
  namespace: shop
  annotations: {bookend.dev/pre: migrate, bookend.dev/pause.1: smoke, bookend.dev/post: smoke}
spec:
  replicas: 2
  strategy: {canary: {steps: [{setWeight: 50}, {pause: {}}]}}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "web:1"}]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders
  namespace: shop
  annotations: {bookend.dev/pre: migrate}
spec:
  replicas: 2
  strategy: {type: Recreate}
  selector: {matchLabels: {app: orders}}
  template:
    metadata: {labels: {app: orders}}
    spec: {containers: [{name: app, image: "orders:1"}]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
  namespace: shop
  annotations: {bookend.dev/pre: "notify:non-blocking", bookend.dev/post: smoke}
spec:
  selector: {matchLabels: {app: search}}
  template:
    metadata: {labels: {app: search}}
    spec: {containers: [{name: app, image: "search:1"}]}
---
apiVersion: bookend.dev/v1alpha1
kind: Task
metadata: {name: migrate, namespace: shop}
spec: {logTail: 5, exec: {command: [migrate]}}
---
apiVersion: bookend.dev/v1alpha1
kind: Task
metadata: {name: smoke, namespace: shop}
spec: {logTail: 5, exec: {command: [smoke]}}
---
apiVersion: bookend.dev/v1alpha1
kind: Task
metadata: {name: notify, namespace: shop}
spec: {logTail: 5, exec: {command: [notify]}}
---
apiVersion: bookend.dev/v1alpha1
kind: Task
metadata: {name: review, namespace: shop}
spec: {approval: {}}
