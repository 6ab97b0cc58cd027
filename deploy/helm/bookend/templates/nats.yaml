{{- if not .Values.externalNATS.url }}
{{- $replicas := int .Values.nats.replicas }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: bookend-nats
  namespace: {{ .Release.Namespace }}
data:
  nats.conf: | {{- include "bookend.natsConfig" . | nindent 4 }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: bookend-nats
  namespace: {{ .Release.Namespace }}
  labels: {{- include "bookend.labels" "nats" | nindent 4 }}
spec:
  replicas: {{ $replicas }}
  serviceName: bookend-nats-routes
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- include "bookend.labels" "nats" | nindent 6 }}
  template:
    metadata:
      labels: {{- include "bookend.labels" "nats" | nindent 8 }}
      annotations:
        checksum/config: {{ include "bookend.natsConfig" . | sha256sum }}
    spec:
      automountServiceAccountToken: false
      {{- include "bookend.pod" . | nindent 6 }}
      {{- include "bookend.spread" "nats" | nindent 6 }}
      containers:
        - name: nats
          image: {{ quote .Values.nats.image }}
          {{- include "bookend.container" . | nindent 10 }}
          args:
            - --config=/config/nats.conf
            - --name=$(POD)
            {{- if gt $replicas 1 }}
            - --routes={{ range $i := until $replicas }}{{ if $i }},{{ end }}nats://routes:$(PASSWORD_ROUTES)@bookend-nats-{{ $i }}.bookend-nats-routes:6222{{ end }}
            {{- end }}
          env:
            - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            {{- range include "bookend.natsUsers" . | splitList " " }}
            - {name: {{ include "bookend.passwordVariable" . }}, valueFrom: {secretKeyRef: {name: bookend-{{ . }}, key: password}}}
            {{- end }}
          ports:
            - {name: client, containerPort: 4222}
            - {name: routes, containerPort: 6222}
            - {name: monitor, containerPort: 8222}
          # Until its streams have caught up, so that a rolling restart never takes a second node too early.
          startupProbe:
            httpGet: {path: /healthz, port: monitor}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 450
          readinessProbe:
            httpGet: {path: "/healthz?js-server-only=true", port: monitor}
            periodSeconds: 5
            timeoutSeconds: 5
          # After a full disk NATS stores nothing until it restarts, and only this form of the check shows that.
          livenessProbe:
            httpGet: {path: /healthz, port: monitor}
            timeoutSeconds: 5
            failureThreshold: 12
          resources: {{ include "bookend.resources" .Values.nats.resources }}
          volumeMounts:
            - {name: config, mountPath: /config, readOnly: true}
            - {name: data, mountPath: /data}
            {{- if include "bookend.natsCertificate" . }}
            - {name: tls, mountPath: /tls, readOnly: true}
            {{- end }}
      volumes:
        - {name: config, configMap: {name: bookend-nats}}
        {{- with include "bookend.natsCertificate" . }}
        # With the keys named, the pod waits until the Secret has them.
        - name: tls
          secret:
            secretName: {{ quote . }}
            items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.key}, {key: ca.crt, path: ca.crt}]
        {{- end }}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: {{ quote .Values.nats.storage }}}}
        {{- with .Values.nats.storageClassName }}
        storageClassName: {{ quote . }}
        {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: bookend-nats
  namespace: {{ .Release.Namespace }}
spec:
  selector: {{- include "bookend.labels" "nats" | nindent 4 }}
  ports:
    - {name: client, port: 4222}
    - {name: monitor, port: 8222}
---
apiVersion: v1
kind: Service
metadata:
  name: bookend-nats-routes
  namespace: {{ .Release.Namespace }}
spec:
  clusterIP: None
  # No node is ready before they have found each other.
  publishNotReadyAddresses: true
  selector: {{- include "bookend.labels" "nats" | nindent 4 }}
  ports:
    - {name: routes, port: 6222}
    # KEDA asks the node that leads the consumer.
    - {name: monitor, port: 8222}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: bookend-nats
  namespace: {{ .Release.Namespace }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "bookend.labels" "nats" | nindent 6 }}
{{- end }}
