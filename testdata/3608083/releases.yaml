apiVersion: v1
items:
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:21Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: api-1c6e6a14-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: api
      uid: 9f31a006-8b8e-4154-8cf7-7a910389f2d5
    resourceVersion: "690"
    uid: 6d0eabb9-af5c-4973-b38d-1c0e6d4ad259
  spec:
    actions: []
    number: 1
    template:
      canonical: e220ace2b1987f3ffe4111f19e319ec7
      canonicalConfig: 8268d3f71cffcea6fd131966fb59331a
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: api
      uid: 9f31a006-8b8e-4154-8cf7-7a910389f2d5
  status:
    admitted: true
    app: shop
    appGate:
      state: Passed
    causes:
    - install
    changed:
    - metadata
    - spec
    cluster: default
    deployer: admin
    ended: Superseded
    finishedAt: "2027-01-01T11:07:26.534150Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:26.534150Z"
    message: live
    needsPod: true
    passedAt: "2027-01-01T11:07:25.594903Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:25.594903Z"
    - name: post
      outcome: succeeded
      startedAt: "2027-01-01T11:07:26.534150Z"
    podHash: c898c866b
    progress:
      replicas: 1
      since: "2027-01-01T11:07:25.594903Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 10
    startedAt: "2027-01-01T11:07:21.794992Z"
    state: Succeeded
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    version: v1
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:35Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: api-1c6e6a14-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: api
      uid: 9f31a006-8b8e-4154-8cf7-7a910389f2d5
    resourceVersion: "883"
    uid: 3a94b9c3-7417-4dc0-ab17-d0239a5196a1
  spec:
    actions: []
    number: 2
    template:
      canonical: 5ab1a1e0d8cf9d465edface4e9dc984b
      canonicalConfig: 8268d3f71cffcea6fd131966fb59331a
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Deployment
      name: api
      uid: 9f31a006-8b8e-4154-8cf7-7a910389f2d5
  status:
    app: shop
    appGate:
      message: pre task app-migrate
      state: Waiting
    apply:
      leftImages:
      - lab.local/busybox:1
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deadline: "2027-01-08T11:07:35.916114Z"
    deployer: admin
    goodPodHash: c898c866b
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: 'waiting for app shop: pre task app-migrate'
    outbox:
    - events: H4sIAAAAAAAE/5xUzY7kNBC+8xRRne1MnP/4BuIAdyQk0B4qcWXWO0lsbCdLq9Xvjqo70wgE0mhvkav0+ftzRufeaDO5oRn3JeXxs/O5Ib+4y0pbytHbPNBCGCn/ijbZ7TUvswqHehymSna16mRtpkLiqDppirIasFFDi0qqJrtC9DQdFKJ1G2hQeQECrAENH4QAAdHtYSLQ8HKSfTnJgoB08TwxdOTnMP8320Mxxj5+oSmBhve1E+NjgkGAwYST2xJt6bwUvV/shMm67eVLdBvTsSvTKYuyk4WShfpFKV10ula5qlTfdL+dSKCvEOmPnTZWphoBX114WxwankzLHhMF0HCyBAEbrhQ98jpwSCDgzW7s5I/PtM410IDegoDd8nyYK4VF0cp+7EnWqqllP82d7HBQRdUPc2nY5kCe5UTQ6ibgdJHZ8M0PSKmmllpUtWRHHugfyZF57evIikoBE+6RIujfwa74SvBJPD746ArsMdqNd9lhOIegYcExX9yEy8u4x8vo/tQl3D4J8IEO6/b484qv3wCi7iDHs6MHa/PO/ITxM2hoezOOk+n6DsSd0NP+xyt5EDWrvefvFvPD5XvvQaew091H5Gpo4EMBK8XImjWcjymbXcjQ+4wz1ZkPlCWMb3wkV/saMBFXhtAsdmMXnt3qz25VTT6oVqmauzUjl/wKbowUjns3OcL/kRP+jly8EwINdFC4ZOcwSy4bKdu9wUQmw81keKBdcFyYGbLWK8TERDX8ivdfxD+U/qem243N2RcOrLoJSAEn8hhoS6ChKGRTELU091T2c9sQzaosG4NlXamhGapWNr1pmrqtTYtdXTQkCwW37/4KAAD//zY7tW7QBAAA
      first: 15
      last: 15
    podHash: 68dbbcd787
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2027-01-01T11:07:35.916114Z"
    reason: App
    sequence: 15
    startedAt: "2027-01-01T11:07:35.916114Z"
    state: Held
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    version: v2
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:29Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: awaiting-84ff0742-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: awaiting
      uid: 9f68f21a-3f89-45f0-9777-85b560f3e11c
    resourceVersion: "746"
    uid: 491445b3-0613-4905-823c-785f6b0c05a5
  spec:
    actions: []
    number: 1
    template:
      canonical: 5b53a2f6abcb1ea0fb88604c081adb97
      canonicalConfig: 1ef9bb1673c159112c35691488ef09f7
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: DaemonSet
      name: awaiting
      uid: 9f68f21a-3f89-45f0-9777-85b560f3e11c
  status:
    admitted: true
    causes:
    - install
    changed:
    - metadata
    - spec
    cluster: default
    deployer: admin
    ended: Superseded
    finishedAt: "2027-01-01T11:07:30.372339Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:30.372339Z"
    message: live
    needsPod: true
    passedAt: "2027-01-01T11:07:30.052690Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:30.052690Z"
    - name: post
      outcome: succeeded
      startedAt: "2027-01-01T11:07:30.372339Z"
    podHash: 798f869956
    progress:
      replicas: 1
      since: "2027-01-01T11:07:30.052690Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 10
    startedAt: "2027-01-01T11:07:29.987851Z"
    state: Succeeded
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:37Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: awaiting-84ff0742-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: awaiting
      uid: 9f68f21a-3f89-45f0-9777-85b560f3e11c
    resourceVersion: "772"
    uid: 9d9f33d4-1402-4283-9c93-1d6df2bc413f
  spec:
    actions: []
    number: 2
    template:
      canonical: a9926b9646cd549f8fce780696cefecd
      canonicalConfig: 1ef9bb1673c159112c35691488ef09f7
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: DaemonSet
      name: awaiting
      uid: 9f68f21a-3f89-45f0-9777-85b560f3e11c
  status:
    apply:
      leftImages:
      - lab.local/busybox:1
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deadline: "2027-01-02T11:07:37.824805Z"
    deployer: admin
    goodPodHash: 798f869956
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: waiting for approval of pre task sign-off
    outbox:
    - events: H4sIAAAAAAAE/+xXTY/bNhC991cIc5a0+rQk3gr00KBAL8mpRQ4jcrhmLIsqSTlZLPzfi7HldL1IUHudHBbY265IP85w5j2+6a3d0KhSRRrnIaR+badUIW3t6Cmk+BlNMON96mgg9JQaRWMw2pBKi6hTnS5LVSV5lRVJVbRl0smuTHK1UrroZZWXOsnL6BH8RHJHzhs7goA8zSAGo0BAdxkExODt7CSBgLsl5rslZoghPEy8omiXLovpNwLe5Qwz959IBhBw2rnAXJU6xKAwoLRjoDEsx+M0DUZiMHa8++TtyIGZLQdWZEWTZHmS5R/yXGSNKJu0LaqmbP9akEA8gqd/Zho5x7yM4bN1m8Gi4hU5zD6QAwFLsBDDiFvyE/J24KpBDBszKhDw26F87+m0CwSc6ggxzIb3dHrV6iLHpNRtl1S1zpKuaZqkrft6lemS8lxCDI6mwUj0IPI9/3doAo6IT3+Cm7SV1llTFQlfzXLEBaXlPOZtz6kVMUicPXkQf4PZ4j3Bx/j4B396BL5sNCPv5auGZREEDNing5U43PWzf+jtF1HA/mMMk6OdsbN/t8X7F4DkRxCrfke/BgFtLZu2143suGg0DfbhGIzamhH2MWzJe45bwGRVtEa/js5+o5Eb7xFs78ntDo3Cd/mdExxN3E4eRB7DwkMQQDtyD5E7LkbBRj1F86QwkIpwVBHu0AzYDwT7fQxuHsiDKPcxBIeSJnQ0BhCQZQmuqo7KquyrrtGVxB7LWtWqr+uOqO2KJC/7oqt7lJ2mVd3rJMth/0tvr5OMaY2eEh/QhStUo4puVo2K6f4y1TiP+UbhOAdjgvxU7ajetOMVasehSVg5HMGNtNVY1llfl22Wy6yq6DraBvSb/979JPXmfkys1l+/JacvicSiK6pVVuaVvNAM1LfTur6e1uc5vZDO5yAXXwy/FbdbhTarv2MV6je6v0K6u/nw9B+82MmcfZtY7CLRb0DAiXcQP1MLDIG2UzgYha1VLCP9YOXGjGz46AvJOVh2jzhNzu5wYARkI/B+wvGdAgHPNYPtjCJUgxkZ7quBLc4M7NKVJ18zOWLYg2V18xH4f5Nz7Hp9YCOkSJvRsH/+4+hkP3Di+9t9jGrqljTVZSf7srxSEE+TxGLBLp57VrdL3ep6qXse7QvF7jnMD3ItS8OwIHLBn0w8qzcZe40yRsiDroBfF2X5k0iRgqez0MKbSFsXnQQosjqaHEWsbNETXbtYcn7CXPNvAAAA//9+/p/3CxEAAA==
      first: 13
      last: 16
    phases:
    - name: pre
      startedAt: "2027-01-01T11:07:37.824738Z"
    podHash: 85c78bf7c9
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2027-01-01T11:07:37.693895Z"
    reason: ApprovalNeeded
    sequence: 16
    startedAt: "2027-01-01T11:07:37.693895Z"
    state: Held
    steps:
    - pre/sign-off
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    tasks:
    - attempt: 1
      deadline: "2027-01-02T11:07:37.824805Z"
      definition: d32ce79d5aab9a6180784579c5bb77a9
      executor: approval
      generation: 1
      mode: blocking
      name: sign-off
      parentSpanID: fa350b53801c044e
      phase: pre
      requestedAt: "2027-01-01T11:07:37.824805Z"
      retryDelay: 5s
      runID: awaiting-sign-off-ca292460314c
      state: Awaiting
      timeout: 24h0m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:30Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: canary-45d01115-1
    namespace: shop
    ownerReferences:
    - apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      name: canary
      uid: f998bcd6-d211-4552-8699-2088a35c88cb
    resourceVersion: "771"
    uid: 8f13fcef-78b5-4a5c-b923-97d83a302d7b
  spec:
    actions: []
    number: 1
    template:
      canonical: 482921e076ad71a0a7b23be49c9d85fa
      canonicalConfig: 463fc9b5fda7060dd1028dc6f7ba6ce6
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Rollout
      name: canary
      uid: f998bcd6-d211-4552-8699-2088a35c88cb
  status:
    admitted: true
    causes:
    - install
    changed:
    - metadata
    - spec
    cluster: default
    deployer: admin
    ended: Superseded
    finishedAt: "2027-01-01T11:07:31.446162Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:31.446162Z"
    message: live
    needsPod: true
    passedAt: "2027-01-01T11:07:30.578882Z"
    pauses:
    - pause.1
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:30.578882Z"
    - name: post
      outcome: succeeded
      startedAt: "2027-01-01T11:07:31.446162Z"
    podHash: 5595c697c8
    progress:
      replicas: 2
      rollout:
        promoted: true
        stepSince: "2027-01-01T11:07:31.046151Z"
        weight: 100
      since: "2027-01-01T11:07:31.046151Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 14
    startedAt: "2027-01-01T11:07:30.508774Z"
    state: Succeeded
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    tasks:
    - attempt: 1
      definition: f0d44ad54e07c16b73a4fd8352ea3122
      executor: exec
      finishedAt: "2027-01-01T11:07:31.446162Z"
      generation: 1
      message: the Rollout did not stop at this pause
      mode: blocking
      name: judge
      outcome: skipped
      parentSpanID: bddf43d4b251242b
      phase: pause.1
      pool: default
      reason: NotReached
      requestedAt: "2027-01-01T11:07:31.446162Z"
      retryDelay: 5s
      runID: canary-judge-1d1b11bf5506
      state: Skipped
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:38Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: canary-45d01115-2
    namespace: shop
    ownerReferences:
    - apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      name: canary
      uid: f998bcd6-d211-4552-8699-2088a35c88cb
    resourceVersion: "893"
    uid: 5e790787-1978-46c7-acb7-ae8bf152c016
  spec:
    actions: []
    number: 2
    template:
      canonical: b36bb50d640ed04e806880943d1ad9ee
      canonicalConfig: 463fc9b5fda7060dd1028dc6f7ba6ce6
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Rollout
      name: canary
      uid: f998bcd6-d211-4552-8699-2088a35c88cb
  status:
    admitted: true
    apply:
      leftImages:
      - lab.local/busybox:1
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deadline: "2027-01-01T11:13:40.808177Z"
    deployer: admin
    goodPodHash: 5595c697c8
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: waiting for pause.1 task judge
    needsPod: true
    outbox:
    - events: H4sIAAAAAAAE/+xVT4/ctg+951MMeLa8ksd/ZH2CX6755dQiB1qiZ73jkVxL2mSxmO9ecOwk2EVRbJP2UKA3zZB45Hskn4cQzuRd6WjEPKcy3oelXMM8h5xKix7XpzJhPJcr2bA6+p75kN2J9hRx+yEs9RUebVM3OBwa6nrZ6U6ovtOibm0n0A6dQNLDqJrKStWKSh+eIS5kH2mNU/BgQJUSCpgcGGjoTRBQQAx5tQQG7nZCdzshKCA9LRxx9FjuwfIlo0fFCHl4IJvAwNekHeHvkwQKcJjQBp/Ip70tXJZ5spim4O8eYvDc8HThhitZdUIqIdVHpYzsTC1LLbXqul92JDDPEOm3TJ65V7qAz2E9zwEdR+ycY6IVDOxMoACPF4oLcjrwqKGA8+RZ6w/hNvM9Bwxsw4cC8sTxse/1YF0rXKWUqJumErrte1FJrfHYWK0tE1xpYToRTHUtYKWZMBJ3w5W/oYq6cVIp1YjqW4G37At3ly8Dk6oKsJgjRTC/wnTBE8GnYnvwX8/AMuPkOZdFhj0IBmYcyjlYnO+GHJ+G8MVUcP1UwLLS4xRyfH/B0w+AqA0kuP9hvGeqemzHduwanhYtc3jaenGXiae8YIzkwKQ1000q5Okb+JC9n/wJClizZ+Vu8m/T+IM7433BeAYDtxuEApb7m+SwsDwl7zamRJclgVEFXIJjDYY52PNWZglhfrEk9IVsToE3h58MiSv59P8F/XsHBlp5lER1VY92rKqugWsBI9oE5pkXIKzbK2/Zf9b6q9pXFiLPLP7xWkBa0dJWGwxIKXTTua61WsmaSB7Hujs65dDVY9dLiVo02na1PcpB6945q4RUcH33loveV7X8jFOa/Kms3mhg/c8bWM/289cM7HW3P2BhryH4Ev9Re+r/s6ebT/277ekjxvN3i7pQjGy9Bva7OYxhPezOc2BjOny1JUfo5smz+bz8sqnjyy/bTxkAkqROKT2oo3bYtkIquL77PQAA//++pSCs5ggAAA==
      first: 28
      last: 29
    passedAt: "2027-01-01T11:07:38.433150Z"
    pauses:
    - pause.1
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:38.433150Z"
    - name: pause.1
      startedAt: "2027-01-01T11:07:40.698397Z"
    podHash: c8f6f6f75
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      awaitsPerson: true
      paused: true
      replicas: 2
      rollout:
        pause: CanaryPauseStep
        step: 1
        stepSince: "2027-01-01T11:07:40.511299Z"
        weight: 50
      since: "2027-01-01T11:07:40.698397Z"
      waiting: the Rollout to leave its pause (CanaryPauseStep)
    reason: TaskRunning
    sequence: 29
    startedAt: "2027-01-01T11:07:38.236799Z"
    state: Deploying
    steps:
    - pause.1/judge
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    tasks:
    - attempt: 1
      deadline: "2027-01-01T11:13:40.808177Z"
      definition: f0d44ad54e07c16b73a4fd8352ea3122
      executor: exec
      generation: 1
      mode: blocking
      name: judge
      parentSpanID: 6030ee424fcf2275
      phase: pause.1
      pool: default
      requestedAt: "2027-01-01T11:07:40.698465Z"
      retryDelay: 5s
      runID: canary-judge-ce92a3c545ab
      state: Running
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:21Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: db-0f2392e8-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: db
      uid: e6541056-f08c-4173-ae4b-4c386cabff29
    resourceVersion: "698"
    uid: bb71d9ce-fd68-432e-bb73-928096d807c6
  spec:
    actions: []
    number: 1
    template:
      canonical: ac7d9781c8c3424807dc519e6fd42d12
      canonicalConfig: c7573cba8ae4e68b338cff5b2b8aca11
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: StatefulSet
      name: db
      uid: e6541056-f08c-4173-ae4b-4c386cabff29
  status:
    admitted: true
    app: shop
    appGate:
      state: Passed
    causes:
    - install
    changed:
    - metadata
    - spec
    cluster: default
    deployer: admin
    ended: Superseded
    finishedAt: "2027-01-01T11:07:26.323170Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:26.323170Z"
    message: live
    needsPod: true
    passedAt: "2027-01-01T11:07:25.610483Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:25.610483Z"
    - name: post
      outcome: succeeded
      startedAt: "2027-01-01T11:07:26.323170Z"
    podHash: db-69d5fc6c55
    progress:
      replicas: 1
      since: "2027-01-01T11:07:25.610483Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 10
    startedAt: "2027-01-01T11:07:21.937103Z"
    state: Succeeded
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    version: v1
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:36Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: db-0f2392e8-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: db
      uid: e6541056-f08c-4173-ae4b-4c386cabff29
    resourceVersion: "881"
    uid: 2374b826-7877-47eb-b2ed-dd35edcba375
  spec:
    actions: []
    number: 2
    template:
      canonical: 690a814759eb9d64a2acbc21e092b74c
      canonicalConfig: c7573cba8ae4e68b338cff5b2b8aca11
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: StatefulSet
      name: db
      uid: e6541056-f08c-4173-ae4b-4c386cabff29
  status:
    app: shop
    appGate:
      message: pre task app-migrate
      state: Waiting
    apply:
      leftImages:
      - lab.local/busybox:1
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deadline: "2027-01-08T11:07:36.184454Z"
    deployer: admin
    goodPodHash: db-69d5fc6c55
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: 'waiting for app shop: pre task app-migrate'
    outbox:
    - events: H4sIAAAAAAAE/5xUvY7jNhDu8xTC1JJWpP7ZJVVSX4AACa4YkuM9nmWRISldDMPvHoytXSBBAiyusznjj9+fqb0/02prSyfcllynLz7UKWOm07YkyrXVdaSFMFH9DV1262stC9mOnZ7kUI3TOFbdSLrSkmxlbduTNRrbsa9EX9wgBTI7xeT8CgpE3UAJzoKCD0JACclv0RAoeDnIvhxkoYR8DTyxtNfHsP43210wxqa/ksmg4G3twPiYYCjBYkbj10xrPi7FEBZnMDu/vnxNfmU67sJ0ZCPHqhFVI34VQjWj6kQt5DzM4+8HEqgbJPpzo5WVib6Ebz6eF4+WJ2bZUqYICg6WUMKKF0oBeR04JCjh7FZ28tOR1id62+Mfaihhczynoe9E0w/VqZlM1YmxrZA6XXWmnQaD+nSSM5QQKSzOYAIl7vztkTmz4ZsfiFVzku0saarYkCf4R2Jk9ttFsyBZgsEtUQL1B7gLvhJ8Lp8f+OgGbDG6lXfZYDiGoGBBXS/e4PKit3TV/i8l4f65hBBpd35Lv1zw9TtAxANkf6/oztqCtz9j+vJUPQ2d1sPUDx2UD07vAVgKi78+udqLezTAL/an648hgMpxozs7iVwOBXxYwoVSYtkKjr9TcfKxwBAKTlUVIVKRMZ35qLq414iZuDSEdnErG/HeruloVzvUYuq6vuN2nZBrfgOvE8X90U4O8f8VRQpc4wRKlG+cQAHtFK9FfA6L7AtNxRYsZrIFrrbAHd2CemFyyHJv8Hg2QMFv+Hgn/iH2P2Xd7+zPtnBs7b2EHNFQwEhrBgVNU4m570fRtE1jcBwNzcOMg5WzNgO10oqqE5oszqOU2Nupl1Uj4P7D3wEAAP//t4cZrNUEAAA=
      first: 15
      last: 15
    podHash: db-864bb68564
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2027-01-01T11:07:36.184454Z"
    reason: App
    sequence: 15
    startedAt: "2027-01-01T11:07:36.184454Z"
    state: Held
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    version: v2
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:27Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: failed-d39a3271-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: failed
      uid: 1c0b52ad-9b23-4255-b843-3b2425c70abc
    resourceVersion: "724"
    uid: 617895bc-cb5a-438b-93a0-5f425e4f1606
  spec:
    actions: []
    number: 1
    template:
      canonical: 3e11a0c0ccf113d7a7c9a8eed3b90725
      canonicalConfig: 00ca969ad2dc527baebb58ab4dda877a
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: failed
      uid: 1c0b52ad-9b23-4255-b843-3b2425c70abc
  status:
    admitted: true
    causes:
    - install
    changed:
    - metadata
    - spec
    cluster: default
    deployer: admin
    ended: Superseded
    finishedAt: "2027-01-01T11:07:28.270354Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:28.270354Z"
    message: live
    needsPod: true
    passedAt: "2027-01-01T11:07:27.391979Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:27.252785Z"
    - name: post
      outcome: succeeded
      startedAt: "2027-01-01T11:07:28.270354Z"
    podHash: 5d56cb85c7
    progress:
      replicas: 2
      since: "2027-01-01T11:07:27.391979Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    recreates: true
    sequence: 16
    startedAt: "2027-01-01T11:07:27.096596Z"
    state: Succeeded
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    tasks:
    - attempt: 1
      definition: f0d44ad54e07c16b73a4fd8352ea3122
      executor: exec
      exitCode: 0
      finishedAt: "2027-01-01T11:07:27.391979Z"
      generation: 1
      mode: blocking
      name: broken
      outcome: succeeded
      parentSpanID: 149aee5626fb04e7
      phase: pre
      pool: default
      reason: Completed
      requestedAt: "2027-01-01T11:07:27.252875Z"
      retryDelay: 5s
      runID: failed-broken-7a41f82ffa8a
      state: Succeeded
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:36Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: failed-d39a3271-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: failed
      uid: 1c0b52ad-9b23-4255-b843-3b2425c70abc
    resourceVersion: "944"
    uid: c4d573c4-ba22-49d6-980c-c60c31feb73b
  spec:
    actions: []
    number: 2
    template:
      canonical: d23d7c9693ad05605578f4903c8be271
      canonicalConfig: 00ca969ad2dc527baebb58ab4dda877a
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Deployment
      name: failed
      uid: 1c0b52ad-9b23-4255-b843-3b2425c70abc
  status:
    apply:
      leftImages:
      - lab.local/busybox:1
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deployer: admin
    failedPhase: pre
    failingSince: "2027-01-01T11:07:37.909292Z"
    finishedAt: "2027-01-01T11:07:37.909292Z"
    goodPodHash: 5d56cb85c7
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: 'pre task broken failed: exit code 3'
    phases:
    - name: pre
      outcome: failed
      startedAt: "2027-01-01T11:07:37.124420Z"
    - name: on-failure
      outcome: succeeded
      startedAt: "2027-01-01T11:07:37.909292Z"
    podHash: 65846c97cd
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 2
      since: "2027-01-01T11:07:36.961894Z"
    reason: TaskFailed
    recreates: true
    sequence: 27
    startedAt: "2027-01-01T11:07:36.961894Z"
    state: Failed
    steps:
    - pre/broken
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    tasks:
    - attempt: 1
      definition: f0d44ad54e07c16b73a4fd8352ea3122
      executor: exec
      exitCode: 3
      finishedAt: "2027-01-01T11:07:37.909292Z"
      generation: 1
      message: exit code 3
      mode: blocking
      name: broken
      outcome: failed
      parentSpanID: d72f87bb4816beea
      phase: pre
      pool: default
      reason: ExitCode
      requestedAt: "2027-01-01T11:07:37.124494Z"
      retryDelay: 5s
      runID: failed-broken-0df248f512e5
      state: Failed
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:31Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: returning-9481e856-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: returning
      uid: cc1e3376-aed7-48cf-a23b-06e0bc6c955f
    resourceVersion: "795"
    uid: e54ccd8d-b1cb-4dbc-ba0e-ea01a061a51b
  spec:
    actions: []
    number: 1
    template:
      canonical: ecd3740047006782439a10eadb80d02d
      canonicalConfig: bd7fefef127077debf0808d89ee3313d
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: returning
      uid: cc1e3376-aed7-48cf-a23b-06e0bc6c955f
  status:
    admitted: true
    causes:
    - install
    changed:
    - metadata
    - spec
    cluster: default
    deployer: admin
    ended: Superseded
    finishedAt: "2027-01-01T11:07:32.045866Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:32.045866Z"
    message: live
    needsPod: true
    passedAt: "2027-01-01T11:07:31.707950Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:31.707950Z"
    - name: post
      outcome: succeeded
      startedAt: "2027-01-01T11:07:32.045866Z"
    podHash: 865f9f465b
    progress:
      replicas: 1
      since: "2027-01-01T11:07:31.707950Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 8
    startedAt: "2027-01-01T11:07:31.601443Z"
    state: Succeeded
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:38Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: returning-9481e856-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: returning
      uid: cc1e3376-aed7-48cf-a23b-06e0bc6c955f
    resourceVersion: "868"
    uid: d40b6efc-2f09-420d-a09c-d637560f4eca
  spec:
    actions: []
    number: 2
    template:
      canonical: aa6071d6730a92248e5dfb170558875b
      canonicalConfig: bd7fefef127077debf0808d89ee3313d
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Deployment
      name: returning
      uid: cc1e3376-aed7-48cf-a23b-06e0bc6c955f
  status:
    admitted: true
    apply:
      leftImages:
      - lab.local/busybox:1
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deployer: admin
    finishedAt: "2027-01-01T11:07:40.580528Z"
    goodPodHash: 865f9f465b
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:40.580528Z"
    message: live
    needsPod: true
    outbox:
    - events: H4sIAAAAAAAE/+xVu47kNhDM/RVCxZSW1HsYO7BjO7JxQYts7elWI8p8zHkxmH83uKPz2QYMrO+wiXGZpC5UF7vYpcm5J95sZXmmtMYqvHd7ZXlf3fOZt1h5jslvy/ZYeV6ZAlfrcuGqLmwrp55nU9azPJVtLW1J8mRK2zdD18u5ZUOlaosrws7mwj4sboOGqiQEFgsN+zoKCASXvGFoPBx6Hw69EIjPe65YvlRHsfqb1IvKBGn6wCZC4xPmIHj1gSFgKZJxW+QtHk1p39fFUFzc9vAhuC3LWc5ZTi3roZSqlOpnpbQcdCurbpRdPf5yMEFfEfi3xFs+mWoFPjr/tDqyuWLWFCL7PKW7MxDY6MxhpwxH9gkCT8tmofH9n4YdMGh4junFOQikJaOMUdw0Q18S26FsRzOXVDdTKXuWk+nNqetmCHje18VQgFa3/PZie9aU+/+VuDy1o+Kx68s8nXsP+wpPs8Z0nvLpagFDKXCA/hXLmR4Z78T9IX+6Is+bli1j87RxFKGx0lStztD6MKXwPLnfdY3bO4Hd82VxKfx4pscvIFF3Emd/oPAeGkN36s08TEOXfXuZ812MPS/Z751CYAsdfeKbgE3+5TpAQ1XtqMZ2DBCYKV++K9wU2F8OxBX/0sbznq9VgFYCed/u9AIfaYnL9ggNvrB/LvwdWERXTFyk3VJkW9BmC7rQstK0Mm43AZ9WDtDNTSB6MryT5y1CQ8qSBlUzddbOp3aYZd3XpmGu64amtrG2KVtrVWvkqZ0bwz13pVS4fTe5/xocIRnDbNm+Oj264qvTI7v2henxWe9XR8hnqrwpb5oj3bcc+T/kiGfK/xONnz5tDQTOHEKOSH0PhX+kzVCP3TjktHmDdf8jAAD//x6WHHUoCAAA
      first: 14
      last: 15
    passedAt: "2027-01-01T11:07:39.098680Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:39.098680Z"
    - name: post
      outcome: succeeded
      startedAt: "2027-01-01T11:07:40.580528Z"
    podHash: 7596cf7b75
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2027-01-01T11:07:39.098680Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 15
    startedAt: "2027-01-01T11:07:38.851941Z"
    state: Succeeded
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:41Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: reverted-3c09352c-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: reverted
      uid: 9b25a893-41a1-415b-bb8d-12d435a1c944
    resourceVersion: "917"
    uid: 5d9edad2-9d4b-4124-9243-f5196a2c921e
  spec:
    actions: []
    number: 1
    template:
      canonical: fbed3c526420f2978a387f5daf910cdd
      canonicalConfig: 295497705a410788e42b5b92b0d7ec4a
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: reverted
      uid: 9b25a893-41a1-415b-bb8d-12d435a1c944
  status:
    admitted: true
    causes:
    - install
    changed:
    - metadata
    - spec
    cluster: default
    deployer: admin
    ended: Superseded
    finishedAt: "2027-01-01T11:07:42.339731Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:42.165079Z"
    message: live
    needsPod: true
    passedAt: "2027-01-01T11:07:41.955512Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:41.955512Z"
    - name: post
      outcome: succeeded
      startedAt: "2027-01-01T11:07:42.165079Z"
    podHash: 9687dbf45
    progress:
      replicas: 1
      since: "2027-01-01T11:07:41.955512Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    rollback: true
    sequence: 15
    startedAt: "2027-01-01T11:07:41.853686Z"
    state: Succeeded
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    tasks:
    - attempt: 1
      definition: f0d44ad54e07c16b73a4fd8352ea3122
      executor: exec
      exitCode: 0
      finishedAt: "2027-01-01T11:07:42.339731Z"
      generation: 1
      mode: blocking
      name: check
      outcome: succeeded
      parentSpanID: 075d0a455f581e05
      phase: post
      pool: default
      reason: Completed
      requestedAt: "2027-01-01T11:07:42.165144Z"
      retryDelay: 5s
      runID: reverted-check-9ff74ed31b48
      state: Succeeded
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:42Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: reverted-3c09352c-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: reverted
      uid: 9b25a893-41a1-415b-bb8d-12d435a1c944
    resourceVersion: "953"
    uid: 72163a73-59fc-4fc4-a894-44e71fe13a8b
  spec:
    actions: []
    number: 2
    template:
      canonical: 6db3f8d8b1ec6dadcf5526a4a94ca511
      canonicalConfig: 295497705a410788e42b5b92b0d7ec4a
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Deployment
      name: reverted
      uid: 9b25a893-41a1-415b-bb8d-12d435a1c944
  status:
    admitted: true
    apply:
      leftImages:
      - lab.local/busybox:1
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deployer: admin
    ended: Superseded
    failedAfterPass: true
    failedPhase: post
    failingSince: "2027-01-01T11:07:43.371082Z"
    finishedAt: "2027-01-01T11:07:43.371082Z"
    goodPodHash: 9687dbf45
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:43.269811Z"
    message: 'post task check failed: exit code 1'
    needsPod: true
    outbox:
    - events: H4sIAAAAAAAE/6STsXOcOhDG+/dX3GyNOATiANWveK9OqmRcrKTFxgakSOIcz83975n1YU+KFE7SAbvz7W+/bzHeP9HqSkcjbnMu04MPpaMw+5eF1lxGOlPM5MpIM2GiMm2BYiJHrqwPXS1PDXaNaIfRCjVaJbAflFCKOjmSbLA3opGHC6RA9kwxTX4FDbKsoIDJgYYPSkAByW/REmg47tDHHRoKyC+BK47O5V78FfD5VWYzj2QzaHjr3GV+b3cowGFG69dMa97nYwjzZDFPfj0+Jr8y2bQwWV3VnaikqORnKXXVadWUp172Vf9lVwJ9gUTfNlp5yUYW8Ozj0+zRccXOW8oUQcNOCwWsuFAKyO3AuUEBT9PKpv77HuDeBhrekoQCtombBlO32A+NUBKlULI1wpjeCVk71bQo7aAUFBApzJPFBFpe+W3mM2AkHv+TrmhsNTRtbQV7cxvxkXCZcFsM71YXYHFLlEB/hWnBe4K74vbAny7AbuO0ci97DXsRNMxoytlbnI9mSy/Gf9c1XO8KCJHOk9/S/wve/4GIvIl49x+mB9BwUt0wdINrT5zaq8s3GLdMnHbAlMiBznGjK7uFfAUaPr3/NVDAQinxbhrwsNIzxUOmJcyY6RApzGjJHSZObkS+0wsQh3qB+DdqV8bZZvaguRaQI1oKGGnNoKGqRD2SOUlD3eg61ZlubFo1Dtiq0XTjSTrR9i1JqWQ91mPb15WoJFz/+REAAP//fjEXKEAEAAA=
      first: 31
      last: 31
    passedAt: "2027-01-01T11:07:43.006822Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:43.006822Z"
    - name: post
      outcome: failed
      startedAt: "2027-01-01T11:07:43.269811Z"
    - name: on-failure
      outcome: succeeded
      startedAt: "2027-01-01T11:07:43.371082Z"
    podHash: 6479979d56
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2027-01-01T11:07:43.006822Z"
      waiting: every replica to be updated and available
    reason: TaskFailed
    reverted: true
    rollback: true
    sequence: 31
    startedAt: "2027-01-01T11:07:42.970121Z"
    state: Failed
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    tasks:
    - attempt: 1
      definition: f0d44ad54e07c16b73a4fd8352ea3122
      executor: exec
      exitCode: 1
      finishedAt: "2027-01-01T11:07:43.371082Z"
      generation: 1
      message: exit code 1
      mode: blocking
      name: check
      outcome: failed
      parentSpanID: 7d2b640c1e75393a
      phase: post
      pool: default
      reason: ExitCode
      requestedAt: "2027-01-01T11:07:43.269891Z"
      retryDelay: 5s
      runID: reverted-check-0cd37afffa00
      state: Failed
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:43Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: reverted-3c09352c-3
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: reverted
      uid: 9b25a893-41a1-415b-bb8d-12d435a1c944
    resourceVersion: "980"
    uid: 6995f68b-3ce4-499d-a57f-b4d128a95fc6
  spec:
    actions: []
    number: 3
    template:
      canonical: fbed3c526420f2978a387f5daf910cdd
      canonicalConfig: 295497705a410788e42b5b92b0d7ec4a
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: reverted
      uid: 9b25a893-41a1-415b-bb8d-12d435a1c944
  status:
    admitted: true
    apply:
      leftImages:
      - lab.local/busybox:2
    causes:
    - rollback
    changed:
    - spec.containers[app].image
    cluster: default
    deployer: admin
    finishedAt: "2027-01-01T11:07:44.062483Z"
    goodPodHash: 9687dbf45
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:44.062483Z"
    message: live
    needsPod: true
    outbox:
    - events: H4sIAAAAAAAE/+yWT4vkNhDF7/kUonJJQPZI/te2bgk5JOcEAgl7KEnlGW+7LUeSPTs0/d2Duj0z+bcwO81CGPbYreL5qV7pR2nn9jTZ3FKPyxjzcOfm3NI8uocDTTH3tJKPZHNPI2GgfHKRbF6ypuvqvml1VhqqsqrrbIb1rs90ZWXRYlf3psnKmh0hzGRW8mFwEyiQuQAOgwUFzcskgENwizcECm42vzebX+AQH+Z0YmnNt8N/eF1lUlj0ezIRFDwWbQovvjFwsBjRuCnSFLev4jyPg8E4uOnmfXBT8jMckp9CFLtMyEzIX6RUYqeqMm9l11bVb5sSqCME+mOhKV2trDncO78fHdp0YsYlRPKgYDMKHCY8UJgxlUMKCjjsh8mCgh+eEtvKQMFjdMBhGVJRp4sa267MKokyq2StM61bm8nCVmWN0nRVBRw8zeNgMICSp/RrTLknS+nzf9HNSiO6si5Mlnpz+UTzgkiTw+Wg091KDgaXQAHU7+DdOGo0e3jHYTjg7fnfI6SG4zCl8tRu2A5BwYg6H53B8UYv4UG7D0rC6R2H2dM6uCX8dHiVSHERcfZHDHegoGvandV9lQbx8jIuXuxhSHnPGAJZUNEvdOLQY5qyIzgdyK/nyUi9+285T3ManwBKcrjHIQ7TLSiglfwD85dDFh3TxJbZYiTLcLIMVxxG1CMBP3eN7Pepb+oI/jGtp/SfUyqAw4FCwNvUvK2SfV2wb/7dyOJbdo+BpUjIspSKYrMLkUUMe2buyOxZj8NIVjH6MERmnCUm0/hj2IOCcwmceLp4+BWn+NSiEwe/jCnc8sQhejQ0o6cpggIhsratTd2KphGV2eneiLoURV92otamNrLLbNEbtELYttwJiTITEk5f6U/l2Dis9GKMNexqjKWxfyXGzlavpdhZJD3U6yBW5aIpqrb8CMSaLxB7CxCzi9/IBSIvy1ZUTYBr2Jam74LIt8m5/wvVwmIMkf2EDW13Pdp2ab963Yb27Pdavj0rfXbI7b5A7i1AzhOmjV3Bz4+P5m8L0hlZ/GMo9BSi82S/6y9LusibTlZCJkx+hvXmzwAAAP//9fKxNqcNAAA=
      first: 35
      last: 37
    passedAt: "2027-01-01T11:07:43.724437Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:43.724437Z"
    - name: post
      outcome: succeeded
      startedAt: "2027-01-01T11:07:44.062483Z"
    podHash: 9687dbf45
    previousImages:
    - container: app
      image: lab.local/busybox:2
    progress:
      replicas: 1
      since: "2027-01-01T11:07:43.724437Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    rollback: true
    rolledBack:
      message: 'release #2 (lab.local/busybox:2) was rolled back: post task check
        failed: exit code 1'
      release: reverted-3c09352c-2
      task: check
    sequence: 37
    startedAt: "2027-01-01T11:07:43.724437Z"
    state: Succeeded
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:28Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: running-cc9c7972-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: running
      uid: ab5311ca-ffaa-49c6-8096-cf0a444d87d6
    resourceVersion: "733"
    uid: 2c89d953-3675-40c5-8eea-7828ee5aa0a1
  spec:
    actions: []
    number: 1
    template:
      canonical: 727e0ce6dc5e0d16988b93ea3a62b5f6
      canonicalConfig: b011301631482c1e5ae039294925d55f
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: StatefulSet
      name: running
      uid: ab5311ca-ffaa-49c6-8096-cf0a444d87d6
  status:
    admitted: true
    causes:
    - install
    changed:
    - metadata
    - spec
    cluster: default
    deployer: admin
    ended: Superseded
    finishedAt: "2027-01-01T11:07:29.074694Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:29.074694Z"
    message: live
    needsPod: true
    passedAt: "2027-01-01T11:07:28.637403Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:28.482628Z"
    - name: post
      outcome: succeeded
      startedAt: "2027-01-01T11:07:29.074694Z"
    podHash: running-7b85b54b99
    progress:
      replicas: 1
      since: "2027-01-01T11:07:28.637403Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 15
    startedAt: "2027-01-01T11:07:28.412768Z"
    state: Succeeded
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    tasks:
    - attempt: 1
      definition: f0d44ad54e07c16b73a4fd8352ea3122
      executor: exec
      exitCode: 0
      finishedAt: "2027-01-01T11:07:28.637403Z"
      generation: 1
      mode: blocking
      name: migrate
      outcome: succeeded
      parentSpanID: fb3a29dabca88b9c
      phase: pre
      pool: default
      reason: Completed
      requestedAt: "2027-01-01T11:07:28.482691Z"
      retryDelay: 5s
      runID: running-migrate-f0bb0cce0cf2
      state: Succeeded
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:37Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: running-cc9c7972-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: running
      uid: ab5311ca-ffaa-49c6-8096-cf0a444d87d6
    resourceVersion: "805"
    uid: af6c34d9-e6e4-49bb-b3c5-8b6e151ca024
  spec:
    actions: []
    number: 2
    template:
      canonical: 901075371498b7cefa6f9608669d2515
      canonicalConfig: b011301631482c1e5ae039294925d55f
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: StatefulSet
      name: running
      uid: ab5311ca-ffaa-49c6-8096-cf0a444d87d6
  status:
    apply:
      leftImages:
      - lab.local/busybox:1
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deadline: "2027-01-01T11:13:37.724066Z"
    deployer: admin
    goodPodHash: running-7b85b54b99
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: waiting for pre task migrate
    outbox:
    - events: H4sIAAAAAAAE/+xVTW/cNhC951cs5izKJKXVB39Bc61zapHDiBytlZVIlaScGMb+92KyclwbBeomyKXoTRQHb+a9mXkcQjiTd6WjEbc5l+kurGXKmGnc5kS5jJv3kz+VGdO5jGRDdOS+hS/TKWKmpyixn0Xf9cq5sRmbSh5wbGxVu15QQ7Wo+2EQQ2WPohsaUkdlUepaaH14hLSSvaeYpuDBgColFDA5MIDjmyCggBS2aAkM3OzUbnZqUEB+WPnG0X25X76ida8YYRs+kc1g4CloR/gZ4kABDjPa4DP5vBeI6zpPFvMU/M2nFDyXPi1cupa6FVIJqT4oZWRrqrZsdS2b5rcdCcwjJPpjI88qaF3A5xDPc0DHN3beUqYIBnZOUIDHhdKKHA7cfijgPHlW/Xafg1t6igMD8ToQUMA2cRAOx0opi2IcEUXd20Z0sm+EHSXWde261jVQQKR1niwmMOrCp5kwEZfE6Z9hhbW9bftWC27mnuEN88M8tmVgaroAi1uiBOZ3mBY8EXwsrh/86xFYbJw8x7LUsF+CgRmHcg4W55thSw9D+GI0XD4WsEa6n8KW3i94+g4QdQUJ7hdMd3/h2nRNN46DHR03j9Y5PFyLcsvk4cIyIbffwK/fRI+bZ9W+Sr+34m+3jmcG0xkM7DsJBax3XzWHNfIJc6ZlzWBUAUtwzH+Ygz1Pnpu7hjC/GBP6QnbLgWeHPxkOI/l8u6J/78BAS6SpGY89tW1vVc0ERuRFeoRIa4iZC4/bNfofan+V/sJibDNrX10KyBEtXdODASmFtq6V/dE6rdtudLqtGnVs+645UkvdIEVXNzg6pxtUcqyOUkgFl3dvXvB4ndfyM0558qdSv9HUqh83tYot6d+Z2utqv9fWXuPwSv5Ut6r+d6v/glt9wHR+dqyFUmJaBvbtOYwhHtZIBzaow7M9OUI3T56N6OU7p6qX79wPOQHVWkope+yqClFWQiq4vPszAAD///qqFswICQAA
      first: 22
      last: 23
    phases:
    - name: pre
      startedAt: "2027-01-01T11:07:37.472392Z"
    podHash: running-6868ffbcfd
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2027-01-01T11:07:37.262625Z"
    reason: TaskRunning
    sequence: 23
    startedAt: "2027-01-01T11:07:37.262625Z"
    state: Held
    steps:
    - pre/migrate
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    tasks:
    - attempt: 1
      deadline: "2027-01-01T11:13:37.724066Z"
      definition: f0d44ad54e07c16b73a4fd8352ea3122
      executor: exec
      generation: 1
      mode: blocking
      name: migrate
      parentSpanID: 7ee2e6f59e779c14
      phase: pre
      pool: default
      requestedAt: "2027-01-01T11:07:37.472444Z"
      retryDelay: 5s
      runID: running-migrate-9891ddf6f630
      state: Running
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:32Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: settled-7a3b9efc-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: settled
      uid: 1fdbc551-2c2b-4cf7-bfd7-48834e6cf2c1
    resourceVersion: "635"
    uid: 4e9309fb-2264-41c6-911e-23bb525140da
  spec:
    actions: []
    number: 1
    template:
      canonical: b93065286f8954e9a0865f6c7b6a30a8
      canonicalConfig: 1f86a605b340ced48941721a907edbc2
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: settled
      uid: 1fdbc551-2c2b-4cf7-bfd7-48834e6cf2c1
  status:
    admitted: true
    causes:
    - install
    changed:
    - metadata
    - spec
    cluster: default
    deployer: admin
    ended: Superseded
    finishedAt: "2027-01-01T11:07:33.109055Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:33.109055Z"
    message: live
    needsPod: true
    passedAt: "2027-01-01T11:07:32.455304Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:32.293855Z"
    - name: post
      outcome: succeeded
      startedAt: "2027-01-01T11:07:33.109055Z"
    podHash: 6fcddfd9df
    progress:
      replicas: 1
      since: "2027-01-01T11:07:32.455304Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 16
    startedAt: "2027-01-01T11:07:32.199221Z"
    state: Succeeded
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    tasks:
    - attempt: 1
      definition: f0d44ad54e07c16b73a4fd8352ea3122
      executor: exec
      exitCode: 0
      finishedAt: "2027-01-01T11:07:32.455304Z"
      generation: 1
      mode: blocking
      name: once
      outcome: succeeded
      parentSpanID: a3b6ae36a4024ecf
      phase: pre
      pool: default
      reason: Completed
      requestedAt: "2027-01-01T11:07:32.293942Z"
      retryDelay: 5s
      runID: settled-once-f76bc73e9998
      state: Succeeded
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:33Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: settled-7a3b9efc-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: settled
      uid: 1fdbc551-2c2b-4cf7-bfd7-48834e6cf2c1
    resourceVersion: "866"
    uid: 8fbd9477-cba3-4f3b-a8d9-934591057aad
  spec:
    actions: []
    number: 2
    template:
      canonical: 19d443cbcb0065a94dec8a2c52f0c4c8
      canonicalConfig: 1f86a605b340ced48941721a907edbc2
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Deployment
      name: settled
      uid: 1fdbc551-2c2b-4cf7-bfd7-48834e6cf2c1
  status:
    apply:
      leftImages:
      - lab.local/busybox:1
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deployer: admin
    ended: Superseded
    finishedAt: "2027-01-01T11:07:34.297981Z"
    goodPodHash: 6fcddfd9df
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: a newer template replaced it
    phases:
    - name: pre
      outcome: cancelled
      startedAt: "2027-01-01T11:07:33.719419Z"
    podHash: 76df7ddb54
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2027-01-01T11:07:33.677328Z"
    reason: Superseded
    sequence: 25
    startedAt: "2027-01-01T11:07:33.677328Z"
    state: Superseded
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    tasks:
    - attempt: 1
      definition: d32ce79d5aab9a6180784579c5bb77a9
      executor: approval
      finishedAt: "2027-01-01T11:07:34.297981Z"
      generation: 1
      message: a newer template replaced it
      mode: blocking
      name: later
      outcome: cancelled
      parentSpanID: 6588c1f25117b106
      phase: pre
      reason: Superseded
      requestedAt: "2027-01-01T11:07:33.719710Z"
      retryDelay: 5s
      runID: settled-later-68983a03d3e7
      state: Cancelled
      timeout: 24h0m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:34Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: settled-7a3b9efc-3
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: settled
      uid: 1fdbc551-2c2b-4cf7-bfd7-48834e6cf2c1
    resourceVersion: "990"
    uid: da87f3cd-badc-423e-9ee8-bc7dbcc8e679
  spec:
    actions: []
    number: 3
    template:
      canonical: e3c96e7d9fe53a1979b82256854ba135
      canonicalConfig: 1f86a605b340ced48941721a907edbc2
      images:
      - container: app
        image: lab.local/busybox:3
    workload:
      kind: Deployment
      name: settled
      uid: 1fdbc551-2c2b-4cf7-bfd7-48834e6cf2c1
  status:
    admitted: true
    apply:
      leftImages:
      - lab.local/busybox:2
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deployer: admin
    finishedAt: "2027-01-01T11:07:35.485048Z"
    goodPodHash: 6fcddfd9df
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:35.485048Z"
    message: live
    needsPod: true
    outbox:
    - events: H4sIAAAAAAAE/5yST2+cMBDF7/0U6J1tlr8L+NxDe++pVQ5je0hIAFNsNl2t9rtXzrKpVKlS1Bsww5vfvDfauReebWq5p20MqX9yS2p5Gd154jmknkMY2aavbn0ZHdnUG4rvZWKpbfrSWKnJGlkVJcuOuZXaNFYb0/Kx6WSVJxf4hc2JVz+4GQp5mkFgsFCw9CEJCHi3rYahcNiBDzswBMJ5iRXLp3Qvpn/Tnt40Nv3MJkDh3rZrfHxpCFgKZNwceA77YFqWcTAUBjcfnr2bI9IwRaQiKxqZ5TLLv+W5yhpVVWlTV0Xdfd+VoC7w/HPjOW5X5QJ39Fgx4+YDr1DYSSEw08R+odiOGBYEXoY5uvn5PbW9DQp7fBDYhtiT91abus5lYQotK9M3Uve2kVXblhUfTV+YaNXKS1zJQxVXgZVHJs+RKE7/IysbKnXHvZHRmduEj5xF5NsmHTcrBQxtnj3UDwwTPTIexO0hfrogek3DHHuj09iLUBhJp6MzNB705s/a/VIlrg8Cy8qnwW3+60SP/yGS30Sc/UL+CQr1sbVH3fVdHTN78/gGY6chZr2Q92yhwrrxVWBi7+MWCv3qpiRPgkuKZL0bKtBTvMELnPa8nt7OJjr7j4HvP6pC4JWGMMyPUOATr+e7ahyhOdkWS4FtQrNN6ETDSHpkXGOA2xiNKK8CYSXDC608ByhkmSxt1dSF7uq81j3X3FsqW65NfyTuTFXIrsvo2NvclKZus7qVWY7rp98BAAD//5NHmtc4BAAA
      first: 41
      last: 41
    passedAt: "2027-01-01T11:07:34.648863Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:34.436344Z"
    - name: post
      outcome: succeeded
      startedAt: "2027-01-01T11:07:35.485048Z"
    podHash: 568d6b9f95
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 2
      since: "2027-01-01T11:07:34.648863Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 41
    startedAt: "2027-01-01T11:07:34.349612Z"
    state: Succeeded
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    tasks:
    - attempt: 1
      definition: f0d44ad54e07c16b73a4fd8352ea3122
      executor: exec
      exitCode: 0
      finishedAt: "2027-01-01T11:07:34.648863Z"
      generation: 1
      mode: blocking
      name: once
      outcome: succeeded
      parentSpanID: c1d65b8d9fe489fe
      phase: pre
      pool: default
      reason: Completed
      requestedAt: "2027-01-01T11:07:34.436399Z"
      retryDelay: 5s
      runID: settled-once-e2255e6db9fa
      state: Succeeded
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:25Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: shop-6ec85f8f-1
    namespace: shop
    ownerReferences:
    - apiVersion: bookend.dev/v1alpha1
      kind: App
      name: shop
      uid: f83db472-ca04-4888-a992-d3b144e9b7f0
    resourceVersion: "874"
    uid: 25abc037-4b18-4d9f-ae65-207dc1a5a6d2
  spec:
    actions: []
    number: 1
    template:
      canonical: e220ace2b1987f3ffe4111f19e319ec7
      canonicalConfig: 8268d3f71cffcea6fd131966fb59331a
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: App
      name: shop
      uid: f83db472-ca04-4888-a992-d3b144e9b7f0
  status:
    admitted: true
    causes:
    - install
    changed:
    - metadata
    - spec
    cluster: default
    deployer: admin
    ended: Superseded
    finishedAt: "2027-01-01T11:07:26.857149Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:26.857149Z"
    members:
    - images:
      - lab.local/busybox:1
      newImages:
      - lab.local/busybox:1
      release: api-1c6e6a14-1
      workload: deployment/api
    - images:
      - lab.local/busybox:1
      newImages:
      - lab.local/busybox:1
      release: web-d94c1db2-1
      workload: rollout/web
    - images:
      - lab.local/busybox:1
      newImages:
      - lab.local/busybox:1
      release: db-0f2392e8-1
      workload: statefulset/db
    message: live
    passedAt: "2027-01-01T11:07:25.528588Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:25.356404Z"
    - name: post
      outcome: succeeded
      startedAt: "2027-01-01T11:07:26.857149Z"
    - name: promotion
      outcome: succeeded
      startedAt: "2027-01-01T11:07:26.857149Z"
    progress:
      paused: true
      since: "2027-01-01T11:07:25.528612Z"
      waiting: its members
    reason: Succeeded
    sequence: 16
    startedAt: "2027-01-01T11:07:25.356404Z"
    state: Succeeded
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    tasks:
    - attempt: 1
      definition: f0d44ad54e07c16b73a4fd8352ea3122
      executor: exec
      exitCode: 0
      finishedAt: "2027-01-01T11:07:25.528588Z"
      generation: 1
      mode: blocking
      name: app-migrate
      outcome: succeeded
      parentSpanID: f181a46e9c9d8e29
      phase: pre
      pool: default
      reason: Completed
      requestedAt: "2027-01-01T11:07:25.356682Z"
      retryDelay: 5s
      runID: shop-app-migrate-b7a42b88e9a8
      state: Succeeded
      timeout: 5m0s
    version: v1
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:41Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: shop-6ec85f8f-2
    namespace: shop
    ownerReferences:
    - apiVersion: bookend.dev/v1alpha1
      kind: App
      name: shop
      uid: f83db472-ca04-4888-a992-d3b144e9b7f0
    resourceVersion: "880"
    uid: 0e5920e7-8e79-4e34-bdae-8acd63e0d2c9
  spec:
    actions: []
    number: 2
    template:
      canonical: 5ab1a1e0d8cf9d465edface4e9dc984b
      canonicalConfig: 8268d3f71cffcea6fd131966fb59331a
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: App
      name: shop
      uid: f83db472-ca04-4888-a992-d3b144e9b7f0
  status:
    admitted: true
    apply:
      leftImages:
      - lab.local/busybox:1
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deadline: "2027-01-01T11:13:41.073127Z"
    deployer: admin
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    members:
    - images:
      - lab.local/busybox:2
      newImages:
      - lab.local/busybox:2
      release: api-1c6e6a14-2
      workload: deployment/api
    - images:
      - lab.local/busybox:2
      newImages:
      - lab.local/busybox:2
      release: web-d94c1db2-2
      workload: rollout/web
    - images:
      - lab.local/busybox:2
      newImages:
      - lab.local/busybox:2
      release: db-0f2392e8-2
      workload: statefulset/db
    message: waiting for pre task app-migrate
    outbox:
    - events: H4sIAAAAAAAE/+xVTY/cNgy951cMeLa8smyPP2495trm1CIHWqInztiSKsmTLBbz3wuOnWR3gba7XRTooTeNyXnieyIfB+fOZE1uaMR1Tnn85HyO3m+HhPGcB9IuGPqRg96LZToFTHRLE48+CCQ8Dk1Vk2rKg6S6U5Ia0VLTiYrKSgwGSbSozbEkaZTuhKoODxA96QuFODkLPRS5hAwmAz1IehEEZBDdGjRBD3c7qbudFGSQ7j1HDF3yPfiM26VghHX4TDpBD9+SdoQbTea9Hd4oC2RgMKF2NpFNe2no/TxpTJOzd5+js1z0tHDRSqpGyELI4kNR9LLpqyKXTVmo5tcdCfoHiPT7Spb5qyqDLy6cZ4eGI3peY6IAPexsIAOLC0WPnA785JDBebKs90+ef3AcvofWiSNjW5qhapTQKCtRtW0rsOuUMOVQVBV1QzNKuGYQaCaMxFc/ghFH0m09tqNQkO2IL2kPLnZdBq5fZaBxjRSh/w2mBU8EH7PtwJ8egBXFyXIu6wl7EHqYcchnp3G+G9Z4P7ivvYLrxwx8oMvk1vh+wdM/ACluIJfvfXthbob87O63IswyWbhpgvymPfy8WjvZE2QQVssS3aTlJ/jTKeJOwHiGG6dvgwcZ+E/IKjMHyABTosUn6IsMFmeY9DA7fd4u887NTxqAvpJek+Ou4CPDYSCbfvFo3xvoYaxbqdsWJR2rY1l3zGJEHo4HCORdSFx9WLfsvyPw7P4rS7LOrHh5zSAF1LTdDz1IKZRGbEiPI2KrGkN1U+iiq1GrrhmPYyeqYixbqTvqVFcrMwpZwPXd4P7KzMLWl/kXnNJkT7l6oT3Vb7enms3ldfb0vNpXGdTzP9/a8t+0nPp/y7mNJ/wHLecDxvMP21koRnbOHvY5OIwuHHygA5vM4dEq5+VCaObJspk83UJF+XQLvWmYx7HTRIPuTHnUiJWQBVzf/REAAP///UER+poIAAA=
      first: 24
      last: 25
    phases:
    - name: pre
      startedAt: "2027-01-01T11:07:41.015644Z"
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      since: "2027-01-01T11:07:41.015644Z"
    reason: TaskRunning
    sequence: 25
    startedAt: "2027-01-01T11:07:41.015644Z"
    state: Preparing
    steps:
    - pre/app-migrate
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    tasks:
    - attempt: 1
      deadline: "2027-01-01T11:13:41.073127Z"
      definition: f0d44ad54e07c16b73a4fd8352ea3122
      executor: exec
      generation: 1
      mode: blocking
      name: app-migrate
      parentSpanID: f580c88a0e646359
      phase: pre
      pool: default
      requestedAt: "2027-01-01T11:07:41.015885Z"
      retryDelay: 5s
      runID: shop-app-migrate-aea6b745e273
      state: Running
      timeout: 5m0s
    version: v2
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:29Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: verifying-19ce317d-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: verifying
      uid: 600cca3c-ac38-4b59-b877-2d88f3320ecc
    resourceVersion: "756"
    uid: ea558f03-8acc-4dc4-8cf9-63e75991b766
  spec:
    actions: []
    number: 1
    template:
      canonical: 0d491f229253ea4254a16ac787585028
      canonicalConfig: bce7b373814359bece156e789354bb7e
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: verifying
      uid: 600cca3c-ac38-4b59-b877-2d88f3320ecc
  status:
    admitted: true
    causes:
    - install
    changed:
    - metadata
    - spec
    cluster: default
    deployer: admin
    ended: Superseded
    finishedAt: "2027-01-01T11:07:29.801425Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:29.705631Z"
    message: live
    needsPod: true
    passedAt: "2027-01-01T11:07:29.427127Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:29.427127Z"
    - name: post
      outcome: succeeded
      startedAt: "2027-01-01T11:07:29.705631Z"
    podHash: b5549d75c
    progress:
      replicas: 1
      since: "2027-01-01T11:07:29.427127Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 16
    startedAt: "2027-01-01T11:07:29.305561Z"
    state: Succeeded
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    tasks:
    - attempt: 1
      definition: f0d44ad54e07c16b73a4fd8352ea3122
      executor: exec
      exitCode: 0
      finishedAt: "2027-01-01T11:07:29.801425Z"
      generation: 1
      mode: blocking
      name: smoke
      outcome: succeeded
      parentSpanID: bef36af4198bb1b6
      phase: post
      pool: default
      reason: Completed
      requestedAt: "2027-01-01T11:07:29.705727Z"
      retryDelay: 5s
      runID: verifying-smoke-00f2bde4b586
      state: Succeeded
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:37Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: verifying-19ce317d-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: verifying
      uid: 600cca3c-ac38-4b59-b877-2d88f3320ecc
    resourceVersion: "885"
    uid: 4906f5b9-51c2-4833-917f-20061c238da7
  spec:
    actions: []
    number: 2
    template:
      canonical: 5dfe90369dd4bc5ac8ad5571920f4d26
      canonicalConfig: bce7b373814359bece156e789354bb7e
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Deployment
      name: verifying
      uid: 600cca3c-ac38-4b59-b877-2d88f3320ecc
  status:
    admitted: true
    apply:
      leftImages:
      - lab.local/busybox:1
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deadline: "2027-01-01T11:13:40.327424Z"
    deployer: admin
    goodPodHash: b5549d75c
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:40.152650Z"
    message: waiting for post task smoke
    needsPod: true
    outbox:
    - events: H4sIAAAAAAAE/+xVTW/cNhC951cs5izKJKXVB889NNc2pxY5jMiRraxEqiTlxDD2vxezqzixUaBuglyK3CRx8PjmzZunIYQTeVc6GnGbc5nuwlo6WufwsJDP5T3FaXyY/G2ZMZ3KSDZER1/VL+FEX6rE5V1IVaO2srHajoe6l814HHpxVFaLuqsq0at2FFrKRllddQ5boZvDI6SV7D3FNAUPBlQpoYDJgYG6fxUEFJDCFi2BgZu9s5u9MyggP6x84ui+3A/L503dK0bYhg9kMxj4XLQj/ABtoACHGW3wmXze+eG6zpPFPAV/8yEFz8ynhZlrqVshlZDqnVJGtqaWZaXbWtd/7EhgHiHRXxt5FkE3BXwM8TQHdHxi5y1limBgbwkK8LhQWpHLgYcPBZwmz6L/8uSCvQwMPNkBCtgmrmqktBYrK9BWnaiHYy+Grm2Fdl03VpWWZC0UEGmdJ4sJjDrz20yYiDnx/V8DC9VbqlTrhH664zUOYo7bMnB3ugCLW6IE5k+YFrwleF9cH/jTI7DeOHmuZbVhPwQDMw7lHCzON8OWHobwyWg4vy9gjXQ/hS29XfD2G0DUFSS4XzHdgYHjsWn7vh5cx3O76Hwl45aJ571iSuTA5LjRmeVC9oGB3zbvJ8/ix82zepcRPA3lH7aPzYPpBAYumwkFrHcX5WENiQeLOdOyZjCqgCU4FmGYgz1dr1lDmJ/ZhT6R3XJgD/Ej42Ekn39f0b91vDRHbKwbtW3qo65qBecCRuR9eoRIa4iZecftWv0v1F9cf2YttpkHUJ0LyBEtXa8HA1IKRZZsLYdRY9/Ug1TNSK7qG6K+QasbYZF0V8mhaiRVuu+FVHB+8/o9j1fflh9xypyJ+pXh1n5/uLHB/2O4vWT7zfH2Eog384fmVvszt/5XufUO0+lLdi2UEoeygX2PDmOIB86jA2fV4XNSOUI3T54j6fmfT1XP/3zflQnjsRtcW+tOHptOVVZIBec3fwcAAP//D6V/3RgJAAA=
      first: 26
      last: 27
    passedAt: "2027-01-01T11:07:38.066140Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:38.066140Z"
    - name: post
      startedAt: "2027-01-01T11:07:40.152650Z"
    podHash: 5567994bd8
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2027-01-01T11:07:38.066140Z"
      waiting: every replica to be updated and available
    reason: TaskRunning
    sequence: 27
    startedAt: "2027-01-01T11:07:37.858976Z"
    state: Verifying
    steps:
    - post/smoke
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    tasks:
    - attempt: 1
      deadline: "2027-01-01T11:13:40.327424Z"
      definition: f0d44ad54e07c16b73a4fd8352ea3122
      executor: exec
      generation: 1
      mode: blocking
      name: smoke
      parentSpanID: b5a6cdf2c6452341
      phase: post
      pool: default
      requestedAt: "2027-01-01T11:07:40.152706Z"
      retryDelay: 5s
      runID: verifying-smoke-014a2c06c2cf
      state: Running
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:22Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: web-d94c1db2-1
    namespace: shop
    ownerReferences:
    - apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      name: web
      uid: 47ba66e0-d393-4d95-b858-b9563a6e986e
    resourceVersion: "705"
    uid: a923390a-5cc5-471f-a0cb-6c8e0c41e480
  spec:
    actions: []
    number: 1
    template:
      canonical: fd091161d32327d73b9cf74cfee30451
      canonicalConfig: f3bf2490f5b303accbd97b802fc19460
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Rollout
      name: web
      uid: 47ba66e0-d393-4d95-b858-b9563a6e986e
  status:
    admitted: true
    app: shop
    appGate:
      state: Passed
    causes:
    - install
    changed:
    - metadata
    - spec
    cluster: default
    deployer: admin
    ended: Superseded
    finishedAt: "2027-01-01T11:07:26.799593Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2027-01-01T11:07:26.799593Z"
    message: live
    needsPod: true
    passedAt: "2027-01-01T11:07:25.608578Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2027-01-01T11:07:25.608578Z"
    - name: post
      outcome: succeeded
      startedAt: "2027-01-01T11:07:26.799593Z"
    podHash: 74fc97d6d7
    progress:
      replicas: 1
      rollout:
        promoted: true
      since: "2027-01-01T11:07:25.608578Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 11
    startedAt: "2027-01-01T11:07:22.263643Z"
    state: Succeeded
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    version: v1
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2027-01-01T11:07:36Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: web-d94c1db2-2
    namespace: shop
    ownerReferences:
    - apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      name: web
      uid: 47ba66e0-d393-4d95-b858-b9563a6e986e
    resourceVersion: "882"
    uid: e047f02a-3c6d-4cd7-97e0-c5fc519b7eca
  spec:
    actions: []
    number: 2
    template:
      canonical: f2c3568c6ae5fcfc352a28ee2c4ded6b
      canonicalConfig: f3bf2490f5b303accbd97b802fc19460
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Rollout
      name: web
      uid: 47ba66e0-d393-4d95-b858-b9563a6e986e
  status:
    app: shop
    appGate:
      message: pre task app-migrate
      state: Waiting
    apply:
      leftImages:
      - lab.local/busybox:1
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deadline: "2027-01-08T11:07:36.515999Z"
    deployer: admin
    goodPodHash: 74fc97d6d7
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: 'waiting for app shop: pre task app-migrate'
    outbox:
    - events: H4sIAAAAAAAE/5xUzY7kNBC+8xRRnZOMnf/4Bie4IiQk0B7KdmU2O+7Y2E43rVa/O6ru7CAESKO9Ja7S5+8v0d6/0WZrSwvuLtfpsw919M75PdcX0nUkR5iovuCa1+21bgoS3biIBqvWDLbqjB2reSRRmX4xvZz1SAYrORQ3SIHMmWJa/QYKZC2ghNWCAhLdRyCghOT3aAgUvBxMXw6mUEK+Bp5YOtfH8F9sz5Ixdv2FTAYFX9cOjA+ohRIsZjR+y7Tl40YMwa0G8+q3ly/Jb8xlPTGXRjRjJWQl5C9SKjGqTtaylY3ofjuQQN0g0R87bSxLDiVcfHxzHi1PjNtTpggKDopQwoYnSgF5HTgeKOFt3Swo+Nk/cjp2QMGFNJSwPzzuRo3DQKKy7dxWnZ37Sk/9VOm5H1ocaJ4GghIiBbcaTKDknd8cp81U+NonZGXnzkirm4rteKLTB0rAvPaTZjlNCQb3RAnU77Ce8JXgU/l84KMbsMG4brzL9sIxBAUOde28Qfei93TV/k/VwP1TCSHSefV7+umEr98AIh8gf7fzzNqCtz9i+gwKet0vdpx0P0H5IPTuvaXg/PVJ1J7WR/je2R+u34cAKsed7uwjci8U8GEJJ0qJNSu4PD+jYvGxwBAKDlQVIVKRMb3xUXVaXyNmzsYSWrdu7MJ7saajWO1Q97Kf55mLtSDX+wZeJ4rnRzE5wv+REylwfRMoWX4lBAroTPFaxOewyL7QVOzBYiZb4GYLPOPqUDtmdvwhQN3uhz03SJlZK/j1KfEfsv9T4P3OTu2O02vvJeSIhgJG2jIoEKIioc3SzTNZOy5dKy2haRoxN62chJFzpVF3WpBslrGdJloqIeH+3V8BAAD//5Sy+W3UBAAA
      first: 16
      last: 16
    podHash: 5b5fd78b58
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2027-01-01T11:07:36.515999Z"
    reason: App
    sequence: 16
    startedAt: "2027-01-01T11:07:36.515999Z"
    state: Held
    stream: HXIP7HKDKL3YYA36ORWERJCQPS
    version: v2
kind: List
metadata:
  resourceVersion: ""
