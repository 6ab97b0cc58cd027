apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  annotations:
    bookend.dev/version: {{ quote .Values.version }}
    bookend.dev/pre: migrate
    {{- if .Values.smokeTest }}
    bookend.dev/post: smoke
    {{- end }}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: web
          image: {{ quote .Values.image }}
          env: [{name: VERSION, value: {{ quote .Values.version }}}]
          command: [sh, -c, 'echo "version $VERSION" >/tmp/index.html && httpd -f -p 8080 -h /tmp']
          readinessProbe: {httpGet: {port: 8080}, periodSeconds: 1}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
