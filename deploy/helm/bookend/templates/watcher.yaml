{{- $webhookPort := .Values.watcher.webhookPort | default 9443 | int }}
{{- $statusPort := .Values.watcher.statusPort | default 8080 | int }}
{{- $login := dict "root" . "user" "watcher" "credentials" .Values.externalNATS.credentialsSecret "statusPort" $statusPort }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: bookend-watcher
  namespace: {{ .Release.Namespace }}
  labels: {{- include "bookend.labels" "watcher" | nindent 4 }}
spec:
  replicas: {{ .Values.watcher.replicas }}
  strategy:
    {{- if .Values.watcher.hostNetwork }}
    # There may be no node whose ports are free.
    rollingUpdate: {maxUnavailable: 1, maxSurge: 0}
    {{- else }}
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
    {{- end }}
  selector:
    matchLabels: {{- include "bookend.labels" "watcher" | nindent 6 }}
  template:
    metadata:
      labels: {{- include "bookend.labels" "watcher" | nindent 8 }}
    spec:
      serviceAccountName: bookend-watcher
      {{- if .Values.watcher.hostNetwork }}
      hostNetwork: true
      dnsPolicy: ClusterFirstWithHostNet
      {{- end }}
      {{- include "bookend.pod" . | nindent 6 }}
      {{- include "bookend.spread" "watcher" | nindent 6 }}
      containers:
        - name: watcher
          image: {{ include "bookend.image" . | quote }}
          {{- include "bookend.container" . | nindent 10 }}
          command: [bookend-watcher]
          args:
            - --namespace={{ .Release.Namespace }}
            - --install=false
            - --register-webhooks=false
            - --webhook-service=bookend-watcher
            - --webhook-listen=:{{ $webhookPort }}
            - --mode={{ .Values.watcher.mode }}
            - --retention={{ .Values.watcher.retention }}
            - --lenient-workloads={{ .Values.watcher.lenientWorkloads }}
            - --stream-replicas={{ .Values.externalNATS.url | empty | ternary .Values.nats.replicas .Values.externalNATS.streamReplicas }}
            {{- if .Values.certManager.enabled }}
            - --tls-dir=/tls
            {{- end }}
            {{- range $name, $subscriber := .Values.nats.subscribers }}
            - --subscribers={{ $name }}={{ join "+" $subscriber.namespaces }}
            {{- end }}
            {{- with .Values.watcher.unusedInterval }}
            - --unused-interval={{ . }}
            {{- end }}
            {{- if .Values.keptn.enabled }}
            - --keptn
            - --keptn-namespace={{ .Values.keptn.namespace }}
            {{- with .Values.keptn.denoImage }}
            - --keptn-deno-image={{ . }}
            {{- end }}
            {{- with .Values.keptn.pythonImage }}
            - --keptn-python-image={{ . }}
            {{- end }}
            {{- end }}
            {{- range .Values.watcher.args }}
            - {{ quote . }}
            {{- end }}
          env: {{- include "bookend.env" $login | nindent 12 }}
          ports:
            - {name: webhooks, containerPort: {{ $webhookPort }}}
            - {name: status, containerPort: {{ $statusPort }}}
          {{- include "bookend.probes" . | nindent 10 }}
          # It answers until the API server has stopped calling it.
          lifecycle: {preStop: {sleep: {seconds: 5}}}
          resources: {{ include "bookend.resources" .Values.watcher.resources }}
          volumeMounts:
            - {name: nats, mountPath: /nats, readOnly: true}
            {{- if .Values.certManager.enabled }}
            - {name: tls, mountPath: /tls, readOnly: true}
            {{- end }}
      volumes:
        {{- include "bookend.natsVolume" $login | nindent 8 }}
        {{- if .Values.certManager.enabled }}
        # The CA comes from its own Secret, because the copy beside a certificate is not renewed with the CA.
        - name: tls
          projected:
            sources:
              - secret: {name: bookend-webhook-certificate, items: [{key: tls.crt, path: ca.crt}]}
              - secret: {name: bookend-webhook-serving, items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.key}]}
        {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: bookend-watcher
  namespace: {{ .Release.Namespace }}
  labels: {{- include "bookend.labels" "watcher" | nindent 4 }}
spec:
  selector: {{- include "bookend.labels" "watcher" | nindent 4 }}
  ports:
    - {name: webhooks, port: 443, targetPort: webhooks}
    - {name: status, port: 8080, targetPort: status}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: bookend-watcher
  namespace: {{ .Release.Namespace }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "bookend.labels" "watcher" | nindent 6 }}
