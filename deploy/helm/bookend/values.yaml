# This cluster's name in subjects. Changing it later strands the releases in flight.
cluster: default

image:
  # Where you pushed what `make image` built.
  repository: bookend
  # Defaults to the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# For the watchers and the runners, such as OTEL_EXPORTER_OTLP_ENDPOINT.
env: []
nodeSelector: {}
tolerations: []

watcher:
  replicas: 2
  # For tasks that have no other: blocking, advisory or non-blocking.
  mode: blocking
  # How long the stream keeps an event. 0s is for ever.
  retention: 2160h
  # While no watcher answers, refuse workloads' pods instead of letting them run.
  strictPods: false
  # While no watcher answers, accept new templates instead of refusing them.
  lenientWorkloads: false
  # How often to scan for unused objects, like 1h. Empty is never.
  unusedInterval: ""
  # Resources that `wait` tasks may read, beside workloads, Jobs and Pods, like clusters.postgresql.cnpg.io.
  waitsFor: []
  # More flags, such as --queue-timeout=30m or --done-after=post.
  args: []
  resources:
    requests: {cpu: 50m, memory: 128Mi}

# One Deployment for each pool, by name. A pool takes from runnerDefaults what it does not set.
runners:
  default: {}
runnerDefaults:
  replicas: 2
  # exec, http and metric attempts at once on each runner.
  concurrency: 16
  # Run job tasks. This lets the pool create Jobs in every namespace.
  jobs: true
  # Hosts for http and metric tasks. Any entry lets the pool read Secrets by name in every namespace.
  httpAllow: []
  # A volume source that holds the programs for exec tasks.
  execVolume: {}
  # Another image that has bookend-runner on its PATH, for exec programs that need a shell or libraries.
  image: ""
  # How long exec, http and metric attempts may go on once a runner is told to stop.
  drainSeconds: 300
  # With externalNATS: a Secret with the key nats.creds.
  credentialsSecret: ""
  args: []
  resources:
    requests: {cpu: 20m, memory: 64Mi}
  # Scale on the backlog with KEDA. It needs the bundled NATS.
  keda:
    enabled: false
    maxReplicas: 10

# The bundled NATS, which is left out when externalNATS.url is set.
nats:
  image: nats:2.15.3
  # 1 or 3. Choose before you install.
  replicas: 1
  storage: 10Gi
  storageClassName: ""
  # With false, you make the Secrets of the NATS users, each with the keys user and password.
  createSecrets: true
  resources:
    requests: {cpu: 50m, memory: 128Mi}

externalNATS:
  url: ""
  streamReplicas: 1
  # The watcher's Secret, with the key nats.creds.
  credentialsSecret: ""
  # A Secret with the key ca.crt.
  caSecret: ""
  # A Secret with the keys tls.crt and tls.key.
  clientCertificateSecret: ""

# Read Keptn's manifests. See docs/keptn.md.
keptn:
  enabled: false
  # Where definitions are looked up after the workload's own namespace.
  namespace: keptn-system
  # By default, Keptn's own.
  denoImage: ""
  pythonImage: ""

# Have cert-manager issue the webhooks' certificate. Otherwise the watcher makes and renews it.
certManager:
  enabled: false

serviceMonitor:
  enabled: false
  labels: {}
