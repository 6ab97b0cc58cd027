# A Deployment with a migration before its pods and a smoke test after them.
# It uses the lab's image: test/lab/exec kubectl apply -f deploy/examples/shop.yaml
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels: {bookend.dev/enabled: "true"}
---
apiVersion: bookend.dev/v1alpha1
kind: Task
metadata: {name: migrate, namespace: shop}
spec:
  causes: [install, image]
  job:
    fromWorkload: {container: web}
    command: [sh, -c, 'echo "migrating for $BOOKEND_IMAGE"']
---
apiVersion: bookend.dev/v1alpha1
kind: Task
metadata: {name: smoke, namespace: shop}
spec:
  retries: 2
  job:
    template:
      spec:
        containers:
          - {name: check, image: "lab.local/busybox:1", command: [wget, -q, -O, "-", "http://web.shop.svc.cluster.local/"]}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
  annotations:
    bookend.dev/pre: migrate
    bookend.dev/post: smoke
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: web
          image: lab.local/busybox:1
          command: [sh, -c, "echo hello >/tmp/index.html && httpd -f -p 8080 -h /tmp"]
          readinessProbe: {httpGet: {port: 8080}, periodSeconds: 1}
