apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      bookend.dev/app: shop
      bookend.dev/deployers: admin
      bookend.dev/hold: 5ab1a1e0d8cf9d465edface4e9dc984b
      bookend.dev/status: Held
      bookend.dev/strategy: '{"type":"RollingUpdate","maxUnavailable":"25%","maxSurge":"25%","revisionHistoryLimit":10}'
      bookend.dev/version: v2
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-31T10:13:44Z"
    generation: 3
    name: api
    namespace: shop
    resourceVersion: "691"
    uid: 3fcbd442-e2eb-435c-b32e-92a7e5c5ec95
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 1000000000
    selector:
      matchLabels:
        app: api
    strategy:
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: api
      spec:
        containers:
        - command:
          - sleep
          - inf
          image: lab.local/busybox:2
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: "2026-12-31T10:13:46Z"
      lastUpdateTime: "2026-12-31T10:13:46Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-31T10:13:44Z"
      lastUpdateTime: "2200-01-01T00:00:00Z"
      message: Created new replica set "api-68dbbcd787"
      reason: NewReplicaSetCreated
      status: "True"
      type: Progressing
    - lastTransitionTime: null
      lastUpdateTime: null
      message: 'Bookend: the release is held; see `bookend status deployment/api -n
        shop`'
      reason: ReleaseHeld
      status: "True"
      type: Reconciling
    - lastTransitionTime: null
      lastUpdateTime: null
      message: "3"
      reason: ReleaseHeld
      status: "True"
      type: bookend.dev/ObservedGeneration
    readyReplicas: 1
    replicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      bookend.dev/deployers: admin
      bookend.dev/hold: d23d7c9693ad05605578f4903c8be271
      bookend.dev/pre: broken
      bookend.dev/reason: 'pre task broken failed: exit code 3'
      bookend.dev/status: Failed
      bookend.dev/strategy: '{"type":"Recreate","revisionHistoryLimit":10}'
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-31T10:13:46Z"
    generation: 4
    name: failed
    namespace: shop
    resourceVersion: "796"
    uid: 2112d088-5fd5-48ef-a299-16e77b1180a0
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 1000000000
    selector:
      matchLabels:
        app: failed
    strategy:
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
      type: RollingUpdate
    template:
      metadata:
        annotations:
          a: first
          z: last
        labels:
          app: failed
      spec:
        containers:
        - command:
          - sleep
          - inf
          env:
          - name: A
            value: <b>
          image: lab.local/busybox:2
          imagePullPolicy: IfNotPresent
          name: app
          ports:
          - containerPort: 80
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 80
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            requests:
              cpu: 10m
              memory: 64Mi
          securityContext:
            runAsUser: 0
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
        volumes:
        - emptyDir: {}
          name: scratch
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: "2026-12-31T10:13:47Z"
      lastUpdateTime: "2026-12-31T10:13:47Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: null
      lastUpdateTime: null
      message: 'Bookend: pre task broken failed: exit code 3; see `bookend logs deployment/failed
        -n shop`'
      reason: ProgressDeadlineExceeded
      status: "False"
      type: Progressing
    - lastTransitionTime: null
      lastUpdateTime: null
      message: 'Bookend: pre task broken failed: exit code 3; see `bookend logs deployment/failed
        -n shop`'
      reason: ReleaseFailed
      status: "True"
      type: Stalled
    - lastTransitionTime: null
      lastUpdateTime: null
      message: "4"
      reason: ReleaseFailed
      status: "True"
      type: bookend.dev/ObservedGeneration
    observedGeneration: 4
    readyReplicas: 2
    replicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      bookend.dev/deployers: admin
      bookend.dev/status: Deploying
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-31T10:13:47Z"
    generation: 2
    name: returning
    namespace: shop
    resourceVersion: "806"
    uid: 5a85ad24-2eb7-4aed-84ea-834ae260b375
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: returning
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        annotations:
          a: first
          z: last
        labels:
          app: returning
      spec:
        containers:
        - command:
          - sleep
          - inf
          env:
          - name: A
            value: <b>
          image: lab.local/busybox:2
          imagePullPolicy: IfNotPresent
          name: app
          ports:
          - containerPort: 80
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 80
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            requests:
              cpu: 10m
              memory: 64Mi
          securityContext:
            runAsUser: 0
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
        volumes:
        - emptyDir: {}
          name: scratch
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: "2026-12-31T10:13:47Z"
      lastUpdateTime: "2026-12-31T10:13:47Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-31T10:13:47Z"
      lastUpdateTime: "2026-12-31T10:13:49Z"
      message: ReplicaSet "returning-7596cf7b75" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 2
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      bookend.dev/deployers: admin
      bookend.dev/pre: once
      bookend.dev/status: Succeeded
      deployment.kubernetes.io/revision: "3"
    creationTimestamp: "2026-12-31T10:13:47Z"
    generation: 6
    name: settled
    namespace: shop
    resourceVersion: "833"
    uid: 3b0826c7-057d-4382-9770-1e054802d24c
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: settled
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        annotations:
          a: first
          z: last
        labels:
          app: settled
      spec:
        containers:
        - command:
          - sleep
          - inf
          env:
          - name: A
            value: <b>
          image: lab.local/busybox:3
          imagePullPolicy: IfNotPresent
          name: app
          ports:
          - containerPort: 80
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 80
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            requests:
              cpu: 10m
              memory: 64Mi
          securityContext:
            runAsUser: 0
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
        volumes:
        - emptyDir: {}
          name: scratch
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: "2026-12-31T10:13:47Z"
      lastUpdateTime: "2026-12-31T10:13:48Z"
      message: ReplicaSet "settled-568d6b9f95" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    - lastTransitionTime: "2026-12-31T10:13:50Z"
      lastUpdateTime: "2026-12-31T10:13:50Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    observedGeneration: 6
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      bookend.dev/deployers: admin
      bookend.dev/post: smoke
      bookend.dev/status: Deploying
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-31T10:13:47Z"
    generation: 2
    name: verifying
    namespace: shop
    resourceVersion: "784"
    uid: e5917cd2-e39d-477b-a7db-074226ad8dbb
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: verifying
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: verifying
      spec:
        containers:
        - command:
          - sleep
          - inf
          image: lab.local/busybox:2
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: "2026-12-31T10:13:47Z"
      lastUpdateTime: "2026-12-31T10:13:47Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-31T10:13:47Z"
      lastUpdateTime: "2026-12-31T10:13:49Z"
      message: ReplicaSet "verifying-5567994bd8" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 2
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      bookend.dev/app: shop
      bookend.dev/deployers: admin
      bookend.dev/hold: 690a814759eb9d64a2acbc21e092b74c
      bookend.dev/status: Held
      bookend.dev/strategy: '{"type":"RollingUpdate","partition":0,"revisionHistoryLimit":10}'
      bookend.dev/version: v2
    creationTimestamp: "2026-12-31T10:13:44Z"
    generation: 3
    name: db
    namespace: shop
    resourceVersion: "646"
    uid: dd31230c-59fb-4a18-9027-c37cbfb4ddf9
  spec:
    persistentVolumeClaimRetentionPolicy:
      whenDeleted: Retain
      whenScaled: Retain
    podManagementPolicy: OrderedReady
    replicas: 1
    revisionHistoryLimit: 1000000000
    selector:
      matchLabels:
        app: db
    serviceName: ""
    template:
      metadata:
        labels:
          app: db
      spec:
        containers:
        - command:
          - sleep
          - inf
          image: lab.local/busybox:2
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
    updateStrategy:
      rollingUpdate:
        partition: 1000000000
      type: RollingUpdate
  status:
    availableReplicas: 1
    collisionCount: 0
    conditions:
    - lastTransitionTime: null
      message: 'Bookend: the release is held; see `bookend status statefulset/db -n
        shop`'
      reason: ReleaseHeld
      status: "True"
      type: Reconciling
    - lastTransitionTime: null
      message: "3"
      reason: ReleaseHeld
      status: "True"
      type: bookend.dev/ObservedGeneration
    currentReplicas: 1
    currentRevision: db-69d5fc6c55
    readyReplicas: 1
    replicas: 1
    updateRevision: db-864bb68564
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      bookend.dev/deployers: admin
      bookend.dev/hold: 901075371498b7cefa6f9608669d2515
      bookend.dev/pre: migrate
      bookend.dev/status: Held
      bookend.dev/strategy: '{"type":"RollingUpdate","partition":0,"revisionHistoryLimit":10}'
    creationTimestamp: "2026-12-31T10:13:47Z"
    generation: 3
    name: running
    namespace: shop
    resourceVersion: "676"
    uid: 507f662e-6742-43e0-999b-f09c56a80261
  spec:
    persistentVolumeClaimRetentionPolicy:
      whenDeleted: Retain
      whenScaled: Retain
    podManagementPolicy: OrderedReady
    replicas: 1
    revisionHistoryLimit: 1000000000
    selector:
      matchLabels:
        app: running
    serviceName: ""
    template:
      metadata:
        annotations:
          a: first
          z: last
        labels:
          app: running
      spec:
        containers:
        - command:
          - sleep
          - inf
          env:
          - name: A
            value: <b>
          image: lab.local/busybox:2
          imagePullPolicy: IfNotPresent
          name: app
          ports:
          - containerPort: 80
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 80
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            requests:
              cpu: 10m
              memory: 64Mi
          securityContext:
            runAsUser: 0
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
        volumes:
        - emptyDir: {}
          name: scratch
    updateStrategy:
      rollingUpdate:
        partition: 1000000000
      type: RollingUpdate
  status:
    availableReplicas: 1
    collisionCount: 0
    conditions:
    - lastTransitionTime: null
      message: 'Bookend: the release is held; see `bookend status statefulset/running
        -n shop`'
      reason: ReleaseHeld
      status: "True"
      type: Reconciling
    - lastTransitionTime: null
      message: "3"
      reason: ReleaseHeld
      status: "True"
      type: bookend.dev/ObservedGeneration
    currentReplicas: 1
    currentRevision: running-7b85b54b99
    readyReplicas: 1
    replicas: 1
    updateRevision: running-6868ffbcfd
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      bookend.dev/deployers: admin
      bookend.dev/hold: a9926b9646cd549f8fce780696cefecd
      bookend.dev/pre: sign-off
      bookend.dev/status: Held
      bookend.dev/strategy: '{"type":"RollingUpdate","maxUnavailable":1,"maxSurge":0,"revisionHistoryLimit":10}'
      deprecated.daemonset.template.generation: "2"
    creationTimestamp: "2026-12-31T10:13:47Z"
    generation: 3
    name: awaiting
    namespace: shop
    resourceVersion: "699"
    uid: 5bde423b-e5b9-4db8-a14f-fa743cbbb8d0
  spec:
    revisionHistoryLimit: 1000000000
    selector:
      matchLabels:
        app: awaiting
    template:
      metadata:
        annotations:
          a: first
          z: last
        labels:
          app: awaiting
      spec:
        containers:
        - command:
          - sleep
          - inf
          env:
          - name: A
            value: <b>
          image: lab.local/busybox:2
          imagePullPolicy: IfNotPresent
          name: app
          ports:
          - containerPort: 80
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 80
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            requests:
              cpu: 10m
              memory: 64Mi
          securityContext:
            runAsUser: 0
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 1
        volumes:
        - emptyDir: {}
          name: scratch
    updateStrategy:
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
      type: RollingUpdate
  status:
    conditions:
    - lastTransitionTime: null
      message: 'Bookend: the release is held; see `bookend status daemonset/awaiting
        -n shop`'
      reason: ReleaseHeld
      status: "True"
      type: Reconciling
    - lastTransitionTime: null
      message: "3"
      reason: ReleaseHeld
      status: "True"
      type: bookend.dev/ObservedGeneration
    currentNumberScheduled: 1
    desiredNumberScheduled: 1
    numberAvailable: 1
    numberMisscheduled: 0
    numberReady: 1
- apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  metadata:
    annotations:
      bookend.dev/deployers: admin
      bookend.dev/pause.1: judge
      bookend.dev/status: Deploying
      rollout.argoproj.io/revision: "2"
    creationTimestamp: "2026-12-31T10:13:47Z"
    generation: 2
    name: canary
    namespace: shop
    resourceVersion: "818"
    uid: 2e169d53-a021-4b7f-92f4-423751b7345b
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: canary
    strategy:
      canary:
        steps:
        - setWeight: 50
        - pause: {}
    template:
      metadata:
        annotations:
          a: first
          z: last
        labels:
          app: canary
      spec:
        containers:
        - command:
          - sleep
          - inf
          env:
          - name: A
            value: <b>
          image: lab.local/busybox:2
          name: app
          ports:
          - containerPort: 80
            protocol: TCP
          readinessProbe:
            httpGet:
              port: 80
          resources:
            requests:
              cpu: 10m
              memory: 64Mi
          securityContext:
            runAsUser: 0
        terminationGracePeriodSeconds: 1
        volumes:
        - emptyDir: {}
          name: scratch
  status:
    HPAReplicas: 2
    availableReplicas: 2
    blueGreen: {}
    canary: {}
    conditions:
    - lastTransitionTime: "2026-12-31T10:13:47Z"
      lastUpdateTime: "2026-12-31T10:13:47Z"
      message: Rollout has minimum availability
      reason: AvailableReason
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-31T10:13:49Z"
      lastUpdateTime: "2026-12-31T10:13:49Z"
      message: Rollout is not healthy
      reason: RolloutHealthy
      status: "False"
      type: Healthy
    - lastTransitionTime: "2026-12-31T10:13:49Z"
      lastUpdateTime: "2026-12-31T10:13:49Z"
      message: RolloutCompleted
      reason: RolloutCompleted
      status: "False"
      type: Completed
    - lastTransitionTime: "2026-12-31T10:13:49Z"
      lastUpdateTime: "2026-12-31T10:13:49Z"
      message: Rollout is paused
      reason: RolloutPaused
      status: Unknown
      type: Progressing
    - lastTransitionTime: "2026-12-31T10:13:49Z"
      lastUpdateTime: "2026-12-31T10:13:49Z"
      message: Rollout is paused
      reason: RolloutPaused
      status: "True"
      type: Paused
    controllerPause: true
    currentPodHash: c8f6f6f75
    currentStepHash: 757f5f97b
    currentStepIndex: 1
    message: CanaryPauseStep
    observedGeneration: "2"
    pauseConditions:
    - reason: CanaryPauseStep
      startTime: "2026-12-31T10:13:49Z"
    phase: Paused
    readyReplicas: 2
    replicas: 2
    selector: app=canary
    stableRS: 5595c697c8
    updatedReplicas: 1
- apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  metadata:
    annotations:
      bookend.dev/app: shop
      bookend.dev/deployers: admin
      bookend.dev/hold: f2c3568c6ae5fcfc352a28ee2c4ded6b
      bookend.dev/status: Held
      bookend.dev/strategy: '{}'
      bookend.dev/version: v2
      rollout.argoproj.io/revision: "2"
    creationTimestamp: "2026-12-31T10:13:44Z"
    generation: 5
    name: web
    namespace: shop
    resourceVersion: "695"
    uid: 94da35b5-03e0-458b-a233-45c62f38cb74
  spec:
    replicas: 1
    revisionHistoryLimit: 1000000000
    selector:
      matchLabels:
        app: web
    strategy:
      canary:
        maxSurge: 1
        maxUnavailable: 0
        steps:
        - pause:
            duration: 1000000000
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - command:
          - sleep
          - inf
          image: lab.local/busybox:2
          name: app
          resources: {}
        terminationGracePeriodSeconds: 1
  status:
    HPAReplicas: 1
    availableReplicas: 1
    blueGreen: {}
    canary: {}
    conditions:
    - lastTransitionTime: "2026-12-31T10:13:46Z"
      lastUpdateTime: "2026-12-31T10:13:46Z"
      message: Rollout has minimum availability
      reason: AvailableReason
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-31T10:13:48Z"
      lastUpdateTime: "2026-12-31T10:13:48Z"
      message: Rollout is not healthy
      reason: RolloutHealthy
      status: "False"
      type: Healthy
    - lastTransitionTime: "2026-12-31T10:13:48Z"
      lastUpdateTime: "2026-12-31T10:13:48Z"
      message: RolloutCompleted
      reason: RolloutCompleted
      status: "False"
      type: Completed
    - lastTransitionTime: "2026-12-31T10:13:48Z"
      lastUpdateTime: "2200-01-01T00:00:00Z"
      message: Rollout is paused
      reason: RolloutPaused
      status: Unknown
      type: Progressing
    - lastTransitionTime: "2026-12-31T10:13:48Z"
      lastUpdateTime: "2026-12-31T10:13:48Z"
      message: Rollout is paused
      reason: RolloutPaused
      status: "True"
      type: Paused
    controllerPause: true
    currentPodHash: 5b5fd78b58
    currentStepHash: d7dc69f44
    currentStepIndex: 0
    message: 'Bookend: the release is held; see `bookend status rollout/web -n shop`.
      Argo Rollouts says: Paused'
    observedGeneration: "5"
    pauseConditions:
    - reason: CanaryPauseStep
      startTime: "2026-12-31T10:13:48Z"
    phase: Progressing
    readyReplicas: 1
    replicas: 1
    selector: app=web
    stableRS: 74fc97d6d7
kind: List
metadata:
  resourceVersion: ""
