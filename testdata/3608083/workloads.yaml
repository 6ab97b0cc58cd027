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
    creationTimestamp: "2027-01-01T11:07:21Z"
    generation: 3
    name: api
    namespace: shop
    resourceVersion: "715"
    uid: 9f31a006-8b8e-4154-8cf7-7a910389f2d5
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
    - lastTransitionTime: "2027-01-01T11:07:26Z"
      lastUpdateTime: "2027-01-01T11:07:26Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-01T11:07:21Z"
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
      bookend.dev/reason: 'pre task broken failed: exit code 3; see `bookend logs
        deployment/failed -n shop`, and to run it again, `bookend retry`'
      bookend.dev/status: Failed
      bookend.dev/strategy: '{"type":"Recreate","revisionHistoryLimit":10}'
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2027-01-01T11:07:26Z"
    generation: 4
    name: failed
    namespace: shop
    resourceVersion: "834"
    uid: 1c0b52ad-9b23-4255-b843-3b2425c70abc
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
    - lastTransitionTime: "2027-01-01T11:07:28Z"
      lastUpdateTime: "2027-01-01T11:07:28Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: null
      lastUpdateTime: null
      message: 'Bookend: pre task broken failed: exit code 3; see `bookend logs deployment/failed
        -n shop`, and to run it again, `bookend retry`'
      reason: ProgressDeadlineExceeded
      status: "False"
      type: Progressing
    - lastTransitionTime: null
      lastUpdateTime: null
      message: 'Bookend: pre task broken failed: exit code 3; see `bookend logs deployment/failed
        -n shop`, and to run it again, `bookend retry`'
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
    unavailableReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      bookend.dev/deployers: admin
      bookend.dev/status: Succeeded
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2027-01-01T11:07:31Z"
    generation: 2
    name: returning
    namespace: shop
    resourceVersion: "889"
    uid: cc1e3376-aed7-48cf-a23b-06e0bc6c955f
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
    - lastTransitionTime: "2027-01-01T11:07:32Z"
      lastUpdateTime: "2027-01-01T11:07:32Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-01T11:07:31Z"
      lastUpdateTime: "2027-01-01T11:07:40Z"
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
      bookend.dev/post: check
      bookend.dev/rollback: "true"
      bookend.dev/rolled-back: 'release #2 (lab.local/busybox:2) was rolled back:
        post task check failed: exit code 1'
      bookend.dev/status: Succeeded
      deployment.kubernetes.io/revision: "3"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{"bookend.dev/post":"check","bookend.dev/rollback":"true"},"labels":{},"name":"reverted","namespace":"shop"},"spec":{"replicas":1,"selector":{"matchLabels":{"app":"reverted"}},"template":{"metadata":{"annotations":{},"labels":{"app":"reverted"}},"spec":{"containers":[{"command":["sleep","inf"],"image":"lab.local/busybox:2","name":"app"}],"terminationGracePeriodSeconds":1}}}}
    creationTimestamp: "2027-01-01T11:07:41Z"
    generation: 5
    name: reverted
    namespace: shop
    resourceVersion: "987"
    uid: 9b25a893-41a1-415b-bb8d-12d435a1c944
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: reverted
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: reverted
      spec:
        containers:
        - command:
          - sleep
          - inf
          image: lab.local/busybox:1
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
    - lastTransitionTime: "2027-01-01T11:07:42Z"
      lastUpdateTime: "2027-01-01T11:07:42Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-01T11:07:41Z"
      lastUpdateTime: "2027-01-01T11:07:44Z"
      message: ReplicaSet "reverted-9687dbf45" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 5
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
    creationTimestamp: "2027-01-01T11:07:32Z"
    generation: 6
    name: settled
    namespace: shop
    resourceVersion: "1004"
    uid: 1fdbc551-2c2b-4cf7-bfd7-48834e6cf2c1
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
    - lastTransitionTime: "2027-01-01T11:07:32Z"
      lastUpdateTime: "2027-01-01T11:07:35Z"
      message: ReplicaSet "settled-568d6b9f95" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    - lastTransitionTime: "2027-01-01T11:07:45Z"
      lastUpdateTime: "2027-01-01T11:07:45Z"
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
    creationTimestamp: "2027-01-01T11:07:29Z"
    generation: 2
    name: verifying
    namespace: shop
    resourceVersion: "847"
    uid: 600cca3c-ac38-4b59-b877-2d88f3320ecc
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
    - lastTransitionTime: "2027-01-01T11:07:29Z"
      lastUpdateTime: "2027-01-01T11:07:29Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-01T11:07:29Z"
      lastUpdateTime: "2027-01-01T11:07:40Z"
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
      bookend.dev/passed: db-69d5fc6c55
      bookend.dev/status: Held
      bookend.dev/strategy: '{"type":"RollingUpdate","partition":0,"revisionHistoryLimit":10}'
      bookend.dev/version: v2
    creationTimestamp: "2027-01-01T11:07:21Z"
    generation: 3
    name: db
    namespace: shop
    resourceVersion: "694"
    uid: e6541056-f08c-4173-ae4b-4c386cabff29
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
      bookend.dev/passed: running-7b85b54b99
      bookend.dev/pre: migrate
      bookend.dev/status: Held
      bookend.dev/strategy: '{"type":"RollingUpdate","partition":0,"revisionHistoryLimit":10}'
    creationTimestamp: "2027-01-01T11:07:28Z"
    generation: 3
    name: running
    namespace: shop
    resourceVersion: "728"
    uid: ab5311ca-ffaa-49c6-8096-cf0a444d87d6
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
      bookend.dev/passed: 798f869956
      bookend.dev/pre: sign-off
      bookend.dev/status: Held
      bookend.dev/strategy: '{"type":"RollingUpdate","maxUnavailable":1,"maxSurge":0,"revisionHistoryLimit":10}'
      deprecated.daemonset.template.generation: "2"
    creationTimestamp: "2027-01-01T11:07:29Z"
    generation: 3
    name: awaiting
    namespace: shop
    resourceVersion: "751"
    uid: 9f68f21a-3f89-45f0-9777-85b560f3e11c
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
    creationTimestamp: "2027-01-01T11:07:30Z"
    generation: 2
    name: canary
    namespace: shop
    resourceVersion: "869"
    uid: f998bcd6-d211-4552-8699-2088a35c88cb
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
    - lastTransitionTime: "2027-01-01T11:07:31Z"
      lastUpdateTime: "2027-01-01T11:07:31Z"
      message: Rollout has minimum availability
      reason: AvailableReason
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-01T11:07:38Z"
      lastUpdateTime: "2027-01-01T11:07:38Z"
      message: Rollout is not healthy
      reason: RolloutHealthy
      status: "False"
      type: Healthy
    - lastTransitionTime: "2027-01-01T11:07:38Z"
      lastUpdateTime: "2027-01-01T11:07:38Z"
      message: RolloutCompleted
      reason: RolloutCompleted
      status: "False"
      type: Completed
    - lastTransitionTime: "2027-01-01T11:07:40Z"
      lastUpdateTime: "2027-01-01T11:07:40Z"
      message: Rollout is paused
      reason: RolloutPaused
      status: Unknown
      type: Progressing
    - lastTransitionTime: "2027-01-01T11:07:40Z"
      lastUpdateTime: "2027-01-01T11:07:40Z"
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
      startTime: "2027-01-01T11:07:40Z"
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
    creationTimestamp: "2027-01-01T11:07:21Z"
    generation: 5
    name: web
    namespace: shop
    resourceVersion: "748"
    uid: 47ba66e0-d393-4d95-b858-b9563a6e986e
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
    - lastTransitionTime: "2027-01-01T11:07:26Z"
      lastUpdateTime: "2027-01-01T11:07:26Z"
      message: Rollout has minimum availability
      reason: AvailableReason
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-01T11:07:36Z"
      lastUpdateTime: "2027-01-01T11:07:36Z"
      message: Rollout is not healthy
      reason: RolloutHealthy
      status: "False"
      type: Healthy
    - lastTransitionTime: "2027-01-01T11:07:36Z"
      lastUpdateTime: "2027-01-01T11:07:36Z"
      message: RolloutCompleted
      reason: RolloutCompleted
      status: "False"
      type: Completed
    - lastTransitionTime: "2027-01-01T11:07:37Z"
      lastUpdateTime: "2200-01-01T00:00:00Z"
      message: Rollout is paused
      reason: RolloutPaused
      status: Unknown
      type: Progressing
    - lastTransitionTime: "2027-01-01T11:07:37Z"
      lastUpdateTime: "2027-01-01T11:07:37Z"
      message: Rollout is paused
      reason: RolloutPaused
      status: "True"
      type: Paused
    - lastTransitionTime: "2027-01-01T11:07:21Z"
      lastUpdateTime: "2027-01-01T11:07:21Z"
      message: 'Bookend: the release is held; see `bookend status rollout/web -n shop`.
        Argo Rollouts says: Paused'
      reason: Paused
      status: "True"
      type: bookend.dev/Phase
    controllerPause: true
    currentPodHash: 5b5fd78b58
    currentStepHash: d7dc69f44
    currentStepIndex: 0
    message: 'Bookend: the release is held; see `bookend status rollout/web -n shop`.
      Argo Rollouts says: Paused'
    observedGeneration: "5"
    pauseConditions:
    - reason: CanaryPauseStep
      startTime: "2027-01-01T11:07:36Z"
    phase: Progressing
    readyReplicas: 1
    replicas: 1
    selector: app=web
    stableRS: 74fc97d6d7
kind: List
metadata:
  resourceVersion: ""
