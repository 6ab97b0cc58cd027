apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      bookend.dev/app: shop
      bookend.dev/hold: ff855c8e37a39b8020850f49848cd884
      bookend.dev/status: Held
      bookend.dev/strategy: '{"type":"RollingUpdate","maxUnavailable":"25%","maxSurge":"25%"}'
      bookend.dev/version: v2
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-26T17:36:43Z"
    generation: 2
    name: api
    namespace: shop
    resourceVersion: "589"
    uid: 40f8b06b-eb31-4aec-95a3-5c6abf603df0
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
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
    - lastTransitionTime: "2026-12-26T17:36:44Z"
      lastUpdateTime: "2026-12-26T17:36:44Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-26T17:36:43Z"
      lastUpdateTime: "2026-12-26T17:36:46Z"
      message: ReplicaSet "api-68dbbcd787" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 2
    readyReplicas: 1
    replicas: 2
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      bookend.dev/hold: 5ab9dad6622147b655a0fc39781670b6
      bookend.dev/pre: broken
      bookend.dev/reason: 'pre task broken failed: exit code 3'
      bookend.dev/status: Failed
      bookend.dev/strategy: '{"type":"Recreate"}'
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-26T17:36:44Z"
    generation: 3
    name: failed
    namespace: shop
    resourceVersion: "697"
    uid: 317ee26f-7d81-46d4-9ff3-7922c6509279
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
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
    - lastTransitionTime: "2026-12-26T17:36:44Z"
      lastUpdateTime: "2026-12-26T17:36:44Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-26T17:36:44Z"
      lastUpdateTime: "2026-12-26T17:36:46Z"
      message: ReplicaSet "failed-65846c97cd" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 3
    readyReplicas: 2
    replicas: 3
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      bookend.dev/status: Deploying
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-26T17:36:45Z"
    generation: 2
    name: returning
    namespace: shop
    resourceVersion: "744"
    uid: 8aace8ae-29a3-4471-8b70-030c81e61762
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
    - lastTransitionTime: "2026-12-26T17:36:45Z"
      lastUpdateTime: "2026-12-26T17:36:45Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-26T17:36:45Z"
      lastUpdateTime: "2026-12-26T17:36:47Z"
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
      bookend.dev/pre: once
      bookend.dev/status: Deploying
      deployment.kubernetes.io/revision: "3"
    creationTimestamp: "2026-12-26T17:36:45Z"
    generation: 5
    name: settled
    namespace: shop
    resourceVersion: "769"
    uid: 37f5357c-7d8b-4f24-9457-f6d787fc33f1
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
    - lastTransitionTime: "2026-12-26T17:36:45Z"
      lastUpdateTime: "2026-12-26T17:36:46Z"
      message: ReplicaSet "settled-568d6b9f95" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    - lastTransitionTime: "2026-12-26T17:36:47Z"
      lastUpdateTime: "2026-12-26T17:36:47Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    observedGeneration: 5
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      bookend.dev/post: smoke
      bookend.dev/status: Deploying
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-26T17:36:44Z"
    generation: 2
    name: verifying
    namespace: shop
    resourceVersion: "736"
    uid: d918e5ed-ee7b-4f4a-9a08-79479ed925f6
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
    - lastTransitionTime: "2026-12-26T17:36:45Z"
      lastUpdateTime: "2026-12-26T17:36:45Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-26T17:36:44Z"
      lastUpdateTime: "2026-12-26T17:36:47Z"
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
      bookend.dev/hold: 26871c7f056999a1afd1844ed42fedc2
      bookend.dev/status: Held
      bookend.dev/strategy: '{"type":"RollingUpdate","partition":0}'
      bookend.dev/version: v2
    creationTimestamp: "2026-12-26T17:36:43Z"
    generation: 2
    name: db
    namespace: shop
    resourceVersion: "579"
    uid: 8090c7e1-683b-4463-8285-eda4454286c9
  spec:
    persistentVolumeClaimRetentionPolicy:
      whenDeleted: Retain
      whenScaled: Retain
    podManagementPolicy: OrderedReady
    replicas: 1
    revisionHistoryLimit: 10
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
    currentReplicas: 1
    currentRevision: db-69d5fc6c55
    observedGeneration: 2
    readyReplicas: 1
    replicas: 1
    updateRevision: db-864bb68564
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      bookend.dev/hold: ff3d48b6f52ee8cebd5c04be65c6f93a
      bookend.dev/pre: migrate
      bookend.dev/status: Held
      bookend.dev/strategy: '{"type":"RollingUpdate","partition":0}'
    creationTimestamp: "2026-12-26T17:36:44Z"
    generation: 2
    name: running
    namespace: shop
    resourceVersion: "617"
    uid: aa9319c9-5f9a-4b89-8bfc-54c63f533e13
  spec:
    persistentVolumeClaimRetentionPolicy:
      whenDeleted: Retain
      whenScaled: Retain
    podManagementPolicy: OrderedReady
    replicas: 1
    revisionHistoryLimit: 10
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
    currentReplicas: 1
    currentRevision: running-7b85b54b99
    observedGeneration: 2
    readyReplicas: 1
    replicas: 1
    updateRevision: running-6868ffbcfd
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      bookend.dev/hold: a10b2be29944b82ff4544e9c1de8e1e3
      bookend.dev/pre: sign-off
      bookend.dev/status: Held
      bookend.dev/strategy: '{"type":"RollingUpdate","maxUnavailable":1,"maxSurge":0}'
      deprecated.daemonset.template.generation: "2"
    creationTimestamp: "2026-12-26T17:36:45Z"
    generation: 2
    name: awaiting
    namespace: shop
    resourceVersion: "647"
    uid: 1502eba6-0f34-4d9c-9a75-64d999af11bb
  spec:
    revisionHistoryLimit: 10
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
    currentNumberScheduled: 1
    desiredNumberScheduled: 1
    numberAvailable: 1
    numberMisscheduled: 0
    numberReady: 1
    observedGeneration: 2
- apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  metadata:
    annotations:
      bookend.dev/pause.1: judge
      bookend.dev/status: Deploying
      rollout.argoproj.io/revision: "2"
    creationTimestamp: "2026-12-26T17:36:45Z"
    generation: 2
    name: canary
    namespace: shop
    resourceVersion: "752"
    uid: 72198e00-d188-4d7d-8c23-d93f39a0bc55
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
    - lastTransitionTime: "2026-12-26T17:36:45Z"
      lastUpdateTime: "2026-12-26T17:36:45Z"
      message: Rollout has minimum availability
      reason: AvailableReason
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-26T17:36:47Z"
      lastUpdateTime: "2026-12-26T17:36:47Z"
      message: Rollout is not healthy
      reason: RolloutHealthy
      status: "False"
      type: Healthy
    - lastTransitionTime: "2026-12-26T17:36:47Z"
      lastUpdateTime: "2026-12-26T17:36:47Z"
      message: RolloutCompleted
      reason: RolloutCompleted
      status: "False"
      type: Completed
    - lastTransitionTime: "2026-12-26T17:36:47Z"
      lastUpdateTime: "2026-12-26T17:36:47Z"
      message: Rollout is paused
      reason: RolloutPaused
      status: Unknown
      type: Progressing
    - lastTransitionTime: "2026-12-26T17:36:47Z"
      lastUpdateTime: "2026-12-26T17:36:47Z"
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
      startTime: "2026-12-26T17:36:47Z"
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
      bookend.dev/hold: f01802e1df67bb6707ff4515f86c436a
      bookend.dev/status: Held
      bookend.dev/strategy: '{}'
      bookend.dev/version: v2
      rollout.argoproj.io/revision: "2"
    creationTimestamp: "2026-12-26T17:36:43Z"
    generation: 4
    name: web
    namespace: shop
    resourceVersion: "667"
    uid: 96f4fb2c-de88-445e-adcc-928cab00f33f
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
    strategy:
      canary:
        maxSurge: 1
        maxUnavailable: 0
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
    HPAReplicas: 2
    availableReplicas: 1
    blueGreen: {}
    canary: {}
    conditions:
    - lastTransitionTime: "2026-12-26T17:36:44Z"
      lastUpdateTime: "2026-12-26T17:36:44Z"
      message: Rollout has minimum availability
      reason: AvailableReason
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-26T17:36:46Z"
      lastUpdateTime: "2026-12-26T17:36:46Z"
      message: Rollout is not healthy
      reason: RolloutHealthy
      status: "False"
      type: Healthy
    - lastTransitionTime: "2026-12-26T17:36:46Z"
      lastUpdateTime: "2026-12-26T17:36:46Z"
      message: RolloutCompleted
      reason: RolloutCompleted
      status: "False"
      type: Completed
    - lastTransitionTime: "2026-12-26T17:36:44Z"
      lastUpdateTime: "2026-12-26T17:36:47Z"
      message: ReplicaSet "web-5b5fd78b58" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    currentPodHash: 5b5fd78b58
    currentStepHash: 5ffbfbbd64
    message: old replicas are pending termination
    observedGeneration: "4"
    phase: Progressing
    readyReplicas: 1
    replicas: 2
    selector: app=web
    stableRS: 74fc97d6d7
    updatedReplicas: 1
kind: List
metadata:
  resourceVersion: ""
