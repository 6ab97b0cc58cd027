{{- range $name, $pool := include "bookend.pools" . | fromYaml }}
{{- $login := dict "root" $ "user" (print "runner-" $name) "credentials" $pool.credentialsSecret "statusPort" 8080 }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: bookend-runner-{{ $name }}
  namespace: {{ $.Release.Namespace }}
  labels: {{- include "bookend.labels" "runner" | nindent 4 }}
spec:
  {{- if not $pool.keda.enabled }}
  replicas: {{ $pool.replicas }}
  {{- end }}
  selector:
    matchLabels:
      {{- include "bookend.labels" "runner" | nindent 6 }}
      app.kubernetes.io/instance: {{ quote $name }}
  template:
    metadata:
      labels:
        {{- include "bookend.labels" "runner" | nindent 8 }}
        app.kubernetes.io/instance: {{ quote $name }}
    spec:
      serviceAccountName: bookend-runner-{{ $name }}
      automountServiceAccountToken: {{ or $pool.jobs (not (empty $pool.httpAllow)) }}
      terminationGracePeriodSeconds: {{ add $pool.drainSeconds 15 }}
      {{- include "bookend.pod" $ | nindent 6 }}
      {{- include "bookend.spread" "runner" | nindent 6 }}
      containers:
        - name: runner
          image: {{ $pool.image | default (include "bookend.image" $) | quote }}
          {{- include "bookend.container" $ | nindent 10 }}
          command: [bookend-runner]
          args:
            - --pools={{ $name }}
            - --concurrency={{ int $pool.concurrency }}
            - --jobs={{ $pool.jobs }}
            - --drain-timeout={{ int $pool.drainSeconds }}s
            {{- with $pool.httpAllow }}
            - {{ print "--http-allow=" (join "," .) | quote }}
            {{- end }}
            {{- with $pool.namespaces }}
            - {{ print "--namespaces=" (join "," .) | quote }}
            {{- end }}
            {{- if $pool.execVolume }}
            - --exec-dir=/tasks
            {{- end }}
            {{- range $pool.args }}
            - {{ quote . }}
            {{- end }}
          env: {{- include "bookend.env" $login | nindent 12 }}
          ports:
            - {name: status, containerPort: 8080}
          {{- include "bookend.probes" $ | nindent 10 }}
          resources: {{ include "bookend.resources" $pool.resources }}
          volumeMounts:
            - {name: nats, mountPath: /nats, readOnly: true}
            {{- if $pool.execVolume }}
            - {name: tasks, mountPath: /tasks, readOnly: true}
            - {name: tmp, mountPath: /tmp}
            {{- end }}
      volumes:
        {{- include "bookend.natsVolume" $login | nindent 8 }}
        {{- with $pool.execVolume }}
        - {{ merge (dict "name" "tasks") . | toJson }}
        - {name: tmp, emptyDir: {}}
        {{- end }}
{{- if $pool.keda.enabled }}
{{- if $.Values.externalNATS.url }}
{{- fail (printf "runners.%s.keda needs the bundled NATS: with your own, write the ScaledObject for its monitoring endpoint" $name) }}
{{- end }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: bookend-runner-{{ $name }}
  namespace: {{ $.Release.Namespace }}
spec:
  scaleTargetRef: {name: bookend-runner-{{ $name }}}
  # A runner makes the consumer that KEDA reads.
  minReplicaCount: {{ max 1 $pool.replicas }}
  maxReplicaCount: {{ $pool.keda.maxReplicas }}
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: bookend-nats-routes.{{ $.Release.Namespace }}.svc:8222
        account: $G
        stream: BOOKEND
        consumer: bookend_{{ $.Values.cluster }}_pool_{{ $name }}
        {{- /* Most of a namespace's backlog is not in the stream yet, so runners that are full have to be enough to add more. */}}
        lagThreshold: {{ div (mul $pool.concurrency 3) 4 | max 1 | quote }}
{{- end }}
{{- end }}
