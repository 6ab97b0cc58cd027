apiVersion: v1
items:
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:46Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: api-ea7f1fb6-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: api
      uid: 3fcbd442-e2eb-435c-b32e-92a7e5c5ec95
    resourceVersion: "639"
    uid: ee285988-0728-4c23-8e39-e4ae4bb0ed57
  spec:
    number: 1
    template:
      canonical: e220ace2b1987f3ffe4111f19e319ec7
      canonicalConfig: 8268d3f71cffcea6fd131966fb59331a
      config: dfca82699f576e5e7c75dbbecdc4e698
      digest: 864929516091ab4cb40a9125cc9e92d2
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: api
      uid: 3fcbd442-e2eb-435c-b32e-92a7e5c5ec95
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
    finishedAt: "2026-12-31T10:13:46.885378Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-31T10:13:46.885378Z"
    message: live
    passedAt: "2026-12-31T10:13:46.694521Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-31T10:13:46.694521Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-31T10:13:46.885378Z"
    podHash: c898c866b
    progress:
      replicas: 1
      since: "2026-12-31T10:13:46.694521Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 10
    startedAt: "2026-12-31T10:13:46.555086Z"
    state: Succeeded
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    version: v1
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:48Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: api-ea7f1fb6-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: api
      uid: 3fcbd442-e2eb-435c-b32e-92a7e5c5ec95
    resourceVersion: "672"
    uid: d14aa076-e95c-499b-bbca-965d8c2f491f
  spec:
    number: 2
    template:
      canonical: 5ab1a1e0d8cf9d465edface4e9dc984b
      canonicalConfig: 8268d3f71cffcea6fd131966fb59331a
      config: dfca82699f576e5e7c75dbbecdc4e698
      digest: ff855c8e37a39b8020850f49848cd884
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Deployment
      name: api
      uid: 3fcbd442-e2eb-435c-b32e-92a7e5c5ec95
  status:
    app: shop
    appGate:
      message: pre task app-migrate
      state: Waiting
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deadline: "2027-01-07T10:13:48.771184Z"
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
    - events: H4sIAAAAAAAE/5yUQY+kNhCF7/kVqM6YwQYa8C1SDsk9UqREeyjbxax3ADvYsBm1+r9H1c3ORFEijfaGXKXn770qY0J4odVVjibc51ylzyFWjuIcXhdac4XRVxvNhImqr+izX58rVTjZItb9RdDYWdGOoxHGWBTjpXODVVM7yknIrrhCimQP2pIPK2iQVQ0leAcaPigBJaSwb5ZAw9MJ+3TCQgn5NXLF0VGdxerftIdkjd18IZtBw7e2U+NjhqEEhxltWDOt+bwUY5y9xezD+vQlhZVx/MI4qlYXIZVo5K+y1rLR7VAN/dgP6vdTCfQVEv2508rOZFfC17C9zAEdV+y8p0wbaDgpoYQVF0oRuR14SFDCi185yZ/epnW2gQaMHkrYPdebyRrXtkqQIiPaprPCNIrEqLCnznZkR455o8h2Emh5K+FMkWn45oekIOwnOZmL4EQe6h+ZI3Pti2FHqgSLe6IE+g/wCz4TfCofH3x0Bc4Y/cq9nDCcRdAwo6nmYHF+Mnt6NeEvreD2qYS40eHDnn5Z8Pk7RORd5Hjb0YO9xeB+xvQZNFwGZ4x1/dBDeQd6i//xSh6gbvEr3GND3gQNP0ZGXygltqjhfDvFFLYCYyx4hLqIGxUZ0wsficU/b5iJN4TQzX5l06pWvailqPv3Vep7KYeWV2lC3ukrBJNoO+6ryBP7H/rtfcLlNyDQQAdtr8VZLHIoDBV7dJjJFbi6Ag/0M5qZyTBGviBlBtXwG97/CFD+w+l/errdOJx95vmoWwl5Q0sRN1ozaKhrUXem64apqS9Dj7VS3VST6ut+mOqhaVsU46hQWteOamycmkjUEm4//B0AAP//yhC4lr8EAAA=
      first: 15
      last: 15
    podHash: 68dbbcd787
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2026-12-31T10:13:48.771184Z"
    reason: App
    sequence: 15
    startedAt: "2026-12-31T10:13:48.771184Z"
    state: Held
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    version: v2
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:47Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: awaiting-75c29c3b-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: awaiting
      uid: 5bde423b-e5b9-4db8-a14f-fa743cbbb8d0
    resourceVersion: "709"
    uid: 2ced49f3-a99e-40f4-9230-4ad791a34636
  spec:
    number: 1
    template:
      canonical: 5b53a2f6abcb1ea0fb88604c081adb97
      canonicalConfig: 1ef9bb1673c159112c35691488ef09f7
      config: 3dcd5c64196daab66ba3673ae6503e0f
      digest: f2cff7d5f73f93b089925ebf1879f8f7
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: DaemonSet
      name: awaiting
      uid: 5bde423b-e5b9-4db8-a14f-fa743cbbb8d0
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
    finishedAt: "2026-12-31T10:13:47.548170Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-31T10:13:47.548170Z"
    message: live
    passedAt: "2026-12-31T10:13:47.452096Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-31T10:13:47.452096Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-31T10:13:47.548170Z"
    podHash: 798f869956
    progress:
      replicas: 1
      since: "2026-12-31T10:13:47.452096Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 9
    startedAt: "2026-12-31T10:13:47.451890Z"
    state: Succeeded
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:49Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: awaiting-75c29c3b-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: awaiting
      uid: 5bde423b-e5b9-4db8-a14f-fa743cbbb8d0
    resourceVersion: "722"
    uid: 3a6c31ff-e3fe-46bc-8bf7-1caca06f9f03
  spec:
    number: 2
    template:
      canonical: a9926b9646cd549f8fce780696cefecd
      canonicalConfig: 1ef9bb1673c159112c35691488ef09f7
      config: 3dcd5c64196daab66ba3673ae6503e0f
      digest: a10b2be29944b82ff4544e9c1de8e1e3
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: DaemonSet
      name: awaiting
      uid: 5bde423b-e5b9-4db8-a14f-fa743cbbb8d0
  status:
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deadline: "2027-01-01T10:13:49.088562Z"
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
    - events: H4sIAAAAAAAE/+xYTW/kNhK9768Q6iz1iPqmbovNYYMFgmAnl91gDkWy2GasFhVRcmIY/d8XpZY8tuPBtt0ZwIP41i1Sxcdi1dPjU95fU292hizO3bQLV37YGaSD7wNNO/wN3eT6/W6kjjDQLkw4TmR2WZRjpXNhbUK5paSolE4aZetEaNSYVlbaNE9EGt1BGEjf0Bic76EFsUshBmeghTNDQAzBz6MmaOHDCvjDChhimG4HHjF0s1sHd0/R3giOMatfSE/QwjZtjXH+piEGgxNq30/UT+vCOAyd0zg533/4JfieIbkDQ8rSrEpEluTiJ5G2Im8LuUubppD5f9dI0N5BoF9n6nl3Io3hNz9edx4Nj+huDhON0MKKFGLo8UBhQJ4OfFgQw7XrOZvfLaf2kbZZ0MJ2fBDD7HhOqQwVWa4SKpVMCqOaBEVhE4t1kWulVGM43SMNvKUArTjGsGaTEfHqD+ImdakzqXOVcGpOS5xzqLyP+aB4a1kMGudAAdqfwR1wT/ApPv3gR3fAyUbX81xONayD0EKHatd5jd0HNYdb5X9vMzh+imEY6cb5OXx/wP0rgogliKGh87enVc3B8anqK+z3ZBhoGEjv7pGFn3EYPu1W9McYLHKd3YGives5b3+5Uz3GMNFh6HBa6sa4PYWJK0ekKlOUSVkUqsmsLcqiIKmFoYYEcWVo31u3hxZyo02pq0LIyiCqqlKYV3WOVJVpTqndSuG1daKx973T2DEuKbNKyaqotCkLaRurqW7SSlaaLGkDXKbr9H9sAAVZqZSo6lyLUgqR6byspCiahmwqbQ3HGDoM048YAi0d/WxObKatrU1p69zKXKWNlFlJyoqmZiA1r70t+fVycir7hzkpVZljZitUWgnC1KqmqdJCp41Ao+SC6xU5Ocaw99786M0/MVxBC7VsbFNJWVYQL/n6eM+IMoahw6WFJgzXp5NeSSi4fZ94ayGG4QoDM8IwEsRw8Ib/qM7ra9cz+T3DMEzRfuaSbKoiTQMwz03j7XfU4S20UPIT+p30PHlmYByG0d9gBzHsqadx4XtogdPGx+wObgrc6gcXguv3P2G4hhaqU+hfZ5oZ0/p3P54IvFrWPVENF/w6PDAhLi8XDb9/jNc5NHIG4ERIn+KzGekYwzh33ChLY/LqA47U8/bTNJFCFailLuumtFJIiaIpRJZXKLHUqBJhc9HkUupaSCmNTFIBx7+pF2qHTUucqx3E5dph+e6/TjtsaC/UDlsY/kB+Ve0g3rXDm9UO3H+ErA1b+MH/m25ccL7/zyLVDhQCI29hLZXI+jFyU4hYX4y+62iMJh8d8JoijFjb8MuRt9F0RdH9F4U5Ak3nemaOh8pT/EF5vgEucIb6yVlH5mw6yC6nA27CV9LBA8AXMsKDSIznTyCFMq+/cKHI3knhrZDCcK93mlLXjbK1lkvTPrlnHOMHlDB4E11huIoevbNdL7wKNN6sSuSOJ6+K6tHs8fNlLt44BlqgGxpvo3WQCUZRNA8GJzIR9ibCG3Qdqo7gjciHReQlLzUg8stZgy8lr2SNx5gvJI7Hwb46d+Tv3PENcsdSJNCuV6GLvvRZnWnSRWGwSU2ZZcmLVD/f1z77h8luu67dP0u2J4lRiiqpK2OaKjrHP0pEcXlbF+wJvuxu8HhPr2znx0HOTgx/Ky73Hssq+4JUKN7bff9GvMcXSIVxXsyRxdzd3N7nG4tt6ZMnsfXdH4wTnPg2MUErnjNRnjdDTj7CxwH77w208JQzWM6YR/eSOklFkj52xNeq3HTNMC72xOKYjfMp8P/d3MimEXuMd+yWu96xIf+vkzW+mDHHi3VMVlhRF5VWtW3qImteRoirjf7ZETiT6srLqa58OdU9RftKsnsa5s9SLV+ksfKdxr5FGtvckb+vNusPRIbYdX/eHtncWHZBhpEiZrboAa+dTTkXCSTxrC36vwAAAP//KA5CgVMdAAA=
      first: 10
      last: 15
    phases:
    - name: pre
      startedAt: "2026-12-31T10:13:49.088537Z"
    podHash: 85c78bf7c9
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2026-12-31T10:13:49.088493Z"
    reason: ApprovalNeeded
    sequence: 15
    startedAt: "2026-12-31T10:13:49.088493Z"
    state: Held
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    tasks:
    - attempt: 1
      deadline: "2027-01-01T10:13:49.088562Z"
      executor: approval
      generation: 1
      mode: blocking
      name: sign-off
      parentSpanID: 272cec44da80d522
      phase: pre
      requestedAt: "2026-12-31T10:13:49.088562Z"
      retryDelay: 5s
      runID: awaiting-sign-off-dbbe69c6dd86
      state: Awaiting
      timeout: 24h0m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:47Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: canary-a25167d9-1
    namespace: shop
    ownerReferences:
    - apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      name: canary
      uid: 2e169d53-a021-4b7f-92f4-423751b7345b
    resourceVersion: "727"
    uid: 15cc6b09-3188-40b1-8702-cf5ec900c864
  spec:
    number: 1
    template:
      canonical: 482921e076ad71a0a7b23be49c9d85fa
      canonicalConfig: 463fc9b5fda7060dd1028dc6f7ba6ce6
      config: 74165ba175b680766990386b6fd4a16f
      digest: 67517c6fd95ef38d8ba29d3b8d300499
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Rollout
      name: canary
      uid: 2e169d53-a021-4b7f-92f4-423751b7345b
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
    finishedAt: "2026-12-31T10:13:47.775825Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-31T10:13:47.775825Z"
    message: live
    passedAt: "2026-12-31T10:13:47.678099Z"
    pauses:
    - pause.1
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-31T10:13:47.678099Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-31T10:13:47.775825Z"
    podHash: 5595c697c8
    progress:
      replicas: 2
      rollout:
        promoted: true
        stepSince: "2026-12-31T10:13:47.724174Z"
        weight: 100
      since: "2026-12-31T10:13:47.724174Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 14
    startedAt: "2026-12-31T10:13:47.661666Z"
    state: Succeeded
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    tasks:
    - attempt: 1
      executor: exec
      finishedAt: "2026-12-31T10:13:47.775825Z"
      generation: 1
      message: the Rollout did not stop at this pause
      mode: blocking
      name: judge
      outcome: skipped
      parentSpanID: 202016b448dd2b8d
      phase: pause.1
      pool: default
      reason: NotReached
      requestedAt: "2026-12-31T10:13:47.775825Z"
      retryDelay: 5s
      runID: canary-judge-5ef0b053654e
      state: Skipped
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:49Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: canary-a25167d9-2
    namespace: shop
    ownerReferences:
    - apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      name: canary
      uid: 2e169d53-a021-4b7f-92f4-423751b7345b
    resourceVersion: "817"
    uid: ad1ae53b-bb33-42d3-8767-1de0b6289f37
  spec:
    number: 2
    template:
      canonical: b36bb50d640ed04e806880943d1ad9ee
      canonicalConfig: 463fc9b5fda7060dd1028dc6f7ba6ce6
      config: 74165ba175b680766990386b6fd4a16f
      digest: 538f4c5fb405ee37056272a76b6751da
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Rollout
      name: canary
      uid: 2e169d53-a021-4b7f-92f4-423751b7345b
  status:
    admitted: true
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deadline: "2026-12-31T10:23:49.735462Z"
    deployer: admin
    goodPodHash: 5595c697c8
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: waiting for a runner of pool default to take pause.1 task judge
    outbox:
    - events: H4sIAAAAAAAE/+xYQY+jRhO9f78C1emLBLhpMJg+Jpesckmye0q0h4IubNaYJt2Nd0cj//eogFnNWE7kGU8OI80N6Hb1q+qqV69cGbOnXseaGhw7H7udGWJrus6MPq6xR3sXP7wOODrSsQxQJ0jrtIqqKk2jTOo02hR5ESWaRJXLTdmkRSSz4B7cQPWRrGtNDwqSWEAIrQYFeJ0JCMGZ0dYEClYL1tWCFULwdwOvaDrGy+J37AvYY8ImxuoL1R4UPOxaTFzlLoSg0WNtek+9X47EYejaGn1r+tUXZ3oG0x4YjBQyjxIZpcmnRKgkVVkZF+k6k8kfiyVQ9+Dor5F69ktmIXw1dt8Z1LxSd6PzZEHBAhJC6PFAbkDeDnxDEMK+7TUo+N1MV7XsAQXznUEI4xRnSUle6nUaoZBJlFVFE5WyyaJMpsU6qYo0W1cQgqWha2t0oOSJ3zpCR4yGT/5uNUK5TvJClxEHZT7gmlxgdOOhYqdkCDWnkQP1J7QH3BJ8DucH/nQPHGZse97LQYZlERR0WMWdqbFbVaO7q8w3JeH0OYTB0rE1o/twwO0LjCSzEaN/RrdjVzdN3uRNsebboqEzdzMWfWh7OIVwIOcYtoKfpvL4ld356ImhLpXCgXP8RSUhfKV2u/Og1iKEKSkv/PIUQoOcoPdgKkf2OCUWm7mMy9LA2eeA4/kVW9/2W1DgdxQsCRF4E3SERwpa74Lp3OD/Z4B/gAWRBuXtSOHL8Z9OIdix4/BzAnmLNQ1oqfegQIhINzLLSymKMiOStdBNlWYkCtISsc5kREUpNkVZYVlXJJI6Egmc/leZK9hpTtZ42KGjyHm0/hkktQ5uJilOlOeS1EXML+Gqi4a4Ov9Tylq/U9bEXW+EsqbSADXTT8wd8aZaTUqSVGyaDeZVThlF4tpa9ej2seXW57hIlwYXfxn1lha1EU0vUVGLtMKUmk0urtQb+e2lnLNYeJ7eOHPpBTV8ZuHKoHB3egVVkst/UCX5e4m/pRK34yQXJs03S8ALhcQiFd0eFExFxu2fm+YTZkDv6TD4SbocjObFqjP1nhVGCIMx3RNlSt+oHr1hucqPvGVq+x8H7D9oUHBOFqx1FgZgfcOi2YysElIhHJcfN/Af70CdCWn5XUjPKTtYs7V4YOzjMBArYLRbJmTYeT+o1SqRRSxiESdKZpnIViw0NTVt37Jq/2XWz584Ho/k12An3TIpcTvOLvxbPB+58qqIbhZUm1JvMMtqzCuhS9LXk/SDplh05dXzXnE7//Kk8Ez+PUf7AgI+N/Fa8mlOVGZpzvRHE1/xzq1vilsJecJXE1n8NtJIGh7PgUuhBI2xAQZ27HuygWkCJstgaec8j3nc0zyKxUnARBw80LAm1F3bM9k+/fvgnPVu0m10ccb6OwAA//+d1UQcAhIAAA==
      first: 24
      last: 27
    passedAt: "2026-12-31T10:13:49.241696Z"
    pauses:
    - pause.1
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-31T10:13:49.241696Z"
    - name: pause.1
      startedAt: "2026-12-31T10:13:49.735421Z"
    podHash: c8f6f6f75
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      paused: true
      replicas: 2
      rollout:
        pause: CanaryPauseStep
        step: 1
        stepSince: "2026-12-31T10:13:49.723815Z"
        weight: 50
      since: "2026-12-31T10:13:49.735421Z"
      waiting: the Rollout to leave its pause (CanaryPauseStep)
    reason: TaskQueued
    sequence: 27
    startedAt: "2026-12-31T10:13:49.187571Z"
    state: Deploying
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    tasks:
    - attempt: 1
      deadline: "2026-12-31T10:23:49.735462Z"
      executor: exec
      generation: 1
      mode: blocking
      name: judge
      parentSpanID: 19e2e78f8a6b6e4e
      phase: pause.1
      pool: default
      requestedAt: "2026-12-31T10:13:49.735462Z"
      retryDelay: 5s
      runID: canary-judge-7c03ba3ef860
      state: Queued
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:46Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: db-c7415ab3-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: db
      uid: dd31230c-59fb-4a18-9027-c37cbfb4ddf9
    resourceVersion: "649"
    uid: bba56a18-a3b4-40a2-b2e5-0b99aca1d39b
  spec:
    number: 1
    template:
      canonical: ac7d9781c8c3424807dc519e6fd42d12
      canonicalConfig: c7573cba8ae4e68b338cff5b2b8aca11
      config: a72dcbed7f2bf392561cf795a7105457
      digest: 35f4ad699f703280a0d52e220f5f0194
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: StatefulSet
      name: db
      uid: dd31230c-59fb-4a18-9027-c37cbfb4ddf9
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
    finishedAt: "2026-12-31T10:13:46.819637Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-31T10:13:46.819637Z"
    message: live
    passedAt: "2026-12-31T10:13:46.694095Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-31T10:13:46.694095Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-31T10:13:46.819637Z"
    podHash: db-69d5fc6c55
    progress:
      replicas: 1
      since: "2026-12-31T10:13:46.694095Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 10
    startedAt: "2026-12-31T10:13:46.564959Z"
    state: Succeeded
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    version: v1
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:48Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: db-c7415ab3-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: db
      uid: dd31230c-59fb-4a18-9027-c37cbfb4ddf9
    resourceVersion: "680"
    uid: bb2d1ab7-4e45-4d4d-a70e-9b4dc7abf2a6
  spec:
    number: 2
    template:
      canonical: 690a814759eb9d64a2acbc21e092b74c
      canonicalConfig: c7573cba8ae4e68b338cff5b2b8aca11
      config: a72dcbed7f2bf392561cf795a7105457
      digest: 26871c7f056999a1afd1844ed42fedc2
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: StatefulSet
      name: db
      uid: dd31230c-59fb-4a18-9027-c37cbfb4ddf9
  status:
    app: shop
    appGate:
      message: pre task app-migrate
      state: Waiting
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deadline: "2027-01-07T10:13:48.823964Z"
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
    - events: H4sIAAAAAAAE/5xUvY7jNhDu8xTC1KJWpGX9sEuX1BcgQIIrhuRoj7eyyJCULgvD7x6Mrd0EQQIsrrM544/fn2lCeKHVNY5m3JbS5C8hNrlgoXlbMpXGmSbRQpip+Ya++PW5UZUxykk0g+ioO4vOdU7g0JKYTOfsgGZW2AvZVVfIkexOKfuwggbZtFCDd6DhgxBQQw5bsgQang6yTwdZqKG8Rp442ptj2Pyb7S4ZYzNfyRbQ8LZ2YHxMMNTgsKANa6G1HJdijIu3WHxYn77msDIdf2E6qlW9kEqc5C+y1fKku7GZ5Lkf5W8HEugrZPpjo5WVya6GbyG9LAEdT+yy5UIJNBwsoYYVL5Qj8jpwSFDDi1/ZyU9HWp/obY9/aKCGzfPcuZNUp9aK8zQb0aEcxdSqQdjTYM1sOufmCWpIFBdvMYOWN/52z5zZ8M13RGGHTp7RnAQb8gD/SIzMfrsYFqRqsLhlyqB/B3/BZ4LP9eMDH12BLUa/8i4bDMcQNCxomiVYXJ7Mll9N+FMruH2uISbafdjyzxd8/g4QeQfZ3yu6s7YY3E+YvzxUj31nTD+eey4jxgjvATiKS3h9cHUXv8KNjUPugoYfI7O/UM6sUsPx76nmkCqMseIQdRUTVQXzCx+Ji39OWIg7QugWv7JuxVm1UrTD32Ua1WnqOy7TjNzqKwSTKe33MnJm/y8gUeTWZtCyfuMEGmin9Fqlx7AqoTJUbdFhIVfh6irc0S9oFiZ39+AK91cCNPyK92cB6n+I/U9Ztxv7sy2ckrrVUBJaiphoLaChbYWVY9dKclad5WyHeTSTkr2dh1OHY28mYVw7kJ1Uj9J1iEq0Em4//BUAAP//G7SsgcQEAAA=
      first: 14
      last: 14
    podHash: db-864bb68564
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2026-12-31T10:13:48.823964Z"
    reason: App
    sequence: 14
    startedAt: "2026-12-31T10:13:48.823964Z"
    state: Held
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    version: v2
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:47Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: failed-8e30a184-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: failed
      uid: 2112d088-5fd5-48ef-a299-16e77b1180a0
    resourceVersion: "690"
    uid: 2c4e46cb-a41f-4e4d-9220-0e1d04ba928b
  spec:
    number: 1
    template:
      canonical: 3e11a0c0ccf113d7a7c9a8eed3b90725
      canonicalConfig: 00ca969ad2dc527baebb58ab4dda877a
      config: 8bc14ae53e06f1232d60aebca0cd93ad
      digest: 6d36648faa788720f0a05094712dc6c6
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: failed
      uid: 2112d088-5fd5-48ef-a299-16e77b1180a0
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
    finishedAt: "2026-12-31T10:13:47.177035Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-31T10:13:47.177035Z"
    message: live
    passedAt: "2026-12-31T10:13:47.044112Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-31T10:13:47.016375Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-31T10:13:47.177035Z"
    podHash: 5d56cb85c7
    progress:
      replicas: 2
      since: "2026-12-31T10:13:47.044112Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 15
    startedAt: "2026-12-31T10:13:47.016298Z"
    state: Succeeded
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    tasks:
    - attempt: 1
      executor: exec
      exitCode: 0
      finishedAt: "2026-12-31T10:13:47.044112Z"
      generation: 1
      mode: blocking
      name: broken
      outcome: succeeded
      parentSpanID: dd1625a179386424
      phase: pre
      pool: default
      reason: Completed
      requestedAt: "2026-12-31T10:13:47.016405Z"
      retryDelay: 5s
      runID: failed-broken-3201da354e17
      state: Succeeded
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:49Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: failed-8e30a184-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: failed
      uid: 2112d088-5fd5-48ef-a299-16e77b1180a0
    resourceVersion: "740"
    uid: bcbade8b-af47-4036-9fc2-813a30dbc512
  spec:
    number: 2
    template:
      canonical: d23d7c9693ad05605578f4903c8be271
      canonicalConfig: 00ca969ad2dc527baebb58ab4dda877a
      config: 8bc14ae53e06f1232d60aebca0cd93ad
      digest: 5ab9dad6622147b655a0fc39781670b6
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Deployment
      name: failed
      uid: 2112d088-5fd5-48ef-a299-16e77b1180a0
  status:
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deployer: admin
    failedPhase: pre
    failingSince: "2026-12-31T10:13:49.151858Z"
    finishedAt: "2026-12-31T10:13:49.151858Z"
    goodPodHash: 5d56cb85c7
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: 'pre task broken failed: exit code 3'
    outbox:
    - events: H4sIAAAAAAAE/+yXzXLbNhDH730KzZ5JGuCXCFz7Mc21zamdHEBgaSOiAJYAHWc8fvfOirRcaZJUluJOPeObaKwXu4vdH/5ovd+gM5nBTk19zMKNHzKDQ+8/b9HFrFO2R5NFFTbZiNqPBs3euB3pnxebdP5KC1YX2FWNUJivWt0qg02bqq5cpyUr6lR0Ok8bXqiCmVZXPE/zfHUPYUB9i2Ow3oEEnjFIwBqQ0OqTXEACwU+jRpBwtWR1tWQFCcTPA60YvM2WxaOcbjl5mNqPqCNIeDRaPHznukACRkWlvYvo4hKbGobeahWtd1cfg3cUtd1S1DnL65TnacHfcyZ5IUuRsbqqWPnH4gnkPQT8a0JHBcjzBD75cdN7ZWhF91OIOIKEJR1IwKkthkGROdChQwIb66jgP+1PfzEDCXMbQAKTJZOc89ywpkmrzlRp2WCXqlyIlNe4XrecN0wxSGDEobdaBZD5A331qAJSQLT53mvaYMEUb8qU6jJvcErfUHTTtqW88gS0mgIGkH+C3aprhA/J/IP+dA9UaWUd2VKdYVkECb1qs95r1V+1U/jc+juZw8OHBIYRb62fwrutuj7DCZ+dePOrCjcgoa6astZiramI83zNwZitdfBA1VF05hJ+m5yz7hoSGCdHxdpVfD6AL80YtYkKG+rZ3ThCAsPNrs6UAySgYsTtEEHyBLbeUNJt7/Vm3mTwvj9oDLxDPUVP3UI/yZ0a0cXfB+XeGZDA0dTGlGbNuqYxJqfoO0VTcw8jDn6MFPU4zdbfDPxo8weqw9RTualh4qg0zpuDBMbSBteVzjWri061BWtavmZVqUXLMBe6FqnWQlQcy1I0bVFXImUcHn44cZbHuT+zT8pG666zU+lVXE6vgtjzPHodR3sev469UDe9KJmKNzK9WjK9V2HzRKcthkCglbAMzKrz42oYcUU4Wu1hZFCZ3jrCztE9Jg7vsYsmv6zrkjElhCorY0T3rMmngLMXUzfl5Xwon8+Hw5zOo8Ohj0U7/LvqWzQJ3bnnqhte8aZqvqJuyjeGvFqG/KLoPfG6xM2IYep3osZPUfudJJ9lDeXxqNt+vrPxR5JXyT/QiHc2rrQ3uKIrnr52JrJIwEzjTuuTtMlYw/laiCYPpKYOljivG8YDJN9JZJHU/E/z+X+oup0mTjvrbLhBc7K4qy6Hd/V8eD/KsqOgz6P4V5y9OKarN0y/Nkzv+g0eH47f4N7DEb8IUoUgSF2k4o6fls9ScY99PqP55AmvL5/w+vwJX4K9bLIXJy8+0fXbRL+2id7LE3q87cXX09vt6L22mltJrkiqPAmXQy4cyxPB8osn/8vvt78DAAD//zDY732eFgAA
      first: 22
      last: 26
    phases:
    - name: pre
      outcome: failed
      startedAt: "2026-12-31T10:13:49.035019Z"
    - name: on-failure
      outcome: succeeded
      startedAt: "2026-12-31T10:13:49.151858Z"
    podHash: 65846c97cd
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 2
      since: "2026-12-31T10:13:49.034956Z"
    reason: TaskFailed
    sequence: 26
    startedAt: "2026-12-31T10:13:49.034956Z"
    state: Failed
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    tasks:
    - attempt: 1
      executor: exec
      exitCode: 3
      finishedAt: "2026-12-31T10:13:49.151858Z"
      generation: 1
      message: exit code 3
      mode: blocking
      name: broken
      outcome: failed
      parentSpanID: 1ed6dd4d70f88dd2
      phase: pre
      pool: default
      reason: ExitCode
      requestedAt: "2026-12-31T10:13:49.035057Z"
      retryDelay: 5s
      runID: failed-broken-3063ef589ae2
      state: Failed
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:47Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: returning-4d03736d-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: returning
      uid: 5a85ad24-2eb7-4aed-84ea-834ae260b375
    resourceVersion: "738"
    uid: 1f8979d4-1484-4ccd-ba4b-73366844e8cd
  spec:
    number: 1
    template:
      canonical: ecd3740047006782439a10eadb80d02d
      canonicalConfig: bd7fefef127077debf0808d89ee3313d
      config: 9e6a0e5d930b1b322a96c0b8e03aa133
      digest: 2374ed3308785848ce2bb21d40e85842
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: returning
      uid: 5a85ad24-2eb7-4aed-84ea-834ae260b375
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
    finishedAt: "2026-12-31T10:13:47.936224Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-31T10:13:47.936224Z"
    message: live
    passedAt: "2026-12-31T10:13:47.896467Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-31T10:13:47.896467Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-31T10:13:47.936224Z"
    podHash: 865f9f465b
    progress:
      replicas: 1
      since: "2026-12-31T10:13:47.896467Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 8
    startedAt: "2026-12-31T10:13:47.874587Z"
    state: Succeeded
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:49Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: returning-4d03736d-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: returning
      uid: 5a85ad24-2eb7-4aed-84ea-834ae260b375
    resourceVersion: "808"
    uid: 981373b8-3902-49d5-8b4f-4fc98b601a6d
  spec:
    number: 2
    template:
      canonical: aa6071d6730a92248e5dfb170558875b
      canonicalConfig: bd7fefef127077debf0808d89ee3313d
      config: 9e6a0e5d930b1b322a96c0b8e03aa133
      digest: 26f54796af1ab7dc1afe1334ea27f6ca
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Deployment
      name: returning
      uid: 5a85ad24-2eb7-4aed-84ea-834ae260b375
  status:
    admitted: true
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deployer: admin
    finishedAt: "2026-12-31T10:13:49.589210Z"
    goodPodHash: 865f9f465b
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-31T10:13:49.589210Z"
    message: live
    outbox:
    - events: H4sIAAAAAAAE/+xVTY/kNBC98yta7+xkYifpJD5zgDOcQHuo2NWz2UnbwR+9jFr935GnsywgIQ27mgPS3pLU0/Oreq6X2fsndra2fKK8pjq+91tteVv985ldqgOnHNziHuvAK1Pkel0uXKvDNMp2aOexaqdGVd1k+2qcu1PVncw0zsdG0tFWsjtcETc2Fw5x8Q4asm4gsFhoTK+jgED0ORiGxsOu92HXC4H0vJWK5Uu9F+u/Sb3IQpDnD2wSND5hdoJXNwwBS4mMd4ld2g+lbVsXQ2nx7uFD9K7IWc5FjmrUsZKqauXPstGy1d1U9+Ok5C87EfQVkX/L7EpjshP46MPT6smWillzTBygseuEgKMzx40KHMUmCDwtzkLj+z/92mHQCJzyi3EQyEtB9TT2ZFVXKZ6HqiO21dgxVWPbEatjM7dDD4HA27oYitDyVt5eXC+ayvl/Ja4627RDe7RVGc79jOkVlhaN+TyX7pSAoRw5Qv+K5UyPjHfi/lA+XVHGTYsr2DJs7EVorDTXqze0Psw5Ps/+d61weyewBb4sPscfz/T4BSTyTuLtDxTfQ2Pop6M5DfNQRnPfi7sYe14cbgI2hxf/odHUbdP2TRchcKJy267wc+Rw2RFX/Atx4K3cowgtBcqCQaeQWeAjLWlxj9DgC4fnQ7gDD8kfZj7kzVJieyBnD3ShZaV5ZdxuAiGvHKHVTSAFMrxRYJeKxqYaxlEZ1dtj3x+5nzrZNmSIT0ydst08Vq1Rw6lXxsxWyqE7VY3E7bv/vjgxG8Ns2b46LvrDV8dF8ekL4+Kz3q/OjM9UZTfeMjj6b8Hx/wyOwFT+GBo/fVoTCJw5xpKC+p4C/4yXrlf9S7y8wX7/EQAA///+dg1NCggAAA==
      first: 14
      last: 15
    passedAt: "2026-12-31T10:13:49.285706Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-31T10:13:49.285706Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-31T10:13:49.589210Z"
    podHash: 7596cf7b75
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2026-12-31T10:13:49.285706Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 15
    startedAt: "2026-12-31T10:13:49.243956Z"
    state: Succeeded
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:47Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: running-1e61f236-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: running
      uid: 507f662e-6742-43e0-999b-f09c56a80261
    resourceVersion: "685"
    uid: 53997c69-cd2d-468d-bf05-fc5fb5233252
  spec:
    number: 1
    template:
      canonical: 727e0ce6dc5e0d16988b93ea3a62b5f6
      canonicalConfig: b011301631482c1e5ae039294925d55f
      config: 204fa724f503ebc55873c944190965ef
      digest: 334c4eecba090939e3244d91aa7685d7
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: StatefulSet
      name: running
      uid: 507f662e-6742-43e0-999b-f09c56a80261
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
    finishedAt: "2026-12-31T10:13:47.296012Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-31T10:13:47.296012Z"
    message: live
    passedAt: "2026-12-31T10:13:47.238970Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-31T10:13:47.219179Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-31T10:13:47.296012Z"
    podHash: running-7b85b54b99
    progress:
      replicas: 1
      since: "2026-12-31T10:13:47.238970Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 15
    startedAt: "2026-12-31T10:13:47.219125Z"
    state: Succeeded
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    tasks:
    - attempt: 1
      executor: exec
      exitCode: 0
      finishedAt: "2026-12-31T10:13:47.238970Z"
      generation: 1
      mode: blocking
      name: migrate
      outcome: succeeded
      parentSpanID: 10e7b699e9c4c12a
      phase: pre
      pool: default
      reason: Completed
      requestedAt: "2026-12-31T10:13:47.219206Z"
      retryDelay: 5s
      runID: running-migrate-e90f9755e41c
      state: Succeeded
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:48Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: running-1e61f236-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: running
      uid: 507f662e-6742-43e0-999b-f09c56a80261
    resourceVersion: "798"
    uid: 13089d63-dac4-4433-8c49-4e772b88d267
  spec:
    number: 2
    template:
      canonical: 901075371498b7cefa6f9608669d2515
      canonicalConfig: b011301631482c1e5ae039294925d55f
      config: 204fa724f503ebc55873c944190965ef
      digest: ff3d48b6f52ee8cebd5c04be65c6f93a
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: StatefulSet
      name: running
      uid: 507f662e-6742-43e0-999b-f09c56a80261
  status:
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deadline: "2026-12-31T10:19:49.057855Z"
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
    - events: H4sIAAAAAAAE/+xVTW/cNhC951cs5izKEqnvX9Bc65xa5DAkR2tlJVIlKSeGsf+9GK8cN4sW2CbIpehNEgeP772ZedLen8jZ3NKI25zy+ODXPCZMNG5zpJSHzbnJHfOE8ZQHMj5Ysl/Ll+kYMNFrldjfxVjIvq4U6UaOh1IVXW8bJSyaSlSVUqIzVS8qalupu87KphVSHp4hrmQeKcTJOxigzAvIYLIwQKlugoAMot+CIRjgbpd2t0uDDNLTyieWHvP98ErWY8kIm/5EJsEAr0U7ws8wBzKwmNB4l8ilnSCu6zwZTJN3d5+id0x9Wpi6LGQjSilU+aEshlINVZ8XddvV9W87EgzPEOmPjRy7IGUGn304zR4tn5h5i4kCDLBrggwcLhRX5HLg9kMGp8mx6/f7HNzTax0MEC4DARlsExfVRTs2jSTRtJUUlaJC9H2vxVj0pm6wK2TDrgZaWVOEoTxnEGgmjMSU+Po3WFFSU45SNYKbebnhlvlhHduiWZrMwOAWKcLwO0wLHgk+ZpcH/vQMbDZOjmvZatgPYYAZdT57g/Od3uKT9l8GCeePGayBHie/xfcLHr8DpLyAePsLxoe/aG26phtHbUbLzaN19k8XUnaZHLzYhNz+AX79anrYHLv2Yv3eir/dOp4ZjCcYYN9JyGB9ePEc1sBvmBIta4KhzGDxlvXr2ZvT5Li5q/fzN2NCX8hsyfPs8CPDYSCX7ld07y1vS1srXau+HHuNRUksYERepGfuvg+JiYftUh0uiv6J+9X1ZzZjm9l7ec4gBTR0uR4GKApBprW96qgobaFJo1FVpTrV1aaWWjYosG4bIt3WVVFVdYOiKOH87uYF3+c1/4xTmtwxlzeGmvrxUFMcSf8u1K7Zfm+sXePwSv7UtFL/p9V/Ia0+YDy9JdZCMbKsAfbtOYw+HNZABw6ow1s8WUI7T46D6Oo/13/7n/uhJKiUNkhyNK1qmkqPoijh/O7PAAAA//+BMO0ZCAkAAA==
      first: 22
      last: 23
    phases:
    - name: pre
      startedAt: "2026-12-31T10:13:49.015167Z"
    podHash: running-6868ffbcfd
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2026-12-31T10:13:49.015130Z"
    reason: TaskRunning
    sequence: 23
    startedAt: "2026-12-31T10:13:49.015130Z"
    state: Held
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    tasks:
    - attempt: 1
      deadline: "2026-12-31T10:19:49.057855Z"
      executor: exec
      generation: 1
      mode: blocking
      name: migrate
      parentSpanID: b753b5391f9ba01e
      phase: pre
      pool: default
      requestedAt: "2026-12-31T10:13:49.015190Z"
      retryDelay: 5s
      runID: running-migrate-f029543eb62f
      state: Running
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:47Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: settled-bf9c4413-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: settled
      uid: 3b0826c7-057d-4382-9770-1e054802d24c
    resourceVersion: "592"
    uid: 603cdbce-e692-46c7-b9e9-1a0b09fa6341
  spec:
    number: 1
    template:
      canonical: b93065286f8954e9a0865f6c7b6a30a8
      canonicalConfig: 1f86a605b340ced48941721a907edbc2
      config: 42f10aa49a27d9ab627faaaf0c828451
      digest: c0f8a976c59597540bc453ef32080b60
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: settled
      uid: 3b0826c7-057d-4382-9770-1e054802d24c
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
    finishedAt: "2026-12-31T10:13:48.236951Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-31T10:13:48.236951Z"
    message: live
    passedAt: "2026-12-31T10:13:48.051754Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-31T10:13:47.998572Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-31T10:13:48.236951Z"
    podHash: 6fcddfd9df
    progress:
      replicas: 1
      since: "2026-12-31T10:13:48.051754Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 15
    startedAt: "2026-12-31T10:13:47.998113Z"
    state: Succeeded
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    tasks:
    - attempt: 1
      executor: exec
      exitCode: 0
      finishedAt: "2026-12-31T10:13:48.051754Z"
      generation: 1
      mode: blocking
      name: once
      outcome: succeeded
      parentSpanID: 7a01da5d568e8250
      phase: pre
      pool: default
      reason: Completed
      requestedAt: "2026-12-31T10:13:47.998701Z"
      retryDelay: 5s
      runID: settled-once-6f28a22638a2
      state: Succeeded
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:48Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: settled-bf9c4413-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: settled
      uid: 3b0826c7-057d-4382-9770-1e054802d24c
    resourceVersion: "600"
    uid: 2f6aa30b-527e-4024-8721-698adbb60cdb
  spec:
    number: 2
    template:
      canonical: 19d443cbcb0065a94dec8a2c52f0c4c8
      canonicalConfig: 1f86a605b340ced48941721a907edbc2
      config: 42f10aa49a27d9ab627faaaf0c828451
      digest: 635f0660c6cf41da66247daa5ae9450a
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Deployment
      name: settled
      uid: 3b0826c7-057d-4382-9770-1e054802d24c
  status:
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deployer: admin
    ended: Superseded
    finishedAt: "2026-12-31T10:13:48.426194Z"
    goodPodHash: 6fcddfd9df
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: a newer template replaced it
    outbox:
    - events: H4sIAAAAAAAE/+xVPXPcNhPu/StutiYoAAQ/2/ct4tqpknGxAJYSfTyCIUDZGs3998zyKEeJ44yiiwvPuDseMIvnA88DG8KRJp976nEdUx7vwpx7msfwcKIp5ZFSGsnnCeMxX8iFxZPPRT5ioiXfV8X2JWrlS63LxpTGHnRfIRbSilLXJIzURjS1VqJqG/TWVtJ5K7Q+PEKcyd3TEocwQQcql5DB4KED3b9oBGQQw7o4gg5udj43Ox/IID3MvOLpPt8X8z+TuVc8YbUfyCXo4GnTPuE/UwQy8JjQhSnRlHZUOM/j4DANYbr5EMPEeIcT49VSV0JpUaiflexU0ZkmN7pSrfllnwTdI0T6baWJqWudwcewHMeAnlfcuMZEC3SwE4EMJjxRnJG3AxsNGRyHiaX+/2fH923QwW4uZLAOvKewstGVq4Usay9M0WjR1rUUimRpGqm9Ng4yWGgeB4cROnXmr5EwEiPi0/8YK2zfOmNUIdjAywkvuTOMbz1ZZqYzcLhGitD9CsMJbwneZ5cf/NcjsNY4TLyXlYZ9EToY0eZjcDje2DU+2PCp03B+n8G80P0Q1vj2hLevGKIuQ4L/CeMddFBXvq+9t6VhzzaNL2D8aZjgzPIgu97B/3ByNI7Eci/rxHptou8m/E3C+KpgPG5k2OgM5rtNaSYBGWBKdJoTdCqDU/DM2o7BHYfpFjKgT+TWFPh+4Dwv4R5HnoALTendjNNbDx1o2Xrf9FiQ0mXTFBfEcR0T4wtrcmG7q+45+CdG79aZlkh+o3SiGNmfDvAw0UdaDgyOa+Ow0DyiI38YEs/367LFATqQuWyqpm0jZNAjh/MRiK/rI1x3Cgu/juyvPmeQFnR0Yc6HSmFs2/S27W3fSCJqe6Oksgqbsmqob2vhKrKeyp4qRCM9Cang/OalxbFcIpFvdol+mIZ4Rz7XL6zM4vrKLLjw/l1lfgX0K7vzK9O4Cb5pRxY/OvL768gtJ/BUa8s/9s85+6JA2qLgArkq8H8twtcFPn5uxBeH3Vwfdn56Xhn2Z4CvDPqzSd885OZHyL+/kF/1oH8R+loac3Xom6LBtpIFFljXfVkLqeD85vcAAAD//4fyJK0xDQAA
      first: 22
      last: 24
    phases:
    - name: pre
      outcome: cancelled
      startedAt: "2026-12-31T10:13:48.339261Z"
    podHash: 76df7ddb54
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2026-12-31T10:13:48.339150Z"
    reason: Superseded
    sequence: 24
    startedAt: "2026-12-31T10:13:48.339150Z"
    state: Superseded
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    tasks:
    - attempt: 1
      executor: approval
      finishedAt: "2026-12-31T10:13:48.426194Z"
      generation: 1
      message: a newer template replaced it
      mode: blocking
      name: later
      outcome: cancelled
      parentSpanID: 209dd8fa3e125883
      phase: pre
      reason: Superseded
      requestedAt: "2026-12-31T10:13:48.339295Z"
      retryDelay: 5s
      runID: settled-later-71d52258454b
      state: Cancelled
      timeout: 24h0m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:48Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: settled-bf9c4413-3
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: settled
      uid: 3b0826c7-057d-4382-9770-1e054802d24c
    resourceVersion: "821"
    uid: ec4c453f-586b-4f1c-858f-3b8538cab1db
  spec:
    number: 3
    template:
      canonical: e3c96e7d9fe53a1979b82256854ba135
      canonicalConfig: 1f86a605b340ced48941721a907edbc2
      config: 42f10aa49a27d9ab627faaaf0c828451
      digest: 6e021b5446090bc52bc983441e6ac6a3
      images:
      - container: app
        image: lab.local/busybox:3
    workload:
      kind: Deployment
      name: settled
      uid: 3b0826c7-057d-4382-9770-1e054802d24c
  status:
    admitted: true
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deployer: admin
    finishedAt: "2026-12-31T10:13:48.639203Z"
    goodPodHash: 6fcddfd9df
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-31T10:13:48.639203Z"
    message: live
    outbox:
    - events: H4sIAAAAAAAE/5ySv5O7NhDF+/wVzKsljBAYUJ0i6VMlc4V+LHfcgUSQ8MXj8f+e0RknkyIzN9/O8i5vP/vemhA+yLvS0aj3OZXxLaylo3UO14V8KiOlNJMrP8P2MQftymh1fsuCbGObVo687c+GN6OwvG/7kUvTt7K32ghnuByKG+JK9kJbnIKHgigrMEwOCmS/JQGGGPbNEhROB/DpAAZDuq654uhSHsXyM/yX9iKyxm7eySYoPNsOje8vDQank7bBJ/LpGKzXdZ6sTlPwp/cYfEaaloxUV/WZi5pL8ZuolJCqGcqh77vu/PuhBHVDpD938nk7OTA80XPFzntMtEHhIAWD1wvFVed25LDA8DH57ObP/6R2tEHhiA8M+5R7pKn6+mw7XrWd443saz50XcUFVW3TV7WrGwuGjdZ5sjpC1ff8mklHykR5+r+y3IyDbRoheXbmMeE7Z5H59sXkzSSD1XukCPUHpkW/El7Y40f+64bstZ587s1O4yhCYdamnIPV88ns8WrCX0ri/sKwbnSZwh5/XfTrD4iIh0hwv+j4BoX23LuzGcahzZl9efyAccvkcWdYKMbMrTBuYSlEkUJRFxut+SoiGEadr+6GYCJtl69DyV7+z4jt+aGqGT71lCb/CgW60HZ9quYRhop9dTqRK7R3hb7oadZmJtzvDNs+59VzemnTlla9kU9QqCpet2QdtUNbddbIoR1E47SQA52bTlrZ87rSA5mqdqLqrbWGVwL3n/4OAAD//1tFgFEqBAAA
      first: 39
      last: 39
    passedAt: "2026-12-31T10:13:48.524529Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-31T10:13:48.458709Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-31T10:13:48.639203Z"
    podHash: 568d6b9f95
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 2
      since: "2026-12-31T10:13:48.524529Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 39
    startedAt: "2026-12-31T10:13:48.444837Z"
    state: Succeeded
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    tasks:
    - attempt: 1
      executor: exec
      exitCode: 0
      finishedAt: "2026-12-31T10:13:48.524529Z"
      generation: 1
      mode: blocking
      name: once
      outcome: succeeded
      parentSpanID: fa63e926379c75de
      phase: pre
      pool: default
      reason: Completed
      requestedAt: "2026-12-31T10:13:48.458746Z"
      retryDelay: 5s
      runID: settled-once-e4e6f44dbeed
      state: Succeeded
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:46Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: shop-1221bb59-1
    namespace: shop
    ownerReferences:
    - apiVersion: bookend.dev/v1alpha1
      kind: App
      name: shop
      uid: 5d962f78-46ed-4910-996b-00de46d6e82a
    resourceVersion: "647"
    uid: a452eb24-54d5-4c61-b5d2-3de7b20c64bb
  spec:
    number: 1
    template:
      canonical: e220ace2b1987f3ffe4111f19e319ec7
      canonicalConfig: 8268d3f71cffcea6fd131966fb59331a
      config: dfca82699f576e5e7c75dbbecdc4e698
      digest: 864929516091ab4cb40a9125cc9e92d2
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: App
      name: shop
      uid: 5d962f78-46ed-4910-996b-00de46d6e82a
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
    finishedAt: "2026-12-31T10:13:46.921928Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-31T10:13:46.921928Z"
    members:
    - release: api-ea7f1fb6-1
      workload: deployment/api
    - release: db-c7415ab3-1
      workload: statefulset/db
    - release: web-6b3add46-1
      workload: rollout/web
    message: live
    passedAt: "2026-12-31T10:13:46.684522Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-31T10:13:46.568748Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-31T10:13:46.921928Z"
    - name: promotion
      outcome: succeeded
      startedAt: "2026-12-31T10:13:46.921928Z"
    progress:
      paused: true
      since: "2026-12-31T10:13:46.684550Z"
      waiting: its members
    reason: Succeeded
    sequence: 16
    startedAt: "2026-12-31T10:13:46.568748Z"
    state: Succeeded
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    tasks:
    - attempt: 1
      executor: exec
      exitCode: 0
      finishedAt: "2026-12-31T10:13:46.684522Z"
      generation: 1
      mode: blocking
      name: app-migrate
      outcome: succeeded
      parentSpanID: 9d66c07950412779
      phase: pre
      pool: default
      reason: Completed
      requestedAt: "2026-12-31T10:13:46.568835Z"
      retryDelay: 5s
      runID: shop-app-migrate-216f173b6aba
      state: Succeeded
      timeout: 5m0s
    version: v1
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:48Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: shop-1221bb59-2
    namespace: shop
    ownerReferences:
    - apiVersion: bookend.dev/v1alpha1
      kind: App
      name: shop
      uid: 5d962f78-46ed-4910-996b-00de46d6e82a
    resourceVersion: "684"
    uid: 80b08d36-5609-4ad6-8aa1-be410f58e727
  spec:
    number: 2
    template:
      canonical: 5ab1a1e0d8cf9d465edface4e9dc984b
      canonicalConfig: 8268d3f71cffcea6fd131966fb59331a
      config: dfca82699f576e5e7c75dbbecdc4e698
      digest: ff855c8e37a39b8020850f49848cd884
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: App
      name: shop
      uid: 5d962f78-46ed-4910-996b-00de46d6e82a
  status:
    admitted: true
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deadline: "2026-12-31T10:19:48.851932Z"
    deployer: admin
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    members:
    - release: api-ea7f1fb6-2
      workload: deployment/api
    - release: db-c7415ab3-2
      workload: statefulset/db
    - release: web-6b3add46-2
      workload: rollout/web
    message: waiting for pre task app-migrate
    outbox:
    - events: H4sIAAAAAAAE/7SSMW/jOBCF+/sVwatJmaQlWlJ35fVX3SHFkBxnlUiiVpScDQz/9wVtJV4stggW2I7SG7755nFcjC88hiLwkdZ+KdKXOBU0TffDc+xGDoV5qJVTddhbWVnVyJKClTWRlo5LrY5VzQdzkKZ6OCNN7E88py6OaKELBYEuoEX9OQsIpLjOntFitxHuNkIILG9TVgKfik28Em+gJ52vr+6Z/YIW7xXb9ftcH5Nu9wwEAi3k47jwuGxNaJr6ztPSxXH3nOKY23dDbm+UsVIbudf/atXqfVvWRVM2Vf3fZoT2jMRfVx7zIKYSeI3zSx8pZMX3a1p4RouNDAIjDZwmyuXIeBB46caAFn9P+SPr+JDWa6RVaKw5HmpZWg6ybLSSTWOdVCpwaYPl2hAuAjP3TIlz6x9spDZGO1c1Mo9/c/zMO2fYdXCZ3wh4WhMntP+jG+iJ8Shuh/zrjBwodWOuzXFiE9GiJ1f00VO/c2t6c/Fba3B5FJhmPnVxTf8M9PQbJvpqcl/AU54t8NTHtxtEGLoRF4GBU8q8LebY93Fddq/sIHCkvDpn5M3Igd3f7afC+T1UvLKT1u0phNJes/xFJu8IORbcIB4vV4xbkuc/2khgXvucprkILDN5nmjmcUELpWStlafAprTc1AeuPNPRHnTpmHzpayVLdmwr05C2PtSukUrj8tf3AAAA//+mBp1gPwQAAA==
      first: 25
      last: 25
    phases:
    - name: pre
      startedAt: "2026-12-31T10:13:48.826019Z"
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      since: "2026-12-31T10:13:48.826019Z"
    reason: TaskRunning
    sequence: 25
    startedAt: "2026-12-31T10:13:48.826019Z"
    state: Preparing
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    tasks:
    - attempt: 1
      deadline: "2026-12-31T10:19:48.851932Z"
      executor: exec
      generation: 1
      mode: blocking
      name: app-migrate
      parentSpanID: 1f18d15e2a619733
      phase: pre
      pool: default
      requestedAt: "2026-12-31T10:13:48.826126Z"
      retryDelay: 5s
      runID: shop-app-migrate-b24e62d04cec
      state: Running
      timeout: 5m0s
    version: v2
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:47Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: verifying-0a655e6e-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: verifying
      uid: e5917cd2-e39d-477b-a7db-074226ad8dbb
    resourceVersion: "705"
    uid: 14cf59c9-503e-426a-ae0a-35f83a199237
  spec:
    number: 1
    template:
      canonical: 0d491f229253ea4254a16ac787585028
      canonicalConfig: bce7b373814359bece156e789354bb7e
      config: 5b0632a2b802a5d1f7f5624f1d5bd7cf
      digest: 848384d33febe2c6bc65f3e111636a0a
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: verifying
      uid: e5917cd2-e39d-477b-a7db-074226ad8dbb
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
    finishedAt: "2026-12-31T10:13:47.381601Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-31T10:13:47.369630Z"
    message: live
    passedAt: "2026-12-31T10:13:47.334019Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-31T10:13:47.334019Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-31T10:13:47.369630Z"
    podHash: b5549d75c
    progress:
      replicas: 1
      since: "2026-12-31T10:13:47.334019Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 15
    startedAt: "2026-12-31T10:13:47.325124Z"
    state: Succeeded
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    tasks:
    - attempt: 1
      executor: exec
      exitCode: 0
      finishedAt: "2026-12-31T10:13:47.381601Z"
      generation: 1
      mode: blocking
      name: smoke
      outcome: succeeded
      parentSpanID: 318193b91b43e04c
      phase: post
      pool: default
      reason: Completed
      requestedAt: "2026-12-31T10:13:47.369664Z"
      retryDelay: 5s
      runID: verifying-smoke-7f72cd4eb26d
      state: Succeeded
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:49Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: verifying-0a655e6e-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: verifying
      uid: e5917cd2-e39d-477b-a7db-074226ad8dbb
    resourceVersion: "819"
    uid: b3df5b73-c3cb-4400-84b3-75847bfe3fc9
  spec:
    number: 2
    template:
      canonical: 5dfe90369dd4bc5ac8ad5571920f4d26
      canonicalConfig: bce7b373814359bece156e789354bb7e
      config: 5b0632a2b802a5d1f7f5624f1d5bd7cf
      digest: ebbda8b323b6b3682bcaa71bbb5e868e
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Deployment
      name: verifying
      uid: e5917cd2-e39d-477b-a7db-074226ad8dbb
  status:
    admitted: true
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deadline: "2026-12-31T10:19:49.466408Z"
    deployer: admin
    goodPodHash: b5549d75c
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-31T10:13:49.428421Z"
    message: waiting for post task smoke
    outbox:
    - events: H4sIAAAAAAAE/+xVTW/cNhC951cs5izKJPW14rmH5trm1CKHITmylZVIVaScGMb+92J2FSc2CtRNkEOB3CTx4fHNm5knG+OJgi89DbhNuUx3cSk9LVN8mCnk8p7WcXgYw22ZMZ3KlVxcPX2Fn+OJvqDE5V3Y3qNGhZ1r5MFWfmhsVwlXOSvqWkpxrG0luuZYd3aganC90M3hEdJC7p7WNMYABlQpoYDRgwFbvYoCCkhxWx2BgZu9spu9MiggPyx84um+3A/L50XdK2bY7AdyGQx8Bu0MP8AbKMBjRhdDppB3fbgs0+gwjzHcfEgxsPJxZuVa6lYoLSr1TkmjKlP3Zd22tTz+sTOBeYREf20U2ATdFPAxrqcpoucTN20p0woG9pKggIAzpQUZDtx8KOA0Bjb9l6cp2GFg4GkcoIBtZBQ1veqc14Kq3ou666zAzlshu1rrFv3RWwsFrLRMo8MERp35bSJMxJr4/q+JhcS2aagloZ/ueM0EscZttlydLsDhliiB+RPGGW8J3hfXB/70COw3joGx7Dbsh2BgQltO0eF0Y7f0YOMno+H8voBlpfsxbuntjLffQKKuJNH/iukODDRN2/V9bf2R+3bx+SrGz2OAMxuE3HkDv20hjIHtXrfAfl1Mf2rDP+wbjwumExi47CIUsNxdvIYlJm4l5kzzksGoAubouWw7RXe6XrPEOD0bEPpEbsuRp4YfmQ9XCvn3BcNbz9ChUZJaraq2HXSFrH9A3qBHWGmJa2bd63ZF/4v0F9ef2YttYsv1uYC8oqPr9WBASiGtli3purbSV62npjlWra6OR1uppm+coNoOqtGD7Dule/JCKji/ef1mr9dJLT/imDkF9SvjrP3+OGs5jP5bnL1U+82B9pKId/GHJlX7M6n+50n1DtPpS1rNlBIHr4F9cw5DXA+cQAdOp8PnbPKEfhoDh9CLv1v//O/2XSlQ98eqpUFLJfuh7zohFZzf/B0AAP//K6Puj/wIAAA=
      first: 25
      last: 26
    passedAt: "2026-12-31T10:13:49.090562Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-31T10:13:49.090562Z"
    - name: post
      startedAt: "2026-12-31T10:13:49.428421Z"
    podHash: 5567994bd8
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2026-12-31T10:13:49.090562Z"
      waiting: every replica to be updated and available
    reason: TaskRunning
    sequence: 26
    startedAt: "2026-12-31T10:13:49.072682Z"
    state: Verifying
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    tasks:
    - attempt: 1
      deadline: "2026-12-31T10:19:49.466408Z"
      executor: exec
      generation: 1
      mode: blocking
      name: smoke
      parentSpanID: df510e621366f23a
      phase: post
      pool: default
      requestedAt: "2026-12-31T10:13:49.428455Z"
      retryDelay: 5s
      runID: verifying-smoke-b9da2a1a7c50
      state: Running
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:46Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: web-6b3add46-1
    namespace: shop
    ownerReferences:
    - apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      name: web
      uid: 94da35b5-03e0-458b-a233-45c62f38cb74
    resourceVersion: "658"
    uid: 103764f7-0491-47ed-a955-381e39244d72
  spec:
    number: 1
    template:
      canonical: fd091161d32327d73b9cf74cfee30451
      canonicalConfig: f3bf2490f5b303accbd97b802fc19460
      config: 4f9327b8e87c47b14447c9124bd525b8
      digest: ed15518934a67cc41ab03f9e7d535029
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Rollout
      name: web
      uid: 94da35b5-03e0-458b-a233-45c62f38cb74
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
    finishedAt: "2026-12-31T10:13:46.913402Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-31T10:13:46.913402Z"
    message: live
    passedAt: "2026-12-31T10:13:46.694857Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-31T10:13:46.694857Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-31T10:13:46.913402Z"
    podHash: 74fc97d6d7
    progress:
      replicas: 1
      rollout:
        promoted: true
      since: "2026-12-31T10:13:46.694857Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 10
    startedAt: "2026-12-31T10:13:46.597887Z"
    state: Succeeded
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    version: v1
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-31T10:13:48Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: web-6b3add46-2
    namespace: shop
    ownerReferences:
    - apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      name: web
      uid: 94da35b5-03e0-458b-a233-45c62f38cb74
    resourceVersion: "698"
    uid: c9003a1c-08b3-4cf2-be2c-20eb9e8b39db
  spec:
    number: 2
    template:
      canonical: f2c3568c6ae5fcfc352a28ee2c4ded6b
      canonicalConfig: f3bf2490f5b303accbd97b802fc19460
      config: 4f9327b8e87c47b14447c9124bd525b8
      digest: f01802e1df67bb6707ff4515f86c436a
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Rollout
      name: web
      uid: 94da35b5-03e0-458b-a233-45c62f38cb74
  status:
    app: shop
    appGate:
      message: pre task app-migrate
      state: Waiting
    causes:
    - image
    changed:
    - spec.containers[app].image
    cluster: default
    deadline: "2027-01-07T10:13:48.908577Z"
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
    - events: H4sIAAAAAAAE/5yUzY7jNhCE73kKoc+ihtS/eMstuQYBAiTYQ5Nsz2pHFhmSkmMYfvegbW12gCTAYG+GulH6qros4/0bra5ydMJtyVX67EMV/bL4LVcXMlWkhTBRdcE5z+trVRd2krJBZYUcTSNae6qFodqKWpKZaDTN5IxQbXGDFMjuFNPsV9CgKgklzA402El+RAJKSH6LlkDDy0H6cpBCCfkaeOJor47hv2h3xRqb+UI2g4ava4fGB9xCCQ4zWr9mWvPxRgxhmS3m2a8vX5JfmWU+M0st616oWjTqVyW1anQ7VtM4jf3w+6EE+gaJ/txoZVuqLeHi49vi0fHELlvKFEHDgQglrHimFJDXgc8DJbzNqwMNv/jHnY4d0HAhAyVsj4yn1mHTmU7IhqRou9EIrJtGtJ3t61MzWjNwwJECe0mg1b2E+Lw2o/Brn5KiNw061/aC43iq2w+UgLm2s2E7dQkWt0QJ9B8wn/GV4FP5/MGPbsAB47zyLscLxxA0LGiqxVtcXsyWrsb/pWu4fyohRNpnv6Wfz/j6HSLqIfKtnTt7C979hOkzaOhMd3LDaLoRygfQP9k7Cou/PkHdeV7hERtyDTT8GBj9TCmxRQ2X57+mOPlYYAgF308XIVKRMb3xI3GeXyNm4noQumVe2XQt60FIJeTwrkdy7IZHj07Ibb6BN4ni/ughX+x/6OO3C5dfgUAD7RSvxTEssi8MFVtwmMkVuLoCd5wXNAuTHR8E0Lf7kcYNUmZqDb89LUL5zvZ/GrzfOalt4WPV9xJyREsBI60ZNEgpLNpmGoj6piNbW2tPPZneUX8aOzW0g1Cyn7qms9iroTFtK6SC+w9/BwAA///3DrtawwQAAA==
      first: 14
      last: 14
    podHash: 5b5fd78b58
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2026-12-31T10:13:48.908577Z"
    reason: App
    sequence: 14
    startedAt: "2026-12-31T10:13:48.908577Z"
    state: Held
    stream: IIODKP6WOGJFTQGHNV5IAXZRIX
    version: v2
kind: List
metadata:
  resourceVersion: ""
