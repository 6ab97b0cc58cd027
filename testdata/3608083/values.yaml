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
# For all of Bookend's pods. While the watchers are evicted, no new template is accepted.
priorityClassName: ""
# Leave user and group ids to the cluster. This is on by itself where Helm or Argo CD sees OpenShift.
openShift: false

watcher:
  replicas: 2
  # For tasks that have no other: blocking, advisory or non-blocking.
  mode: blocking
  # How long the stream keeps an event. 0s is for ever.
  retention: 2160h
  # While no watcher answers, accept new templates instead of refusing them.
  lenientWorkloads: false
  # How often to scan for unused objects, like 1h. Empty is never.
  unusedInterval: ""
  # Resources that `wait` tasks may read, beside workloads, Jobs and Pods, like clusters.postgresql.cnpg.io.
  waitsFor: []
  # For an API server that cannot reach pods on an overlay network. It takes a node for each replica, and a namespace
  # at the privileged Pod Security level.
  hostNetwork: false
  # A private GKE cluster reaches only 443 and 10250 by default.
  webhookPort: 9443
  # Probes and metrics.
  statusPort: 8080
  # More flags, such as --queue-timeout=30m or --done-after=post.
  args: []
  # All three requests, and nats.storage, hold 90 days at 1,000 releases a day. See docs/performance.md.
  # In each of the three, a request above its limit is lowered to that limit.
  resources:
    requests: {cpu: 50m, memory: 512Mi}

# One Deployment for each pool, by name. A pool takes from runnerDefaults what it does not set.
runners:
  default: {}
runnerDefaults:
  replicas: 2
  # exec, http and metric attempts at once on each runner.
  concurrency: 16
  # The only namespaces that the pool serves and has rights in. They must exist. Empty is every namespace.
  namespaces: []
  # Run job tasks. This lets the pool create Jobs in its namespaces.
  jobs: true
  # Hosts for http tasks, metric tasks and subscriptions. Any entry lets the pool read Secrets by name in its namespaces.
  httpAllow: []
  # The names of the only Secrets that it may read. Empty is any.
  secrets: []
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
    requests: {cpu: 20m, memory: 128Mi}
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
  # How much NATS may store. Empty is 90% of storage. Set it after you have enlarged the volume.
  storageLimit: ""
  storageClassName: ""
  # With false, you make the Secrets of the NATS users, each with the keys user and password.
  createSecrets: true
  # Users that read some namespaces alone, like {shop-team: {namespaces: [shop]}}. Each gets the Secret
  # bookend-subscriber-NAME.
  subscribers: {}
  tls:
    # For clients and routes. The CA is in the Secret bookend-nats-tls, as ca.crt.
    enabled: false
    # Also take clients that use no TLS, until all of them have the CA.
    allowPlain: false
    # A Secret of your own with tls.crt, tls.key and ca.crt. With none, Bookend makes a certificate for ten years.
    secret: ""
  resources:
    requests: {cpu: 50m, memory: 1Gi}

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
  # For `helm template`, which cannot see whether Keptn's CRDs are there: with true it renders Bookend's stand-ins.
  crdsAbsent: false

# Have cert-manager issue the webhooks' certificate. Otherwise the watcher makes and renews it.
certManager:
  enabled: false

# NetworkPolicies for Bookend's own pods. The webhooks stay open, because the API server has no fixed address.
networkPolicy:
  enabled: false
  # Peers that may connect to NATS, beside Bookend. With watcher.hostNetwork, add an ipBlock for the nodes.
  subscribers: []
  # Peers that may read the metrics and NATS's monitoring port, such as Prometheus and KEDA.
  monitoring: []
  # Rules for where the watchers and runners may connect, beside DNS and the bundled NATS. They need the API server,
  # any other NATS, and the hosts of httpAllow.
  egress:
    - ports: [{port: 443}, {port: 6443}]

serviceMonitor:
  enabled: false
  labels: {}
