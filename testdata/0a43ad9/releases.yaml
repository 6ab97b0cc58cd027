apiVersion: v1
items:
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:43Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: api-2dba53cd-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: api
      uid: 40f8b06b-eb31-4aec-95a3-5c6abf603df0
    resourceVersion: "568"
    uid: 7ba96a37-e6b3-4652-a914-54b1cad7a6f2
  spec:
    number: 1
    template:
      config: dfca82699f576e5e7c75dbbecdc4e698
      digest: 864929516091ab4cb40a9125cc9e92d2
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: api
      uid: 40f8b06b-eb31-4aec-95a3-5c6abf603df0
  status:
    admitted: true
    app: shop
    appGate:
      state: Passed
    causes:
    - install
    cluster: default
    ended: Superseded
    finishedAt: "2026-12-26T17:36:44.250976Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-26T17:36:44.250976Z"
    message: live
    passedAt: "2026-12-26T17:36:44.107067Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-26T17:36:44.107067Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-26T17:36:44.250976Z"
    podHash: c898c866b
    progress:
      replicas: 1
      since: "2026-12-26T17:36:44.107067Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 10
    startedAt: "2026-12-26T17:36:43.796842Z"
    state: Succeeded
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    version: v1
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:46Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: api-2dba53cd-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: api
      uid: 40f8b06b-eb31-4aec-95a3-5c6abf603df0
    resourceVersion: "620"
    uid: 0a1c0615-a393-48f1-a631-9f3337ef36f1
  spec:
    number: 2
    template:
      config: dfca82699f576e5e7c75dbbecdc4e698
      digest: ff855c8e37a39b8020850f49848cd884
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Deployment
      name: api
      uid: 40f8b06b-eb31-4aec-95a3-5c6abf603df0
  status:
    app: shop
    appGate:
      message: pre task app-migrate
      state: Waiting
    causes:
    - image
    cluster: default
    deadline: "2027-01-02T17:36:46.524210Z"
    goodPodHash: c898c866b
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: 'waiting for app shop: pre task app-migrate'
    outbox:
    - events: H4sIAAAAAAAE/5yTQY/kNBCF7/yKqM5xxnY66W7fkDjAHQkJtIeyXZn1Tjo2tpNlNMp/R9WdHRACacQtcZWev1f1bGN8ocV3niZc59qVzzF1ntIcX2+01A5T6DLNhIW6rxhqWJ473UhUTo5qENhfe3G6TErg2Ctxnfq+P9PUj5MSamjeoCRyG+US4gIGVCehheDBwAcloIUS1+wIDDwdsE8HLLRQXxNXPG3dUez+Sbsp1ljtF3IVDHxrOzQ+Zhha8FjRxaXSUo9LMaU5OKwhLk9fSlwYJ9wYR0s9CqWFHn9WZ9OP5jR2F32V/fXXQwnMGxT6faWFnamhha8xv8wRPVfcvJZKGQwclNDCgjcqCbkdeEnQwktYeJI/vG/raAMDmAK0sAaun+R0sXK0gmyvxAnJieuAvRjciHYaZe8nCS1kSnNwWMConf/uO2cavvkhKbS3OPTOC57IQ/0je2Su9WbZkW7B4VqogPkNwg2fCT61jw8+egOeMYaFe3nCcBTBwIy2m6PD+cmu5dXGP4yG/VMLKdMW4lp+uuHz/xBRd5HtPaMbe0vR/4jlMxgYL95a58+XM7R3oGP8O88Iee0Gvk/MeaNS2I+B46E0U8wNptTwvkyTMjUVywsfiVt4zliJ40Do57CwQy31WUglpP4rN4M+aSU5NxNygN8g2kJ5u+eO1/MfqJkSp7OAUe03IDBAG+XXJj+KTY2NpWZNHiv5Bhff4IZhRjszGabEF5TKoAZ+wfvzh/ZvTv/V077vews1o6OEmZYKBqQU5+FqB+eU9f2FhrP3bjj1qMbhOg0XSVooP+DgTqimUZEatZAK9u/+DAAA//8R5GaDogQAAA==
      first: 15
      last: 15
    podHash: 68dbbcd787
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2026-12-26T17:36:46.524210Z"
    reason: App
    sequence: 15
    startedAt: "2026-12-26T17:36:46.524210Z"
    state: Held
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    version: v2
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:45Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: awaiting-983c5b98-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: awaiting
      uid: 1502eba6-0f34-4d9c-9a75-64d999af11bb
    resourceVersion: "634"
    uid: 418cbdf8-08fa-4bf4-b60e-04f0606e0cf3
  spec:
    number: 1
    template:
      config: 3dcd5c64196daab66ba3673ae6503e0f
      digest: f2cff7d5f73f93b089925ebf1879f8f7
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: DaemonSet
      name: awaiting
      uid: 1502eba6-0f34-4d9c-9a75-64d999af11bb
  status:
    admitted: true
    causes:
    - install
    cluster: default
    ended: Superseded
    finishedAt: "2026-12-26T17:36:45.236398Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-26T17:36:45.236398Z"
    message: live
    passedAt: "2026-12-26T17:36:45.189165Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-26T17:36:45.189165Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-26T17:36:45.236398Z"
    podHash: 798f869956
    progress:
      replicas: 1
      since: "2026-12-26T17:36:45.189165Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 9
    startedAt: "2026-12-26T17:36:45.166425Z"
    state: Succeeded
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:46Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: awaiting-983c5b98-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: awaiting
      uid: 1502eba6-0f34-4d9c-9a75-64d999af11bb
    resourceVersion: "661"
    uid: 3c2c37e4-ca56-4b6a-8ebf-186dcabb8ebf
  spec:
    number: 2
    template:
      config: 3dcd5c64196daab66ba3673ae6503e0f
      digest: a10b2be29944b82ff4544e9c1de8e1e3
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: DaemonSet
      name: awaiting
      uid: 1502eba6-0f34-4d9c-9a75-64d999af11bb
  status:
    causes:
    - image
    cluster: default
    deadline: "2026-12-27T17:36:47.076520Z"
    goodPodHash: 798f869956
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: waiting for approval of pre task sign-off
    outbox:
    - events: H4sIAAAAAAAE/+xXT2/jthO9/z6FMGdR0f8/vP2AHroo0MvuqcUehuQo4VoWVZHy7iLwdy/GltM4yKJ2sgVyyM0WiceZ4bw3j8q5DY0mMdTjMoTE37kpMUhbN3oKCX5FG+x4m8w0EHpKrKEx2N6SSfKo0LkuGiqFxqoWpapRtKR6kbW10ahUS6oXWR7dg59I72j21o0gIUtSiMEakFBcBgExeLfMmkDCzRrzzRozxBC+T7xiaJesi8kzAe8yhlnUF9IBJJx2rjBXpQ4xGAyo3RhoDOvxOE2D1RisG2++eDdyYHbLgeVpXossF3n9KWtkUcuySdKmLpvqjxUJ5D14+muhkXPM8hi+unkzODS8oofFB5pBwhosxDDilvyEvB341iCGjR0NSPjlcH0f6bQLJJzuEWJYLO/JqjQnhbVI+6IUpem06LCpRF2aruuwzzKlIIaZpsFq9CCzPf87NAFHxKc/whVdW+hKda3g0hyPKC64Ws5j2SpOLY9B4+LJg/wT7BZvCT7Hxx/86R642GhH3sulhnURJAyoksFpHG7U4r8r903msP8cwzTTzrrFf9ji7QtAsiOIM7+ivwMJbaWbVvWN7mAfw5a85yAlTM5Ed+jvokcbYuiRu+wenPI07w5dwYV7Fo5L+1DoGFbSgQTa0fw9mo+LUXCRomiZDAYyEY4mwh3aAdVAsN/vYwgzappwpjGAhDQVquhVSQ2RUbnps6rOVd2VeVVWudYdliKrFFWmqKjus65pSaQZ7P93LTWmO/QkfMA5XCEMRfRqYSiY0S8ThvOYX6kN52DMgf9UHop3eXjr8nDoCBaHmVgtwtXM1Fgb07UqM2jSotEivYaZAf3mn+ktEm9vR+H6/uGbOH0R2Kiyb3KNfZ1fONLL1zO3vJ655zm9kLHnIBcXZh3TPINeMfCr/Afzvnwn9Fsn9Lwc5vfBPZ3s1PMkYt+HfgMSThyD+EwPYsAQaDsFkFkMW2dYKNTg9MaObNHoG+klOPZ7OE2z2+HACMhz/eOE4wcDEp7qA6uMITSDHRnuwXI2Z5azylNuwZM5mWZi2IPJnJcj8L8mN7NP9YHdjKHejpYd729H7/mJE9+/0Iy0qsnqpin6FjHXbX+d5J0c/+qeLn6fVK8Xs+p6MXsa7Qvl7CkMN99PsB4/FKrqXajevFAR8uNTwv9X7fidyJCBx0+WlSNR7+boJDGR66Nppoi1K3qkXBeKyk98fvwdAAD//16Hx8eVEAAA
      first: 12
      last: 15
    phases:
    - name: pre
      startedAt: "2026-12-26T17:36:47.076475Z"
    podHash: 85c78bf7c9
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2026-12-26T17:36:46.994030Z"
    reason: ApprovalNeeded
    sequence: 15
    startedAt: "2026-12-26T17:36:46.994030Z"
    state: Held
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    tasks:
    - attempt: 1
      deadline: "2026-12-27T17:36:47.076520Z"
      executor: approval
      mode: blocking
      name: sign-off
      parentSpanID: ca6dd98b1dad037c
      phase: pre
      requestedAt: "2026-12-26T17:36:47.076520Z"
      retryDelay: 5s
      runID: awaiting-sign-off-a7b4f72caf62
      state: Awaiting
      timeout: 24h0m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:45Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: canary-8d9e5c51-1
    namespace: shop
    ownerReferences:
    - apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      name: canary
      uid: 72198e00-d188-4d7d-8c23-d93f39a0bc55
    resourceVersion: "659"
    uid: 4830b5cd-07e8-405a-8ffc-d6c7fcce41ac
  spec:
    number: 1
    template:
      config: 74165ba175b680766990386b6fd4a16f
      digest: 67517c6fd95ef38d8ba29d3b8d300499
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Rollout
      name: canary
      uid: 72198e00-d188-4d7d-8c23-d93f39a0bc55
  status:
    admitted: true
    causes:
    - install
    cluster: default
    ended: Superseded
    finishedAt: "2026-12-26T17:36:45.482351Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-26T17:36:45.482351Z"
    message: live
    passedAt: "2026-12-26T17:36:45.348194Z"
    pauses:
    - pause.1
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-26T17:36:45.348194Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-26T17:36:45.482351Z"
    podHash: 5595c697c8
    progress:
      replicas: 2
      rollout:
        promoted: true
        stepSince: "2026-12-26T17:36:45.379134Z"
        weight: 100
      since: "2026-12-26T17:36:45.379134Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 14
    startedAt: "2026-12-26T17:36:45.283624Z"
    state: Succeeded
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    tasks:
    - attempt: 1
      executor: exec
      finishedAt: "2026-12-26T17:36:45.482351Z"
      message: the Rollout did not stop at this pause
      mode: blocking
      name: judge
      outcome: skipped
      parentSpanID: e161a5bf0fd7b5f1
      phase: pause.1
      pool: default
      reason: NotReached
      requestedAt: "2026-12-26T17:36:45.482351Z"
      retryDelay: 5s
      runID: canary-judge-d0dabe496fb3
      state: Skipped
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:47Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: canary-8d9e5c51-2
    namespace: shop
    ownerReferences:
    - apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      name: canary
      uid: 72198e00-d188-4d7d-8c23-d93f39a0bc55
    resourceVersion: "753"
    uid: d21338f3-12f9-4c97-b40d-f5a05a36ba1f
  spec:
    number: 2
    template:
      config: 74165ba175b680766990386b6fd4a16f
      digest: 538f4c5fb405ee37056272a76b6751da
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Rollout
      name: canary
      uid: 72198e00-d188-4d7d-8c23-d93f39a0bc55
  status:
    admitted: true
    causes:
    - image
    cluster: default
    deadline: "2026-12-26T17:46:47.509014Z"
    goodPodHash: 5595c697c8
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: waiting for a runner of pool default to take pause.1 task judge
    outbox:
    - events: H4sIAAAAAAAE/+xXTW/jNhC991cIc2oBSaa+JR7bSxe9tN09tdjDSBzZimVRJSlng8D/vRhZDhIjLRwnC+SQmyXSo8fhvDdvaq23NKhQUYtT70K70WNodN/ryYUNDmjuwtPjiJMlFcaeiqMkKdskiOK2CtKmKoI6FSpoMxQZJnmNURvEqXcPdqRmT8Z2egAJUSjAh06BBHVZCPDB6sk0BBJWC9bVghV8cHcjryjah8viA/YF7D7iEFN9Q40DCaddS4iLjgs+KHTY6MHR4JZP4jj2XYOu08PqxuqBwXQ7BhOLOA+iOIjzL1Ehk1ymRZiJsiqSv5ZIIO/B0j8TDXyuOPXhVpttr1HxStNP1pEBCQtI8GHAHdkReTvwDYEP225QIOFPPV/VsgckHO8MfJjmPBdxVJUkRKCisgxSVaigbOIkUFXSJhWKusky8MHQ2HcNWpDxgZ96QkuMhr/8EDUoVUVZk0UBJ+X4gUtqgdFNu5oPFfvQcBlZkH9Dt8M1wVf/+INf3QOnGbuB93KSYVkECT3WYa8b7Ff1ZO9q/U3GcPjqw2ho3+nJftrh+oog0TGIVr+i3fBRyzZv87bI4ODDjqxljBJ+mbnwO2P/7IhxLbTgLFl+IyMfbqlbbxzITPgwV+Az/zz40CJX4z3o2pLZz1XEYZ4DwbfxcDc+3GLnumENEtyGvOX2Pae9nnBPXuesN3/X+/EM8E+wIFIgnZnIvx7/4XDwwRlsaERDgwMJQgRRJlShmjJWigQ2caWiQkSZKokUkooDqsqiQVXlcRXVlYoDEcHhh4sYeazHcNygpcA6NO4FOpR5r9YhpshLdehZzNfI0bOBmIDfVZWyD1Wa5ek9qtLMA5BHhQkjVpSX07FoFIkmT4uixaJR7eV0dGi3oeEGZpmHS5sKbya1psUzBPNDQLloszRN2rKqLnQN+evZmnPLf5lrODvSFTQ9i3BhUhZHwE3vem9RiSj9D2+Rf7D43bLYTHPTn23a0bU9wxr2lWi3IGFmFDdxboKPyO8DOke70c0GZKcVL9a9brbsE3wYte6fmEn6Rs3kNDtM/slb5jb+ecThkwIJ58rA+rLQnV0K+1w9cddPhLDMNW7IP9+BPPO+6eJ9T/U5Gr02uGPs0zgSm1Y0axZY2Dg3ytUqiotQhCKMZBynIl2xN1TUdkPHRvu3o+X9wvl4ZKJGM/uQ2Tyb6XiE/8vno6O8KaJrbRFimoioFCLJsaD4ch0+OYPFE148mBWvl9iCr/1lEnuO9gqNPQ/xNiboVJ5sp7i+H41mxYd8vl/5JOS5W8568MdEEyl4PLAtrPBabTz0zDQMZDzdeqyH3tKeeXByuKXjzBRGHmutd1JaRaj6bmA9fTrUPxW2NxyG/g0AAP//WIaVaI4RAAA=
      first: 24
      last: 27
    passedAt: "2026-12-26T17:36:47.216678Z"
    pauses:
    - pause.1
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-26T17:36:47.216678Z"
    - name: pause.1
      startedAt: "2026-12-26T17:36:47.508973Z"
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
        stepSince: "2026-12-26T17:36:47.493217Z"
        weight: 50
      since: "2026-12-26T17:36:47.508973Z"
      waiting: the Rollout to leave its pause (CanaryPauseStep)
    reason: TaskQueued
    sequence: 27
    startedAt: "2026-12-26T17:36:47.190104Z"
    state: Deploying
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    tasks:
    - attempt: 1
      deadline: "2026-12-26T17:46:47.509014Z"
      executor: exec
      mode: blocking
      name: judge
      parentSpanID: 7cde0c6477fa7cdf
      phase: pause.1
      pool: default
      requestedAt: "2026-12-26T17:36:47.509014Z"
      retryDelay: 5s
      runID: canary-judge-e60f5443f899
      state: Queued
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:43Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: db-790aa410-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: db
      uid: 8090c7e1-683b-4463-8285-eda4454286c9
    resourceVersion: "578"
    uid: 242bdce6-fa1a-4fab-bcf0-af239f9db6a1
  spec:
    number: 1
    template:
      config: a72dcbed7f2bf392561cf795a7105457
      digest: 35f4ad699f703280a0d52e220f5f0194
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: StatefulSet
      name: db
      uid: 8090c7e1-683b-4463-8285-eda4454286c9
  status:
    admitted: true
    app: shop
    appGate:
      state: Passed
    causes:
    - install
    cluster: default
    ended: Superseded
    finishedAt: "2026-12-26T17:36:44.220816Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-26T17:36:44.220816Z"
    message: live
    passedAt: "2026-12-26T17:36:44.108999Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-26T17:36:44.108999Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-26T17:36:44.220816Z"
    podHash: db-69d5fc6c55
    progress:
      replicas: 1
      since: "2026-12-26T17:36:44.108999Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 10
    startedAt: "2026-12-26T17:36:43.844783Z"
    state: Succeeded
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    version: v1
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:46Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: db-790aa410-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: db
      uid: 8090c7e1-683b-4463-8285-eda4454286c9
    resourceVersion: "627"
    uid: 0a87bd88-3263-4453-9bb9-3de80a205a93
  spec:
    number: 2
    template:
      config: a72dcbed7f2bf392561cf795a7105457
      digest: 26871c7f056999a1afd1844ed42fedc2
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: StatefulSet
      name: db
      uid: 8090c7e1-683b-4463-8285-eda4454286c9
  status:
    app: shop
    appGate:
      message: pre task app-migrate
      state: Waiting
    causes:
    - image
    cluster: default
    deadline: "2027-01-02T17:36:46.617711Z"
    goodPodHash: db-69d5fc6c55
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: 'waiting for app shop: pre task app-migrate'
    outbox:
    - events: H4sIAAAAAAAE/5xUTY/kNBC98yuiOscZ2/noxDducF4kJNAeynFl1jvp2NhOltGo/zuq7gwgBNKIW+KqvHqv3ottCC+0ucbRgvtamvwlxCYXLLTsa6bSONskWgkzNd/QF789N7qSOF6sG0fR6qEVXde3YrJ2Eq2jUaKWPU6tUH31BjnSfFDKPmxgQDUSavAODHwQAmrIYU8zgYGnk+zTSRZqKK+RK46O5iw2/2R7KMbY7VeaCxh4bzsxPiYYanBYcA5boa2cQzHG1c9YfNievuawMR1/ZTpa6kEoLfTwk7qYdjDd0IytbKX+5UQC8waZfttpY2Wqr+FbSC9rQMeVed1zoQQGTpZQw4ZXyhG5HdgkqOHFb7zJT6dbn+i9jz+0UMPuuT7KSc4XUmIYWyu6bmjFqMdekMOu6zs9DvMENSSKq58xg1E3frt7zmx48h1RXCaJ2CkpeCEP8I/YyOz3q2VBuoYZ90wZzK/gr/hM8Ll+PPDRG/CK0W/cywuGswgGVrTNGmZcn+yeX2343Wi4fa4hJjp82POPV3z+HyDqDnL8GdGDtcXgfsD85aF6HDprh7EfOqjvnE4DbrwlZOMNfB+Z6pVyZkkGzl+lWkKqMMaKHTNVTFQVzC98JK7+OWEhDgShW/3GIrXUFyGVkPqv5AzqclGKk7MgR/gNgs2Ujnvy2KD/ZpsockQzGFW/cwIDdFB6rdKjWJVQWar26LCQq3BzFR7oV7Qrk8MYecb9SgADP+P9DoD6b2L/VdbtdrvVUBLOFDHRVsCAlEKp1tmpW6Zlmmhx3TBKOfXdYvvFSe1aoXQ/zYoQNV0GtJ2QCm7f/REAAP//z6Fzf6cEAAA=
      first: 15
      last: 15
    podHash: db-864bb68564
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2026-12-26T17:36:46.617711Z"
    reason: App
    sequence: 15
    startedAt: "2026-12-26T17:36:46.617711Z"
    state: Held
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    version: v2
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:44Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: failed-b0d2ac27-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: failed
      uid: 317ee26f-7d81-46d4-9ff3-7922c6509279
    resourceVersion: "612"
    uid: 3653a7ca-b6e0-44ee-aaf9-4428d820d71e
  spec:
    number: 1
    template:
      config: 8bc14ae53e06f1232d60aebca0cd93ad
      digest: 6d36648faa788720f0a05094712dc6c6
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: failed
      uid: 317ee26f-7d81-46d4-9ff3-7922c6509279
  status:
    admitted: true
    causes:
    - install
    cluster: default
    ended: Superseded
    finishedAt: "2026-12-26T17:36:44.616707Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-26T17:36:44.616707Z"
    message: live
    passedAt: "2026-12-26T17:36:44.474608Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-26T17:36:44.425701Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-26T17:36:44.616707Z"
    podHash: 5d56cb85c7
    progress:
      replicas: 2
      since: "2026-12-26T17:36:44.474608Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 15
    startedAt: "2026-12-26T17:36:44.404646Z"
    state: Succeeded
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    tasks:
    - attempt: 1
      executor: exec
      exitCode: 0
      finishedAt: "2026-12-26T17:36:44.474608Z"
      mode: blocking
      name: broken
      outcome: succeeded
      parentSpanID: d92c16f4269412b4
      phase: pre
      pool: default
      reason: Completed
      requestedAt: "2026-12-26T17:36:44.425822Z"
      retryDelay: 5s
      runID: failed-broken-346892ddca98
      state: Succeeded
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:46Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: failed-b0d2ac27-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: failed
      uid: 317ee26f-7d81-46d4-9ff3-7922c6509279
    resourceVersion: "666"
    uid: 85fe462d-8a95-45a0-bbad-bf51f04b545d
  spec:
    number: 2
    template:
      config: 8bc14ae53e06f1232d60aebca0cd93ad
      digest: 5ab9dad6622147b655a0fc39781670b6
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Deployment
      name: failed
      uid: 317ee26f-7d81-46d4-9ff3-7922c6509279
  status:
    causes:
    - image
    cluster: default
    failedPhase: pre
    failingSince: "2026-12-26T17:36:47.116052Z"
    finishedAt: "2026-12-26T17:36:47.116052Z"
    goodPodHash: 5d56cb85c7
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: 'pre task broken failed: exit code 3'
    outbox:
    - events: H4sIAAAAAAAE/+yXTXPbRg/H78+n0OBM0vvC5dv1aTvNtc2pnRyWu6DNiOKy3KVjj0ffvQORliNNkkpy3MYzvoleGAuAwI9/1M6tsbeJxUZPXUj8jRsSi0Pn7jfYh6TRbYc2CdqvkxGNGy3avXE90j8vNvH8FNcSm7yUkutUrArVYJoJGxe6VHGqNIvrWtu4bhRvWFqrVNlYiNUD+AHNLY6+dT1UwBMGEbQWKijUSS4gAu+m0SBUcLVkdbVkBRGE+4FOLN4my+FRTrecPEz1RzQBKng0Wjx857pABFYHbVwfsA9LbHoYutbo0Lr+6qN3PUXdbihqwUQWcxGL7D3PK5lVaZ4wLqVUfyyeoHoAj39N2FMBhIjgkxvXndOWTkw3+YAjVLCkAxH0eoN+0GQO9NIhgnXbU8F/2r/9xQwqmNsAIphaMpE8RxRZE+e24HGa2TQum0bGeSmEyRQrRV5CBCMOXWu0h0ps6alD7ZECosv3XuOaWaGNyGOqy3zBKX1D0U2bmvISERg9efRQ/QntRl8jfIjmH/SnB6BK67YnW6ozLIdQQafrpHNGd1f15O9rd1cJ2H6IYBjxtnWTf7fR1xc44bMTZ3/V/gYqyFSRZqbMjYUtlULTC67gt6nv2/4aIhinniqzK+9c7S8NFPWE9mtq0N3sQQTDza6oFDBEoEPAzRCg4hFsnKUM686Z9XzJ4Fx30AV4h2YKjlqDfpI7PWIffh90/87SNaWWPC+V4UpJmXKKvtE0Ig8w4uDGQFGP02z9zcCPLt9utxGEURucr4QKGIvLhnGpU2OYQcmZUbVKmS50KtLSlkzHQtecsVJnshQ8b0zMOGz/d+K4jnMLJp90G9r+OjkVUPL5gJKEl/MAdRztZYg69kI99KLwkW/weR3wea/9+glAG/SewFnBMh2rxo2rYcQVEWe1541Fbbu2J7IcfpdS8fl36aLhbizLCiWbIisVSpWdNdwUZvJiGiV9PgLS8xFwmNNlADj0sSiAf9Zui7KgL+elGoXzjCnxFY2SvmHidWDiF00rwOuSKCP6qdtJEzcF43YqehYnlMej+vr5rg3/J5EUfUY/vGvDyjiLK/pk09POpJIR2GncyXOSKgkr86JgghWeWHdwxFWWFaWH6DtJJRKM/2o+/6U22+nZuGn71t+gPVmiqefzWZ3P50dxdRT0ZaD+irMXJ7F6I/EPTeJdc8HjhvcNtG2PEMVVlqt8x6fzF63jze8sLfbYyjNzTx7i7PlDnF0+xEuwzxvexcmLD232NrQ/9NDuRQZtWXsJ9bRkHS1Wq7lvqhUJjif5cTj6ByJDyIIxfuFwf3nR+jsAAP//BbuwAQ0WAAA=
      first: 22
      last: 26
    phases:
    - name: pre
      outcome: failed
      startedAt: "2026-12-26T17:36:46.959295Z"
    - name: on-failure
      outcome: succeeded
      startedAt: "2026-12-26T17:36:47.116052Z"
    podHash: 65846c97cd
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 2
      since: "2026-12-26T17:36:46.878051Z"
    reason: TaskFailed
    sequence: 26
    startedAt: "2026-12-26T17:36:46.878051Z"
    state: Failed
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    tasks:
    - attempt: 1
      executor: exec
      exitCode: 3
      finishedAt: "2026-12-26T17:36:47.116052Z"
      message: exit code 3
      mode: blocking
      name: broken
      outcome: failed
      parentSpanID: b9a31795c1553341
      phase: pre
      pool: default
      reason: ExitCode
      requestedAt: "2026-12-26T17:36:46.959363Z"
      retryDelay: 5s
      runID: failed-broken-b3ef79331a42
      state: Failed
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:45Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: returning-2854d70b-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: returning
      uid: 8aace8ae-29a3-4471-8b70-030c81e61762
    resourceVersion: "676"
    uid: 1eb385c1-3aac-4f00-ac3f-5ca8d863af65
  spec:
    number: 1
    template:
      config: 9e6a0e5d930b1b322a96c0b8e03aa133
      digest: 2374ed3308785848ce2bb21d40e85842
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: returning
      uid: 8aace8ae-29a3-4471-8b70-030c81e61762
  status:
    admitted: true
    causes:
    - install
    cluster: default
    ended: Superseded
    finishedAt: "2026-12-26T17:36:45.711534Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-26T17:36:45.711534Z"
    message: live
    passedAt: "2026-12-26T17:36:45.643794Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-26T17:36:45.643794Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-26T17:36:45.711534Z"
    podHash: 865f9f465b
    progress:
      replicas: 1
      since: "2026-12-26T17:36:45.643794Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 8
    startedAt: "2026-12-26T17:36:45.611921Z"
    state: Succeeded
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:47Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: returning-2854d70b-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: returning
      uid: 8aace8ae-29a3-4471-8b70-030c81e61762
    resourceVersion: "746"
    uid: 58ce29d4-111d-4042-9d95-2aba51eb7f06
  spec:
    number: 2
    template:
      config: 9e6a0e5d930b1b322a96c0b8e03aa133
      digest: 26f54796af1ab7dc1afe1334ea27f6ca
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Deployment
      name: returning
      uid: 8aace8ae-29a3-4471-8b70-030c81e61762
  status:
    admitted: true
    causes:
    - image
    cluster: default
    finishedAt: "2026-12-26T17:36:47.468850Z"
    goodPodHash: 865f9f465b
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-26T17:36:47.468850Z"
    message: live
    outbox:
    - events: H4sIAAAAAAAE/+xVPZPkNBDN+RWuF8teS2P5QzEBxBBBXdCSevd867GMJM+xNTX/ndKN7w4oguUOAqrIXO7np9fdes82hGdefeP5kfYlN+lt2BrP2xJezrzmJnLe4zqvT03khSlxs8wXblSlR8dq8l0tpfR113aqnvyka0WWtGQ7PLZ9LbvqirSxu3BMc1hhIJsWArOHgX4dBQRS2KNjGDwceh8OvRDIL1upeL40R7H5g9SLLAS7fccuw+Aj5iB4dcMQ8JTJhTXzmo9DaduW2VGew/rwLoW1yJnPRY5qVV9LVav+RzmYU2+6oen6cdQ/HUQwVyT+Zee1NCY7gfchPi+BfKm4ZU+ZIwwOnRBY6cxpowJHWRMEnufVw+DbT/s6YDCInPcPi4PAPhfUSOR4JK7VRKe66wZZj3Zo6/bUulFyL4e+dBl5Kz0lGHkTOEZZNJXzf09cq1F3fmhtXT67n6FfsdKicT/b0p0ScLQnTjA/Yz7TE+ONuD+UV1eUcdO8FmwZNo4iDBayzRIcLQ92Ty82/GoUbm8EtsiXOezp+zM9fQGJvJME/x2ltzAY9NS7x8EOGjcBv8cPy4ZB28ipHVqVIPBI5WpdEWzieDkQV/wlSxnppwELFDfB5LizwHua87w+wYAvHF+qeAdWOVSWq33zlNlXtPqKLjQvZBfG7XYTyJEcbxR5zUVZW8uT73sa+1GdfDfqybaD61yrrNdysJOsPUvnH6VuB2351E91K3H75u97I+3OMXv2r04EXX11Iuhi6C9LhM96vzoWPlOV6/9vZoP+Pxv+A9kQmcofwOCHj56AwJlTKqlm7kb/U4KoTkmlU0mW/A9Z+LcAAAD//y4WHybQBwAA
      first: 14
      last: 15
    passedAt: "2026-12-26T17:36:47.278148Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-26T17:36:47.278148Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-26T17:36:47.468850Z"
    podHash: 7596cf7b75
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2026-12-26T17:36:47.278148Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 15
    startedAt: "2026-12-26T17:36:47.226725Z"
    state: Succeeded
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:44Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: running-685b4579-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: running
      uid: aa9319c9-5f9a-4b89-8bfc-54c63f533e13
    resourceVersion: "629"
    uid: 63436688-3d51-4741-9807-9083163ce17a
  spec:
    number: 1
    template:
      config: 204fa724f503ebc55873c944190965ef
      digest: 334c4eecba090939e3244d91aa7685d7
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: StatefulSet
      name: running
      uid: aa9319c9-5f9a-4b89-8bfc-54c63f533e13
  status:
    admitted: true
    causes:
    - install
    cluster: default
    ended: Superseded
    finishedAt: "2026-12-26T17:36:44.820295Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-26T17:36:44.820295Z"
    message: live
    passedAt: "2026-12-26T17:36:44.773928Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-26T17:36:44.745442Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-26T17:36:44.820295Z"
    podHash: running-7b85b54b99
    progress:
      replicas: 1
      since: "2026-12-26T17:36:44.773928Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 15
    startedAt: "2026-12-26T17:36:44.726554Z"
    state: Succeeded
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    tasks:
    - attempt: 1
      executor: exec
      exitCode: 0
      finishedAt: "2026-12-26T17:36:44.773928Z"
      mode: blocking
      name: migrate
      outcome: succeeded
      parentSpanID: 0400c99c231094c8
      phase: pre
      pool: default
      reason: Completed
      requestedAt: "2026-12-26T17:36:44.745565Z"
      retryDelay: 5s
      runID: running-migrate-75d4424bb3a1
      state: Succeeded
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:46Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: running-685b4579-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: running
      uid: aa9319c9-5f9a-4b89-8bfc-54c63f533e13
    resourceVersion: "646"
    uid: 94625944-4966-46a2-a653-d8cf59e6f802
  spec:
    number: 2
    template:
      config: 204fa724f503ebc55873c944190965ef
      digest: ff3d48b6f52ee8cebd5c04be65c6f93a
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: StatefulSet
      name: running
      uid: aa9319c9-5f9a-4b89-8bfc-54c63f533e13
  status:
    causes:
    - image
    cluster: default
    deadline: "2026-12-26T17:46:47.005105Z"
    goodPodHash: running-7b85b54b99
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: waiting for a runner of pool default to take pre task migrate
    outbox:
    - events: H4sIAAAAAAAE/+yXTZPbNg/H78+n0OAsydSrJR6fUzM9dZJTOzlAJGQzlkWVpJzs7Pi7d2DL3Xibadfe5JCZvVkmBwIg4Ic/Omt3NOpUU4/zEFK/tVPqAwbq58FTSN08jmbcpI4GQk+p0TQG0xvSaR61ZZ1XbVkmZVvXSVljnmBdFYluVF+1VPeNyJOsiR7BT6QO5LyxI0jIUgExGA0SXmgCYvB2dopAwmpxerU4DTGEh4lPNB3S5fBbDh8yNjN3n0gFkHC5uZi5LXaIQWNAZcdAY1jej9M0GIXB2HH1yduRPTN79iwXeZ1keZLXH7K1LGpZrlMhKlGWvy+WQD6Cpz9nGjnIrInhs3W7waLmEzXMPpADCYu3EMOIe/IT8nXg7wYx7MzISX2/fMD3dLkHEtz5S0IMs+FLiG2RtapNqr7FpOyaNmm6XiVVqeqir4qCsgJicDQNRqEHmR35aeAyYJf49U9mk7qpurJatwmn5vyGl3xbjmPedxxaHoPC2ZMH+QeYPW4IPsbnH/zXI3Cy0Yx8l1MNyyFIGLBLB6twWHWzf+jsF5nD8WMMk6ODsbN/t8fNHUaysxGrf0G/vYq1bvq+U72GYwx78p6dlTBZHW3Rb6Ml10n9dDGGHrnsHsF2ntzhVCWcx381zxn/O/8xfEYTzLgBCXQg9xC582EUbNRRNE8aA+kIRx3hAc2A3UBwPB5jCA4VTehoDCBBiERj1faVqOusLuumLQqd9bWqOhKVqivMk25dZLjOMp3VZVO0dSIyOP7v5p6Ztugp8QFdoJcjo309Mlru9fuQce3za6lxbY0L/oeCo30Dx88CjlNlMDYcMUfCzT1aNUVeImLRroXqRZOIm3o0oN+ljmeO5+ZcJku6NxuHgS6jP1meE6p0qSrVtE2vopewPcnFq/s4F7f38bO47m3gZ2ZuSc8y03lgvUIdZKL6tjrIxVuT/yxN7ubTlD9Jross+FZHsVZEvwMJyynEV4CIAUOg/RRAZjHsrWZydINVOxYEMUzWDlfykL6QmoNlzcg/+Qry/H8/4fhOg4Tn9GAGLTRgXcLK1c4BJBRCeO5CHuL/fwD5TM2WFzW71Ovk7MbhnsE2T9NJgqLbsISDbQiTXK2yfJ2KVKSZzPNSlCvWeZp6MxqWzr+eRewHzsbxSTZNjjiAkxx28zmE/0joV9F8V6fulFRFr2vsqipfd2tBQt2Ia3fW3ukiAtMX7l959noInxan+8TUxdt7KfyPqH80W1lmv21eP8Xm5Qh5y5YnVvw200wavt7HltqLeusiPC1l5CLbR8zKaJnnvDsF3FE0OYqYwNETfzWhHszIpL1e4K+R9x33q78CAAD//9gEGO2QEQAA
      first: 18
      last: 21
    phases:
    - name: pre
      startedAt: "2026-12-26T17:36:47.005044Z"
    podHash: running-6868ffbcfd
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2026-12-26T17:36:46.963733Z"
    reason: TaskQueued
    sequence: 21
    startedAt: "2026-12-26T17:36:46.963733Z"
    state: Held
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    tasks:
    - attempt: 1
      deadline: "2026-12-26T17:46:47.005105Z"
      executor: exec
      mode: blocking
      name: migrate
      parentSpanID: 58324aaa3970cf08
      phase: pre
      pool: default
      requestedAt: "2026-12-26T17:36:47.005105Z"
      retryDelay: 5s
      runID: running-migrate-e5d4c5c898fc
      state: Queued
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:45Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: settled-16d752aa-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: settled
      uid: 37f5357c-7d8b-4f24-9457-f6d787fc33f1
    resourceVersion: "510"
    uid: 4fc04249-de48-4830-b8a9-3a7849bf1869
  spec:
    number: 1
    template:
      config: 42f10aa49a27d9ab627faaaf0c828451
      digest: c0f8a976c59597540bc453ef32080b60
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: settled
      uid: 37f5357c-7d8b-4f24-9457-f6d787fc33f1
  status:
    admitted: true
    causes:
    - install
    cluster: default
    ended: Superseded
    finishedAt: "2026-12-26T17:36:45.935794Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-26T17:36:45.935794Z"
    message: live
    passedAt: "2026-12-26T17:36:45.874183Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-26T17:36:45.839921Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-26T17:36:45.935794Z"
    podHash: 6fcddfd9df
    progress:
      replicas: 1
      since: "2026-12-26T17:36:45.874183Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 15
    startedAt: "2026-12-26T17:36:45.820223Z"
    state: Succeeded
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    tasks:
    - attempt: 1
      executor: exec
      exitCode: 0
      finishedAt: "2026-12-26T17:36:45.874183Z"
      mode: blocking
      name: once
      outcome: succeeded
      parentSpanID: 8f10bf88d0a88474
      phase: pre
      pool: default
      reason: Completed
      requestedAt: "2026-12-26T17:36:45.840021Z"
      retryDelay: 5s
      runID: settled-once-b679dc7f13ec
      state: Succeeded
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:46Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: settled-16d752aa-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: settled
      uid: 37f5357c-7d8b-4f24-9457-f6d787fc33f1
    resourceVersion: "524"
    uid: fef65e1c-c8fd-42a6-8d7f-242c0a680992
  spec:
    number: 2
    template:
      config: 42f10aa49a27d9ab627faaaf0c828451
      digest: 635f0660c6cf41da66247daa5ae9450a
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Deployment
      name: settled
      uid: 37f5357c-7d8b-4f24-9457-f6d787fc33f1
  status:
    causes:
    - image
    cluster: default
    ended: Superseded
    finishedAt: "2026-12-26T17:36:46.161065Z"
    goodPodHash: 6fcddfd9df
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: a newer template replaced it
    outbox:
    - events: H4sIAAAAAAAE/+xVPZPbNhTs/Ss0ryZ4BAiBFNukiGunSsYFPh58tCiCAUDZNxr998yjeM7FiTOyFM+4cHdHYBa7+96uTAh7HF3p0Ot5yGV6DFPpcBrC0wHHXCbMeUBXZp32ZUQbokNXsnLQGWO5nrLlP2YcN63llhvJNx692iK3zLbeMSm0Yq1rPBNS2EqrttrtBBNic4I0oT1iTH0YoQNeVlBA76ADj1dBQAEpzNEidPCw6nlY9UAB+WmiE4fHcj0s/y7myAlhNu/RZujg+dKK8L85AgU4nbUNY8Yxr6z0NA291bkP48P7FEbi2x+Ir6iEYlwwoX7lTVerTqqSK16p7W8rEnQnSPjHjCNJF6KADyHuh6AdndhhThkjdLAKgQJGfcA0aboONGgoYN+PZPXPnya+XoMO1uFCAXNPd+rGb+ttY1njWsOkF5Lt5LZhXrmmbbyta08iI04kKUHHzwVEHFAnJEb0+l+wjCvXbIXWjAZ4eeGanSF+88GQMlGA1XPCBN3v0B/0O4S3xeUP+nQC8lr3I90lp2E9hA4GbcohWD08mDk9mfCxE3B+W8AU8diHOb0+6Hc3gPALSHC/6PQIHTTK+cY5s5WweKFpxB38pEeLw4DkbZxHMmdxeHX8X+JEe6HTfmFOUy1gelxsJcZQgM4ZD1OGjhdwCI4kmiHYfT++gwLwI9o5B1oGPU0xHPVACDrimN9MenztaE1cazjWrdy1zskGL4zTPGTiF+Zsw7KY9iX5Z0Vv5gljQrdIOmBKNIwO9GbEDxg3RI46YhNxGrRFt+kz4bs5LrsPHVRl1aiq2SUowGtK4gmQdvME971yPheQo7Z40UtPVbSzvHXO+bp2leFWma1vnamr1stamIrxVjWq2dZaall7tWMVh/Mrc2VbrltfLkNivh/79IiuFFe2Yn1/K9bUaV/Xil8gfWM9fgGN8vtNa7D+UYPfeQ0uoYDn5or/WTHn4h8dwSVP9P3rM/15w7GbMp0+Vd3VeZb351nenucXhO/M8gukb55j+SPH33mO7/pZ/jzXu0qq+sZcY6WR76xQXhpnW8kqDudXfwYAAP//EdRXZ9oMAAA=
      first: 22
      last: 24
    phases:
    - name: pre
      outcome: cancelled
      startedAt: "2026-12-26T17:36:46.084924Z"
    podHash: 76df7ddb54
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2026-12-26T17:36:46.070602Z"
    reason: Superseded
    sequence: 24
    startedAt: "2026-12-26T17:36:46.070602Z"
    state: Superseded
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    tasks:
    - attempt: 1
      executor: approval
      finishedAt: "2026-12-26T17:36:46.161065Z"
      message: a newer template replaced it
      mode: blocking
      name: later
      outcome: cancelled
      parentSpanID: dd8b1e38498dd47e
      phase: pre
      reason: Superseded
      requestedAt: "2026-12-26T17:36:46.084986Z"
      retryDelay: 5s
      runID: settled-later-bd1b8c1c1b41
      state: Cancelled
      timeout: 24h0m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:46Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: settled-16d752aa-3
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: settled
      uid: 37f5357c-7d8b-4f24-9457-f6d787fc33f1
    resourceVersion: "755"
    uid: fb115bcc-49bf-4c85-9fd8-161f36d2a625
  spec:
    number: 3
    template:
      config: 42f10aa49a27d9ab627faaaf0c828451
      digest: 6e021b5446090bc52bc983441e6ac6a3
      images:
      - container: app
        image: lab.local/busybox:3
    workload:
      kind: Deployment
      name: settled
      uid: 37f5357c-7d8b-4f24-9457-f6d787fc33f1
  status:
    admitted: true
    causes:
    - image
    cluster: default
    finishedAt: "2026-12-26T17:36:46.406150Z"
    goodPodHash: 6fcddfd9df
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-26T17:36:46.406150Z"
    message: live
    outbox:
    - events: H4sIAAAAAAAE/5ySP4/UMBDFez5FNLWdjeP8dU0BPRXoirE9vstdYofY2WO12u+OzGVBQhQnusTz9OY3b0aH8ELelpYc7nMq41NYS0vrHC4L+VRGSmkmW76G7WUOaMtoMP/LwmkhWm0Mb0bteGOGlo/ODlx0wsnO1tjVLZdjcYW4kjnTFqfgQYEoK2AwWVDg9LssgEEM+2YIFJwO4NMBDAzSZc0VS+fyKJZ/055F9tj1M5kECu6yw+P9QwMDiwlN8Il8Ohrjus6TwTQFf3qOwWekaclIdVV3XNS87r6IXslONX059GM79F8PJ1BXiPR9J5+nkyODO3qumHmPiTZQcJACA48LxRWzHPKygMHL5HOaH39v7ZCBgmN9wGCfskb2rpVtb3hvB80bVzd8bNqeu872Q++MlC5HtdGaR4qg6huDjWbCSJkod/9jy0Vn+7ZG5DmZtw7vOYvMty86TyYZGNwjRVDfYFrwkeCBvX3kpyvkrHHyWZuThqMICmbU5RwMzie9x4sOP5SE2wODdaPzFPb4ecHH/zARbybBfsL4BArabrCdHt3Ywo3BQjFmSAVuC0shihSKutjueTFwmE/sCkFH2s6/riIH90+/HO16D5rBK05p8o+ggM60Xe6uuYWmYl8tJrIFelvgGacZ9Uxwu90YpA0NrbiRT6CgqvgwiNEJanCsHaG2VmvZ2lESVVJXDXHhuq41zmknHDYV8krA7cPPAAAA///KcnxHDQQAAA==
      first: 39
      last: 39
    passedAt: "2026-12-26T17:36:46.266655Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-26T17:36:46.205659Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-26T17:36:46.406150Z"
    podHash: 568d6b9f95
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 2
      since: "2026-12-26T17:36:46.266655Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 39
    startedAt: "2026-12-26T17:36:46.185331Z"
    state: Succeeded
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    tasks:
    - attempt: 1
      executor: exec
      exitCode: 0
      finishedAt: "2026-12-26T17:36:46.266655Z"
      mode: blocking
      name: once
      outcome: succeeded
      parentSpanID: ce062ace4b30e8e2
      phase: pre
      pool: default
      reason: Completed
      requestedAt: "2026-12-26T17:36:46.205718Z"
      retryDelay: 5s
      runID: settled-once-ff8aeb9cb1a5
      state: Succeeded
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:43Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: shop-0798c34b-1
    namespace: shop
    ownerReferences:
    - apiVersion: bookend.dev/v1alpha1
      kind: App
      name: shop
      uid: 004fec6e-84f7-4a54-8ddb-4efb7c85c241
    resourceVersion: "580"
    uid: ac8ab899-933b-4082-9056-f8ce0edcfbd8
  spec:
    number: 1
    template:
      config: dfca82699f576e5e7c75dbbecdc4e698
      digest: 864929516091ab4cb40a9125cc9e92d2
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: App
      name: shop
      uid: 004fec6e-84f7-4a54-8ddb-4efb7c85c241
  status:
    admitted: true
    causes:
    - install
    cluster: default
    ended: Superseded
    finishedAt: "2026-12-26T17:36:44.278492Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-26T17:36:44.278492Z"
    members:
    - release: api-2dba53cd-1
      workload: deployment/api
    - release: db-790aa410-1
      workload: statefulset/db
    - release: web-8f418ab8-1
      workload: rollout/web
    message: live
    passedAt: "2026-12-26T17:36:44.078953Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-26T17:36:43.853488Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-26T17:36:44.278492Z"
    - name: promotion
      outcome: succeeded
      startedAt: "2026-12-26T17:36:44.278492Z"
    progress:
      paused: true
      since: "2026-12-26T17:36:44.079018Z"
      waiting: its members
    reason: Succeeded
    sequence: 16
    startedAt: "2026-12-26T17:36:43.853488Z"
    state: Succeeded
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    tasks:
    - attempt: 1
      executor: exec
      exitCode: 0
      finishedAt: "2026-12-26T17:36:44.078953Z"
      mode: blocking
      name: app-migrate
      outcome: succeeded
      parentSpanID: 1d265e5d0d0eca82
      phase: pre
      pool: default
      reason: Completed
      requestedAt: "2026-12-26T17:36:43.853745Z"
      retryDelay: 5s
      runID: shop-app-migrate-e6533d48a54f
      state: Succeeded
      timeout: 5m0s
    version: v1
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:46Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: shop-0798c34b-2
    namespace: shop
    ownerReferences:
    - apiVersion: bookend.dev/v1alpha1
      kind: App
      name: shop
      uid: 004fec6e-84f7-4a54-8ddb-4efb7c85c241
    resourceVersion: "625"
    uid: 54f5b935-a042-46c4-bac2-f7d188345b54
  spec:
    number: 2
    template:
      config: dfca82699f576e5e7c75dbbecdc4e698
      digest: ff855c8e37a39b8020850f49848cd884
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: App
      name: shop
      uid: 004fec6e-84f7-4a54-8ddb-4efb7c85c241
  status:
    admitted: true
    causes:
    - image
    cluster: default
    deadline: "2026-12-26T17:42:46.789352Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    members:
    - release: api-2dba53cd-2
      workload: deployment/api
    - release: db-790aa410-2
      workload: statefulset/db
    - release: web-8f418ab8-2
      workload: rollout/web
    message: waiting for pre task app-migrate
    outbox:
    - events: H4sIAAAAAAAE/6xSsXKkOBDN7ytcL0YMCAk0yi68/KK7ctCSGi82g1gE43VNzb9vaYztrd3EtbWZ4HW/9/p1uxifeApl4J62cS3TlziXNM8fj8c4TBxKeadVr92x0YIqJYVqvRKOvBR9F2pjGqWdVkLquwvSzP7MSxriBIu6rFBgCLDQn6NAgRS3xTMsDrvDw+4QBdaXOSOBz+UO3hzvRs91bt/cI/sVFm8Ve/vHXO+T7n0SBQKt5OO08rTuIjTP4+BpHeJ0eExxyvLDKcvLSrailkK2/9adbVqr2tKotqn1fzsT7AWJv2485UmkLvAcl6cxUsiIH7e08gKL3RoKTHTiNFMuR/aHAk/DFGDx95w/Mo53aLtlWlWqZ9+yMKrvhCKthAnBCcW967zRXqoa1wILj0yJs/QPNKLqjsY3yok8/yvjZxadzW4nl/3LAp62xAn2fwwnemDcF6+P/OuCnCgNU67NeWIHYTGSK8foaTy4Lb24+M1KXO8LzAufh7ilf0708Bsk9Y3kzG8XeJa4FjhxStmcxRLHMW7r4ZkdCvSUD+WCfAc5nY8l/VS4vCWIZ3bC9Ko25MwtuF8CuN4EXwO6/DnKdSHPMy08rbCoKtH6vum5l85zo0ytSR2VMh07Hbpj1RnhSGsVyHd9aBTJRlQ1rn99DwAA//9E7ejX9wMAAA==
      first: 25
      last: 25
    phases:
    - name: pre
      startedAt: "2026-12-26T17:36:46.616557Z"
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      since: "2026-12-26T17:36:46.616557Z"
    reason: TaskRunning
    sequence: 25
    startedAt: "2026-12-26T17:36:46.616557Z"
    state: Preparing
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    tasks:
    - attempt: 1
      deadline: "2026-12-26T17:42:46.789352Z"
      executor: exec
      mode: blocking
      name: app-migrate
      parentSpanID: 4d2b50099abf0b24
      phase: pre
      pool: default
      requestedAt: "2026-12-26T17:36:46.616743Z"
      retryDelay: 5s
      runID: shop-app-migrate-3bfaa1bd5a10
      state: Running
      timeout: 5m0s
    version: v2
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:44Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: verifying-6f5d6558-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: verifying
      uid: d918e5ed-ee7b-4f4a-9a08-79479ed925f6
    resourceVersion: "637"
    uid: 940be57c-f80e-43cc-999d-c839ba42c4ea
  spec:
    number: 1
    template:
      config: 5b0632a2b802a5d1f7f5624f1d5bd7cf
      digest: 848384d33febe2c6bc65f3e111636a0a
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Deployment
      name: verifying
      uid: d918e5ed-ee7b-4f4a-9a08-79479ed925f6
  status:
    admitted: true
    causes:
    - install
    cluster: default
    ended: Superseded
    finishedAt: "2026-12-26T17:36:45.037224Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-26T17:36:45.014587Z"
    message: live
    passedAt: "2026-12-26T17:36:44.958625Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-26T17:36:44.958625Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-26T17:36:45.014587Z"
    podHash: b5549d75c
    progress:
      replicas: 1
      since: "2026-12-26T17:36:44.958625Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 15
    startedAt: "2026-12-26T17:36:44.944398Z"
    state: Succeeded
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    tasks:
    - attempt: 1
      executor: exec
      exitCode: 0
      finishedAt: "2026-12-26T17:36:45.037224Z"
      mode: blocking
      name: smoke
      outcome: succeeded
      parentSpanID: 49c8346fd31265ce
      phase: post
      pool: default
      reason: Completed
      requestedAt: "2026-12-26T17:36:45.014642Z"
      retryDelay: 5s
      runID: verifying-smoke-6bc013cd298b
      state: Succeeded
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:47Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: verifying-6f5d6558-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: verifying
      uid: d918e5ed-ee7b-4f4a-9a08-79479ed925f6
    resourceVersion: "739"
    uid: 75f1c14c-47c8-4f61-b194-327d9f7f1b7b
  spec:
    number: 2
    template:
      config: 5b0632a2b802a5d1f7f5624f1d5bd7cf
      digest: ebbda8b323b6b3682bcaa71bbb5e868e
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Deployment
      name: verifying
      uid: d918e5ed-ee7b-4f4a-9a08-79479ed925f6
  status:
    admitted: true
    causes:
    - image
    cluster: default
    deadline: "2026-12-26T17:46:47.423790Z"
    goodPodHash: b5549d75c
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-26T17:36:47.423740Z"
    message: waiting for a runner of pool default to take post task smoke
    outbox:
    - events: H4sIAAAAAAAE/+yXQY/bNhOG79+vEOYsySJFixaPH3po0FPRnFrkQIojr2JJVEnKibHwfy/G1m5iI0Ht3fQQYG+WNRi9HHKeeWmc2+Foc4utnvuYhwc35Ran3h0GHGO+R9+1h27c5h571AHzvttjzhO5blnDRJMJ2Wwy0VYsM6wWWcmlrVvZMiNNxlnyCGHCZo8+dG4EBSwvIIXOggJ5WwpIIbjZNwgKVove1aIXUoiHid5Y3OfLy/xC6v6UYDYfsYmg4ClmSXDzgiEFq6Nu3BhxjMtH9TT1XaNj58bVx+BGktMNJIcXvMoYz3j1nklVVkrIXPBSij+XRKAeIeDfM460MM5S+OT8rnfa0pumn0NEDwoWnZDCqAcMk6ZwoG2CFHbdaEHBL8/7tYSBgueNgxTmjqJszTa4RpshSpOJVuis1sUmk7WQNdqar9sKUvA49V2jAyh2pKfTrpMm+v7XibOqXdtqvd5kVJzzN+QNW0oa58HQ6ngKjZ4DBlB/QTfoLcKH9PyD/noEKrfuRoqlYsPyEhT02uS9a3S/MnM4GPdZcTh+SGHyuO/cHN4NevuCJOycxNlfdXgABet1JetaGLuBYwp29qfNBgVFXrK6rEWAFFpNR+sRnAno90vEI3wzC5X0ucApUDeBin7GFD7pLnbjFhTgHv0h8efAJLrEYDJPVke0iR5tove667XpEY7HYwrR6wYn7XGMpKzITC24rTZlLZtKGi2QS1kwK+xGFKaRVSYZ27CmabGuLRasyAoGx//d3xvTgw6Yhah9RHszFXjyairQkXshFS41vxoPl+lI13/JCf7GiZ+AE6czAQomFyJxI97doM26lGXJbWVKvmHrzb0NGnXY5Z7mS6DOXKZIHga3wy9DPTs9Z61s66rWpW1Le+NgL1/fwuX9g/1qVS/u3as8t1dnGd40ll7jAurvuIDyrbt/gu7280h+6GSqnm3WN1qJ3KAOO1BwajNIL7mQgo4RhymCYikMzhIxTO+aHZmAFCbn+gsDiJ+xmaMjV0g/KUTTzP9j0uM7CwquoUHoWRhAgsmaujmCgrIoyLec5vb/D6Cu7Kp4tqt1QSd18m7r9UBAm6cJyWVqvyWHBg8xTmq1YlzmRV7kTHEuCrEiG2ex7caOvPFvZ5v6nopx/GKXJo+0gJPh9fN5Cf9Sz69W80NFvdBGtcIYbrVZG1vytpT3UvrporI4v5sNlHg9fcX99L1W+2L8Xif6Uabpe1gVb1j9GbCKmq7Q6sSJ32eckQg6YAh0L1RP16OkdT7RiZ/HEX3i2oQ4mSwjnO5KUe8wIeeVEH2TJ/Za1LbvRoIsv7icX9LuB16n/gkAAP//WEH4mFwRAAA=
      first: 21
      last: 24
    passedAt: "2026-12-26T17:36:47.104346Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-26T17:36:47.104346Z"
    - name: post
      startedAt: "2026-12-26T17:36:47.423740Z"
    podHash: 5567994bd8
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2026-12-26T17:36:47.104346Z"
      waiting: every replica to be updated and available
    reason: TaskQueued
    sequence: 24
    startedAt: "2026-12-26T17:36:47.067293Z"
    state: Verifying
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    tasks:
    - attempt: 1
      deadline: "2026-12-26T17:46:47.423790Z"
      executor: exec
      mode: blocking
      name: smoke
      parentSpanID: c537332d6b328158
      phase: post
      pool: default
      requestedAt: "2026-12-26T17:36:47.423790Z"
      retryDelay: 5s
      runID: verifying-smoke-f7f969a3df3d
      state: Queued
      timeout: 5m0s
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:43Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: web-8f418ab8-1
    namespace: shop
    ownerReferences:
    - apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      name: web
      uid: 96f4fb2c-de88-445e-adcc-928cab00f33f
    resourceVersion: "595"
    uid: efe7b6df-679f-43dc-94d9-e7f1e8d65b47
  spec:
    number: 1
    template:
      config: 4f9327b8e87c47b14447c9124bd525b8
      digest: ed15518934a67cc41ab03f9e7d535029
      images:
      - container: app
        image: lab.local/busybox:1
    workload:
      kind: Rollout
      name: web
      uid: 96f4fb2c-de88-445e-adcc-928cab00f33f
  status:
    admitted: true
    app: shop
    appGate:
      state: Passed
    causes:
    - install
    cluster: default
    ended: Superseded
    finishedAt: "2026-12-26T17:36:44.256099Z"
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    liveAt: "2026-12-26T17:36:44.256099Z"
    message: live
    passedAt: "2026-12-26T17:36:44.108022Z"
    phases:
    - name: pre
      outcome: succeeded
      startedAt: "2026-12-26T17:36:44.108022Z"
    - name: post
      outcome: succeeded
      startedAt: "2026-12-26T17:36:44.256099Z"
    podHash: 74fc97d6d7
    progress:
      replicas: 1
      rollout:
        promoted: true
      since: "2026-12-26T17:36:44.108022Z"
      waiting: every replica to be updated and available
    reason: Succeeded
    sequence: 11
    startedAt: "2026-12-26T17:36:43.908917Z"
    state: Succeeded
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    version: v1
- apiVersion: bookend.dev/v1alpha1
  kind: Release
  metadata:
    creationTimestamp: "2026-12-26T17:36:46Z"
    finalizers:
    - bookend.dev/events
    generation: 1
    name: web-8f418ab8-2
    namespace: shop
    ownerReferences:
    - apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      name: web
      uid: 96f4fb2c-de88-445e-adcc-928cab00f33f
    resourceVersion: "635"
    uid: 7f6ba112-7be4-4559-a3e1-efa85b79d898
  spec:
    number: 2
    template:
      config: 4f9327b8e87c47b14447c9124bd525b8
      digest: f01802e1df67bb6707ff4515f86c436a
      images:
      - container: app
        image: lab.local/busybox:2
    workload:
      kind: Rollout
      name: web
      uid: 96f4fb2c-de88-445e-adcc-928cab00f33f
  status:
    app: shop
    appGate:
      message: pre task app-migrate
      state: Waiting
    causes:
    - image
    cluster: default
    deadline: "2027-01-02T17:36:46.753349Z"
    goodPodHash: 74fc97d6d7
    limits:
      deploy: 1h0m0s
      grace: 1m0s
      missingTask: 10m0s
      pause: 168h0m0s
      queue: 10m0s
    message: 'waiting for app shop: pre task app-migrate'
    outbox:
    - events: H4sIAAAAAAAE/5yTQY+kNhCF7/kVqM42g91gaN9yS65RpEiJ9lDGxSw7NHZs051Ri/8eVTerjZREGu0NXKXn71U9uxDeaPW1pwm3pdT5c4h1CssStlLfyNWJFsJM9Q3nMq+vta76yThUSsveUSvbrjtLPJGSNOHQuf7sh/MgVVfdIUcar5TyHFawoOoGBMweLPST+YgECMhhSyOBhZeD9OUgBQHlPXLF07U+iv+ivSrW2NwXGgtY+Np2aHzALQjwWHAMa6G1HDdijMs8YpnD+vIlh5VZ5guz6EYbqbTU5lfV25OxranPyphW/34ogb1Dpj83WtmW6gTcQnpbAnqujMuWCyWwcCCCgBUvlCNyO/B6QMDbvHqw8Et47OnoAQs3ciBge8z4bKZ2cnqUnoZBtm1HEv04yrMeRnRNM51OEwhIFJd5xAxW7fy38LYZha99SsphatWAbpA8jqd6/4EQMNd2cWxHCxhxy5TB/gHzBV8JPonnBx/dgQeM88q9PF44imBhQVcvYcTlxW353YW/rIb9k4CY6DqHLf98wdfvEFEPkW/pvLK3GPxPmD+Dhc51k+8H17ELjBGO2e88I+SdW/gxMueFcmY/Fm7PJ1JNIVUYY8XLslVMVBXMb3wkL/NrwkKcBUK/zCs71I3uZaNko7+Fpu9Op/bMoZmQo3uH4DKl6yN0vJ7/QU0UOZoZrBJfgcACXSm9V+lZrEqoHFVb9FjIV7j6Cq84L+gWJjteP9j7Lp7W75ALU1v47WkRxD9s/6fBfd93ASXhSBETrQUsNI1sXdc0pEhPqFXXDY0btOtPo/aDIT042frJGGO8Gsy5N42RjYL9h78DAAD//6IfJxOmBAAA
      first: 15
      last: 15
    podHash: 5b5fd78b58
    previousImages:
    - container: app
      image: lab.local/busybox:1
    progress:
      replicas: 1
      since: "2026-12-26T17:36:46.753349Z"
    reason: App
    sequence: 15
    startedAt: "2026-12-26T17:36:46.753349Z"
    state: Held
    stream: 5IP76LLXUQCWW4E2TQN5GNCY4K
    version: v2
kind: List
metadata:
  resourceVersion: ""
