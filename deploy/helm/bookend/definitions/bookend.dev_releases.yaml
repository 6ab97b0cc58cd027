---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: releases.bookend.dev
spec:
  group: bookend.dev
  names:
    categories:
    - bookend
    kind: Release
    listKind: ReleaseList
    plural: releases
    shortNames:
    - bkrel
    singular: release
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.workload.kind
      name: Kind
      type: string
    - jsonPath: .spec.workload.name
      name: Workload
      type: string
    - jsonPath: .status.state
      name: State
      type: string
    - jsonPath: .status.causes
      name: Causes
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.message
      name: Message
      type: string
    - jsonPath: .status.deadline
      name: Deadline
      priority: 1
      type: string
    - jsonPath: .spec.template.images[0].image
      name: Image
      priority: 1
      type: string
    - jsonPath: .status.reason
      name: Reason
      priority: 1
      type: string
    - jsonPath: .status.steps
      name: Steps
      priority: 1
      type: string
    - jsonPath: .status.ended
      name: Ended
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Release is one attempt to bring one pod template of one workload
          live. The watcher makes it; people add actions.
        properties:
          apiVersion:
            description: APIVersion defines the versioned schema of this representation
              of an object.
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
            type: string
          metadata:
            type: object
          spec:
            description: ReleaseSpec says which template is released. Only Actions
              may change, and only by growing.
            properties:
              actions:
                default: []
                description: |-
                  Actions are people's requests. Each needs the RBAC verb of its type on releases.
                  The list is never absent, so that one JSON patch can add to its end.
                items:
                  description: Action is a person's request on a release.
                  properties:
                    actor:
                      description: Actor is filled in by admission.
                      type: string
                    enforced:
                      description: Enforced lets a skip or an unhold pass over enforced
                        tasks.
                      type: boolean
                    group:
                      description: 'Group is filled in by admission: one of the actor''s
                        groups that the approval asks for.'
                      type: string
                    images:
                      description: Images, if set, are those that the person saw.
                        The action is refused if the release brings any other.
                      items:
                        maxLength: 1024
                        type: string
                      maxItems: 1024
                      type: array
                    nextUntil:
                      description: NextUntil makes a skip apply to the next release
                        instead, if that starts before this time.
                      format: date-time
                      type: string
                    policy:
                      description: Policy makes a skip pass over the enforced tasks,
                        and no others.
                      type: boolean
                    reason:
                      maxLength: 1024
                      type: string
                    restore:
                      description: Restore makes a retry or a skip apply to the release
                        that was rolled back, whose template then returns.
                      type: boolean
                    steps:
                      description: Steps are the tasks that the person saw, like pre/backup.
                        The action is refused if it would affect any other.
                      items:
                        maxLength: 320
                        type: string
                      maxItems: 256
                      type: array
                    task:
                      description: Task is the one to run, or limits a skip, approval
                        or rejection to one task.
                      maxLength: 253
                      type: string
                    type:
                      description: ActionType is what a person asks for, and the RBAC
                        verb that they need for it.
                      enum:
                      - retry
                      - skip
                      - approve
                      - reject
                      - unhold
                      - dismiss
                      - run
                      type: string
                  required:
                  - type
                  type: object
                maxItems: 400
                type: array
              adopted:
                description: Adopted is set when the workload ran before Bookend saw
                  it.
                type: boolean
              number:
                description: Number counts the workload's releases from 1.
                format: int32
                minimum: 1
                type: integer
              template:
                description: Template identifies a pod template without holding any
                  of its values but the images.
                properties:
                  canonical:
                    description: Digest covers the whole template, and ConfigDigest
                      all but the images and the restart time.
                    type: string
                  canonicalConfig:
                    type: string
                  config:
                    type: string
                  digest:
                    description: JSONDigest and JSONConfig cover the same in the template's
                      JSON. Only an earlier Bookend wrote them.
                    type: string
                  images:
                    items:
                      description: Image is the image of one container.
                      properties:
                        container:
                          type: string
                        image:
                          type: string
                      required:
                      - container
                      - image
                      type: object
                    type: array
                  restart:
                    description: Restart covers the restart time.
                    type: string
                type: object
              workload:
                description: WorkloadRef names a workload in the Release's namespace.
                properties:
                  kind:
                    enum:
                    - Deployment
                    - StatefulSet
                    - DaemonSet
                    - Rollout
                    - App
                    type: string
                  name:
                    type: string
                  uid:
                    description: |-
                      UID is a type that holds unique ID values, including UUIDs.  Because we
                      don't ONLY use UUIDs, this is an alias to string.
                    type: string
                required:
                - kind
                - name
                - uid
                type: object
            required:
            - number
            - template
            - workload
            type: object
          status:
            description: Status is written whole, so the API server need not track
              who owns each of its fields.
            properties:
              admitted:
                description: Admitted is set once pods with PodHash may run.
                type: boolean
              answers:
                description: Answers are to spec.actions, in the same order.
                items:
                  description: Answer is what came of an action.
                  properties:
                    accepted:
                      type: boolean
                    message:
                      type: string
                  required:
                  - accepted
                  type: object
                type: array
              app:
                description: App is the app that the workload belongs to, and AppGate
                  where that app's pre tasks stand.
                type: string
              appGate:
                description: AppGate says whether an app lets a member go on.
                properties:
                  message:
                    type: string
                  state:
                    description: AppGateState is where an app's pre tasks stand for
                      one member.
                    type: string
                type: object
              appWarnings:
                description: AppWarnings is how many of those the workload has taken
                  over from its app.
                format: int32
                type: integer
              apply:
                description: Apply says whether the deploy tool may still change the
                  definitions of the release's tasks.
                properties:
                  definitions:
                    description: Definitions is a digest of the tasks that belong
                      to the apply. It is empty if none does.
                    type: string
                  leftImages:
                    description: |-
                      LeftImages and LeftLabels are what the release before had, and this one has not.
                      A Task that still has one of them is probably about to be changed.
                    items:
                      type: string
                    type: array
                  leftLabels:
                    additionalProperties:
                      type: string
                    type: object
                  phases:
                    description: Phases do not pass before then, because a new definition
                      could give them a task to wait for.
                    items:
                      description: Phase is a point of a release at which tasks run.
                        Prefix + Phase is the annotation that lists them.
                      type: string
                    type: array
                  settlesBy:
                    description: SettlesBy is set until the apply has settled, and
                      is the latest time at which it does.
                    format: date-time
                    type: string
                type: object
              blocker:
                description: Blocker is what has to be over before the pre tasks start.
                properties:
                  failed:
                    description: Failed is set if it has failed, and the release with
                      it.
                    type: boolean
                  message:
                    type: string
                  reason:
                    type: string
                  workload:
                    description: Workload is the other workload, like deployment/web,
                      if there is one.
                    type: string
                type: object
              causes:
                items:
                  description: Cause is a way in which a template differs from the
                    last one that passed.
                  enum:
                  - install
                  - image
                  - config
                  - restart
                  - rollback
                  type: string
                type: array
              changed:
                description: Changed are the paths of the fields in which the template
                  differs from the last one that passed.
                items:
                  type: string
                type: array
              cluster:
                type: string
              commit:
                type: string
              commitTime:
                format: date-time
                type: string
              danger:
                description: Danger says why the template that serves during the hold
                  can no longer start a pod.
                type: string
              deadline:
                description: Deadline is when the current wait ends.
                format: date-time
                type: string
              deletedAt:
                description: DeletedAt is when the watcher saw that the workload was
                  gone.
                format: date-time
                type: string
              deployer:
                description: Deployer is the user who last changed the template.
                type: string
              ended:
                description: Ended is Superseded, Deleted or Unmanaged once this is
                  no longer the workload's current release.
                type: string
              failedAfterPass:
                description: FailedAfterPass is set once it has failed with its new
                  pods let out.
                type: boolean
              failedMember:
                description: FailedMember is the failure of a member that an app's
                  release last failed with.
                type: string
              failedPhase:
                description: FailedPhase is the phase in which a task failed the release.
                type: string
              failingSince:
                description: FailingSince is the first failure since the workload's
                  last success.
                format: date-time
                type: string
              finishedAt:
                format: date-time
                type: string
              goodPodHash:
                description: GoodPodHash is the revision that a rollback returns to.
                type: string
              inherited:
                description: Inherited are attempts of earlier releases that were
                  still out when this one began.
                items:
                  description: InheritedTask is an attempt that outlived its release,
                    or its task.
                  properties:
                    after:
                      items:
                        type: string
                      type: array
                    approval:
                      description: Approval says who has to approve, if that is more
                        than any one person.
                      properties:
                        count:
                          description: Count is how many people must approve. It defaults
                            to 1.
                          format: int32
                          maximum: 10
                          minimum: 1
                          type: integer
                        groups:
                          description: Groups, if set, takes approvals only from a
                            member of one of these Kubernetes groups.
                          items:
                            maxLength: 253
                            minLength: 1
                            type: string
                          maxItems: 16
                          type: array
                        notDeployer:
                          description: NotDeployer takes no approval from anyone whose
                            change of the template is in the release.
                          type: boolean
                      type: object
                    approvedBy:
                      description: ApprovedBy are the users who have approved this
                        attempt.
                      items:
                        type: string
                      type: array
                    attached:
                      description: Attached is set for a ClusterTask that joined by
                        itself, and that is not listed.
                      type: boolean
                    attempt:
                      format: int32
                      type: integer
                    cancelOnSuperseded:
                      type: boolean
                    deadline:
                      description: Deadline is when the watcher stops waiting for
                        the task's definition or attempt.
                      format: date-time
                      type: string
                    definition:
                      description: Definition is a digest of what the task runs. An
                        attempt counts only for the definition that it ran.
                      type: string
                    dismissed:
                      description: Dismissed is set on an attempt whose result no
                        longer counts. It keeps its lock until it has really ended.
                      type: boolean
                    enforced:
                      type: boolean
                    executor:
                      description: Executor is the way in which a task runs.
                      type: string
                    exitCode:
                      format: int32
                      type: integer
                    failures:
                      description: Failures counts the attempts that used up retries.
                      format: int32
                      type: integer
                    finishedAt:
                      format: date-time
                      type: string
                    generation:
                      description: Generation is that of the Task or ClusterTask.
                      format: int64
                      type: integer
                    inApply:
                      description: InApply is set if the apply that brought the template
                        may bring a new definition too.
                      type: boolean
                    irreversible:
                      type: boolean
                    jobs:
                      description: Jobs are those that a `wait` has found by its selector.
                      items:
                        description: AwaitedJob is a Job that a deploy tool made,
                          in the same namespace.
                        properties:
                          name:
                            type: string
                          uid:
                            description: |-
                              UID is a type that holds unique ID values, including UUIDs.  Because we
                              don't ONLY use UUIDs, this is an alias to string.
                            type: string
                        required:
                        - name
                        - uid
                        type: object
                      type: array
                    lock:
                      description: Lock is held while the attempt is out. It is NAMESPACE/NAME,
                        or for a ClusterTask NAME alone.
                      type: string
                    message:
                      type: string
                    missing:
                      description: Missing is set while no Task or ClusterTask has
                        this name.
                      type: boolean
                    mode:
                      description: Mode says what a task means to its release.
                      enum:
                      - blocking
                      - advisory
                      - non-blocking
                      type: string
                    name:
                      type: string
                    needs:
                      description: Needs says what is missing, if that is not a Task.
                      type: string
                    notBefore:
                      description: NotBefore is the end of the retry delay.
                      format: date-time
                      type: string
                    outcome:
                      type: string
                    parentSpanID:
                      description: ParentSpanID is the span of the phase that the
                        attempt was requested in.
                      type: string
                    phase:
                      description: Phase is a point of a release at which tasks run.
                        Prefix + Phase is the annotation that lists them.
                      type: string
                    pool:
                      type: string
                    reason:
                      type: string
                    redefined:
                      description: Redefined is the definition that runs next, because
                        the task has changed since its latest attempt was requested.
                      properties:
                        after:
                          items:
                            type: string
                          type: array
                        approval:
                          description: Approval says who has to approve, if that is
                            more than any one person.
                          properties:
                            count:
                              description: Count is how many people must approve.
                                It defaults to 1.
                              format: int32
                              maximum: 10
                              minimum: 1
                              type: integer
                            groups:
                              description: Groups, if set, takes approvals only from
                                a member of one of these Kubernetes groups.
                              items:
                                maxLength: 253
                                minLength: 1
                                type: string
                              maxItems: 16
                              type: array
                            notDeployer:
                              description: NotDeployer takes no approval from anyone
                                whose change of the template is in the release.
                              type: boolean
                          type: object
                        attached:
                          description: Attached is set for a ClusterTask that joined
                            by itself, and that is not listed.
                          type: boolean
                        cancelOnSuperseded:
                          type: boolean
                        definition:
                          description: Definition is a digest of what the task runs.
                            An attempt counts only for the definition that it ran.
                          type: string
                        enforced:
                          type: boolean
                        executor:
                          description: Executor is the way in which a task runs.
                          type: string
                        generation:
                          description: Generation is that of the Task or ClusterTask.
                          format: int64
                          type: integer
                        inApply:
                          description: InApply is set if the apply that brought the
                            template may bring a new definition too.
                          type: boolean
                        irreversible:
                          type: boolean
                        missing:
                          description: Missing is set while no Task or ClusterTask
                            has this name.
                          type: boolean
                        mode:
                          description: Mode says what a task means to its release.
                          enum:
                          - blocking
                          - advisory
                          - non-blocking
                          type: string
                        name:
                          type: string
                        needs:
                          description: Needs says what is missing, if that is not
                            a Task.
                          type: string
                        phase:
                          description: Phase is a point of a release at which tasks
                            run. Prefix + Phase is the annotation that lists them.
                          type: string
                        pool:
                          type: string
                        retries:
                          format: int32
                          type: integer
                        retryDelay:
                          type: string
                        timeout:
                          type: string
                        timeoutCoversRetries:
                          description: TimeoutCoversRetries starts no attempt once
                            Timeout has passed since the first.
                          type: boolean
                      required:
                      - mode
                      - name
                      - phase
                      type: object
                    release:
                      type: string
                    releaseNumber:
                      format: int32
                      type: integer
                    releaseUID:
                      description: |-
                        UID is a type that holds unique ID values, including UUIDs.  Because we
                        don't ONLY use UUIDs, this is an alias to string.
                      type: string
                    requestedAt:
                      format: date-time
                      type: string
                    reruns:
                      description: Reruns counts the attempts whose result did not
                        count for that reason.
                      format: int32
                      type: integer
                    retries:
                      format: int32
                      type: integer
                    retryDelay:
                      type: string
                    retryUntil:
                      description: RetryUntil is the time after which no attempt starts.
                      format: date-time
                      type: string
                    runID:
                      description: RunID is the attempt's id, and the name of its
                        Job.
                      type: string
                    skippedRunID:
                      description: SkippedRunID is that of the attempt that had failed
                        when a person skipped the task.
                      type: string
                    state:
                      description: TaskState is where a task stands in one release.
                      type: string
                    timeout:
                      type: string
                    timeoutCoversRetries:
                      description: TimeoutCoversRetries starts no attempt once Timeout
                        has passed since the first.
                      type: boolean
                    validUntil:
                      description: ValidUntil is when a window that has passed closes.
                        If its phase has not passed by then, it waits again.
                      format: date-time
                      type: string
                    wait:
                      description: TaskWait is what keeps a task from starting or
                        passing, although its turn has come.
                      properties:
                        lock:
                          description: Lock is the one that it waits for.
                          type: string
                        message:
                          type: string
                        reason:
                          description: Reason is the release's while it waits for
                            this, like LockHeld.
                          type: string
                        since:
                          description: Since is when the wait began. It is the task's
                            place in a lock's queue.
                          format: date-time
                          type: string
                        workloads:
                          description: Workloads are those that it waits for.
                          items:
                            description: AwaitedWorkload is a workload or an app in
                              the same namespace.
                            properties:
                              kind:
                                type: string
                              name:
                                type: string
                              until:
                                description: Until is Ready, Released or Condition.
                                type: string
                            required:
                            - kind
                            - name
                            - until
                            type: object
                          type: array
                      required:
                      - message
                      - reason
                      - since
                      type: object
                    withdrawn:
                      description: Withdrawn is set on a queued attempt that is to
                        run only if a runner has it already.
                      type: boolean
                  required:
                  - mode
                  - name
                  - phase
                  - release
                  - releaseNumber
                  - releaseUID
                  - state
                  type: object
                type: array
              irreversible:
                description: Irreversible names a task that has started since the
                  last success, and after which nothing is rolled back.
                type: string
              labels:
                additionalProperties:
                  type: string
                description: Labels are those that the workload had when the release
                  began.
                type: object
              lastLive:
                description: LastLive is set only if the last template that passed
                  was never live, so that PreviousImages did not serve.
                properties:
                  images:
                    description: Images is empty if no template has been live.
                    items:
                      description: Image is the image of one container.
                      properties:
                        container:
                          type: string
                        image:
                          type: string
                      required:
                      - container
                      - image
                      type: object
                    type: array
                type: object
              limits:
                description: Limits are the deadlines in force when the release began.
                properties:
                  deploy:
                    type: string
                  grace:
                    type: string
                  missingTask:
                    type: string
                  pause:
                    type: string
                  queue:
                    type: string
                required:
                - deploy
                - grace
                - missingTask
                - pause
                - queue
                type: object
              liveAt:
                format: date-time
                type: string
              maxRestarts:
                description: MaxRestarts is the workload's bookend.dev/max-restarts.
                format: int32
                type: integer
              members:
                description: Members take part in an app's release.
                items:
                  description: Member is a workload's release that takes part in an
                    app's.
                  properties:
                    carried:
                      description: Carried is set if it took part in the app's release
                        before this one, which did not succeed.
                      type: boolean
                    exempt:
                      description: 'Exempt is set if it does not wait for the app''s
                        pre tasks: it calls for none of them, or is past them.'
                      type: boolean
                    images:
                      description: Images are its template's, and NewImages those
                        that its last template to pass did not have.
                      items:
                        type: string
                      type: array
                    newImages:
                      items:
                        type: string
                      type: array
                    release:
                      type: string
                    workload:
                      description: Workload is written like deployment/web.
                      type: string
                  required:
                  - release
                  - workload
                  type: object
                type: array
              message:
                type: string
              missed:
                description: Missed names the blocking tasks that a person skipped
                  in an earlier release, and that had not passed since.
                items:
                  type: string
                type: array
              needsPod:
                description: |-
                  NeedsPod is set once pods of this template were asked for and had yet to come up. The release is then not live
                  at zero replicas.
                type: boolean
              nextSkips:
                items:
                  description: Action is a person's request on a release.
                  properties:
                    actor:
                      description: Actor is filled in by admission.
                      type: string
                    enforced:
                      description: Enforced lets a skip or an unhold pass over enforced
                        tasks.
                      type: boolean
                    group:
                      description: 'Group is filled in by admission: one of the actor''s
                        groups that the approval asks for.'
                      type: string
                    images:
                      description: Images, if set, are those that the person saw.
                        The action is refused if the release brings any other.
                      items:
                        maxLength: 1024
                        type: string
                      maxItems: 1024
                      type: array
                    nextUntil:
                      description: NextUntil makes a skip apply to the next release
                        instead, if that starts before this time.
                      format: date-time
                      type: string
                    policy:
                      description: Policy makes a skip pass over the enforced tasks,
                        and no others.
                      type: boolean
                    reason:
                      maxLength: 1024
                      type: string
                    restore:
                      description: Restore makes a retry or a skip apply to the release
                        that was rolled back, whose template then returns.
                      type: boolean
                    steps:
                      description: Steps are the tasks that the person saw, like pre/backup.
                        The action is refused if it would affect any other.
                      items:
                        maxLength: 320
                        type: string
                      maxItems: 256
                      type: array
                    task:
                      description: Task is the one to run, or limits a skip, approval
                        or rejection to one task.
                      maxLength: 253
                      type: string
                    type:
                      description: ActionType is what a person asks for, and the RBAC
                        verb that they need for it.
                      enum:
                      - retry
                      - skip
                      - approve
                      - reject
                      - unhold
                      - dismiss
                      - run
                      type: string
                  required:
                  - type
                  type: object
                type: array
              noPodRan:
                description: NoPodRan is set if the release went live at zero replicas,
                  until its pods have come up.
                type: boolean
              observeOnly:
                description: ObserveOnly is set when Bookend holds nothing for this
                  release.
                type: boolean
              order:
                description: Order is something that the watcher has to do to the
                  workload.
                type: string
              otherDeployers:
                description: OtherDeployers changed it while it was held, or changed
                  another member of the app.
                items:
                  type: string
                type: array
              outage:
                description: Outage is set from when the old pods are stopped for
                  mid tasks, until a release passes. No pod starts meanwhile.
                type: string
              outbox:
                description: Outbox holds the events that may not be published yet.
                items:
                  description: OutboxEntry is the events that one write added.
                  properties:
                    events:
                      description: 'Events is gzip of one line for each: its subject,
                        its id and its message, with a space between them.'
                      format: byte
                      type: string
                    first:
                      description: First and Last are their sequence numbers.
                      format: int64
                      type: integer
                    last:
                      format: int64
                      type: integer
                  required:
                  - events
                  - first
                  - last
                  type: object
                type: array
              owed:
                description: UnverifiedCauses are causes of earlier releases that
                  never succeeded. Tasks after the pre phase run for these too.
                items:
                  description: Cause is a way in which a template differs from the
                    last one that passed.
                  enum:
                  - install
                  - image
                  - config
                  - restart
                  - rollback
                  type: string
                type: array
              passedAt:
                format: date-time
                type: string
              pauses:
                description: Pauses are the Rollout pauses that the workload hands
                  to Bookend, whether or not a task runs for these causes.
                items:
                  description: Phase is a point of a release at which tasks run. Prefix
                    + Phase is the annotation that lists them.
                  type: string
                type: array
              phases:
                items:
                  description: PhaseStatus is a phase that has started.
                  properties:
                    name:
                      description: Phase is a point of a release at which tasks run.
                        Prefix + Phase is the annotation that lists them.
                      type: string
                    outcome:
                      description: Outcome is empty while the phase runs.
                      type: string
                    startedAt:
                      format: date-time
                      type: string
                  required:
                  - name
                  - startedAt
                  type: object
                type: array
              podHash:
                description: PodHash is the controller's hash of the template.
                type: string
              previousImages:
                items:
                  description: Image is the image of one container.
                  properties:
                    container:
                      type: string
                    image:
                      type: string
                  required:
                  - container
                  - image
                  type: object
                type: array
              problem:
                description: Problem says why the workload's settings cannot be followed.
                type: string
              progress:
                description: Progress is what the workload's controller last reported.
                properties:
                  awaitsPerson:
                    description: AwaitsPerson is set if no timer will end that pause.
                    type: boolean
                  drainingUntil:
                    description: DrainingUntil is how long old pods are waited for,
                      once every new one is available.
                    format: date-time
                    type: string
                  paused:
                    type: boolean
                  replicas:
                    format: int32
                    type: integer
                  rollout:
                    description: RolloutProgress is where an Argo Rollout stands.
                    properties:
                      aborted:
                        type: boolean
                      analysis:
                        type: string
                      experiment:
                        type: string
                      pause:
                        type: string
                      promoted:
                        type: boolean
                      step:
                        format: int32
                        type: integer
                      stepSince:
                        format: date-time
                        type: string
                      weight:
                        format: int32
                        type: integer
                    type: object
                  since:
                    description: Since is when the wait for the controller began,
                      or its last step.
                    format: date-time
                    type: string
                  stalledAfter:
                    description: StalledAfter is the progress deadline, while the
                      controller says that it was exceeded.
                    type: string
                  trouble:
                    description: Trouble says what keeps the new pods from being ready.
                    type: string
                  waiting:
                    type: string
                type: object
              reason:
                description: Reason is a code for what the release waits for, or for
                  how it ended.
                type: string
              recreates:
                description: Recreates is set if the workload has the strategy Recreate.
                type: boolean
              retries:
                description: Retries counts how often the release went on after a
                  failure.
                format: int32
                type: integer
              reverted:
                description: Reverted is set once Bookend has decided to roll this
                  release back.
                type: boolean
              rollback:
                description: Rollback is the workload's bookend.dev/rollback.
                type: boolean
              rollbackAlways:
                description: RollbackAlways is set if that is "always".
                type: boolean
              rolledBack:
                description: RolledBack is the failed release in whose place this
                  one's template serves.
                properties:
                  dismissed:
                    description: Dismissed is set once the failure no longer shows.
                      Its template is still refused.
                    type: boolean
                  enforced:
                    type: boolean
                  message:
                    type: string
                  release:
                    description: Release is the name of its Release.
                    type: string
                  task:
                    description: Task is the post task that failed, if one did.
                    type: string
                type: object
              runningHashes:
                description: 'RunningHashes are other revisions whose pods may run:
                  from before Bookend, or of this template as spelt before.'
                items:
                  type: string
                type: array
              selected:
                description: Selected is set if the workload is in that app by its
                  selector.
                type: boolean
              sequence:
                description: Sequence is the number of the workload's last event.
                format: int64
                type: integer
              skip:
                description: Skip and SkipNext are one more of each. Only an earlier
                  Bookend wrote them.
                properties:
                  actor:
                    description: Actor is filled in by admission.
                    type: string
                  enforced:
                    description: Enforced lets a skip or an unhold pass over enforced
                      tasks.
                    type: boolean
                  group:
                    description: 'Group is filled in by admission: one of the actor''s
                      groups that the approval asks for.'
                    type: string
                  images:
                    description: Images, if set, are those that the person saw. The
                      action is refused if the release brings any other.
                    items:
                      maxLength: 1024
                      type: string
                    maxItems: 1024
                    type: array
                  nextUntil:
                    description: NextUntil makes a skip apply to the next release
                      instead, if that starts before this time.
                    format: date-time
                    type: string
                  policy:
                    description: Policy makes a skip pass over the enforced tasks,
                      and no others.
                    type: boolean
                  reason:
                    maxLength: 1024
                    type: string
                  restore:
                    description: Restore makes a retry or a skip apply to the release
                      that was rolled back, whose template then returns.
                    type: boolean
                  steps:
                    description: Steps are the tasks that the person saw, like pre/backup.
                      The action is refused if it would affect any other.
                    items:
                      maxLength: 320
                      type: string
                    maxItems: 256
                    type: array
                  task:
                    description: Task is the one to run, or limits a skip, approval
                      or rejection to one task.
                    maxLength: 253
                    type: string
                  type:
                    description: ActionType is what a person asks for, and the RBAC
                      verb that they need for it.
                    enum:
                    - retry
                    - skip
                    - approve
                    - reject
                    - unhold
                    - dismiss
                    - run
                    type: string
                required:
                - type
                type: object
              skipNext:
                description: Action is a person's request on a release.
                properties:
                  actor:
                    description: Actor is filled in by admission.
                    type: string
                  enforced:
                    description: Enforced lets a skip or an unhold pass over enforced
                      tasks.
                    type: boolean
                  group:
                    description: 'Group is filled in by admission: one of the actor''s
                      groups that the approval asks for.'
                    type: string
                  images:
                    description: Images, if set, are those that the person saw. The
                      action is refused if the release brings any other.
                    items:
                      maxLength: 1024
                      type: string
                    maxItems: 1024
                    type: array
                  nextUntil:
                    description: NextUntil makes a skip apply to the next release
                      instead, if that starts before this time.
                    format: date-time
                    type: string
                  policy:
                    description: Policy makes a skip pass over the enforced tasks,
                      and no others.
                    type: boolean
                  reason:
                    maxLength: 1024
                    type: string
                  restore:
                    description: Restore makes a retry or a skip apply to the release
                      that was rolled back, whose template then returns.
                    type: boolean
                  steps:
                    description: Steps are the tasks that the person saw, like pre/backup.
                      The action is refused if it would affect any other.
                    items:
                      maxLength: 320
                      type: string
                    maxItems: 256
                    type: array
                  task:
                    description: Task is the one to run, or limits a skip, approval
                      or rejection to one task.
                    maxLength: 253
                    type: string
                  type:
                    description: ActionType is what a person asks for, and the RBAC
                      verb that they need for it.
                    enum:
                    - retry
                    - skip
                    - approve
                    - reject
                    - unhold
                    - dismiss
                    - run
                    type: string
                required:
                - type
                type: object
              skips:
                description: Skips were asked for ahead of this release, and NextSkips
                  ahead of the next.
                items:
                  description: Action is a person's request on a release.
                  properties:
                    actor:
                      description: Actor is filled in by admission.
                      type: string
                    enforced:
                      description: Enforced lets a skip or an unhold pass over enforced
                        tasks.
                      type: boolean
                    group:
                      description: 'Group is filled in by admission: one of the actor''s
                        groups that the approval asks for.'
                      type: string
                    images:
                      description: Images, if set, are those that the person saw.
                        The action is refused if the release brings any other.
                      items:
                        maxLength: 1024
                        type: string
                      maxItems: 1024
                      type: array
                    nextUntil:
                      description: NextUntil makes a skip apply to the next release
                        instead, if that starts before this time.
                      format: date-time
                      type: string
                    policy:
                      description: Policy makes a skip pass over the enforced tasks,
                        and no others.
                      type: boolean
                    reason:
                      maxLength: 1024
                      type: string
                    restore:
                      description: Restore makes a retry or a skip apply to the release
                        that was rolled back, whose template then returns.
                      type: boolean
                    steps:
                      description: Steps are the tasks that the person saw, like pre/backup.
                        The action is refused if it would affect any other.
                      items:
                        maxLength: 320
                        type: string
                      maxItems: 256
                      type: array
                    task:
                      description: Task is the one to run, or limits a skip, approval
                        or rejection to one task.
                      maxLength: 253
                      type: string
                    type:
                      description: ActionType is what a person asks for, and the RBAC
                        verb that they need for it.
                      enum:
                      - retry
                      - skip
                      - approve
                      - reject
                      - unhold
                      - dismiss
                      - run
                      type: string
                  required:
                  - type
                  type: object
                type: array
              slipped:
                description: Slipped is set when a pod got past the hold.
                type: boolean
              startedAt:
                format: date-time
                type: string
              state:
                description: State is where a release stands.
                type: string
              steps:
                description: Steps are the tasks that the release has failed on or
                  waits for now, as an action has to list them.
                items:
                  type: string
                type: array
              stream:
                description: Stream identifies the stream that this release's requests
                  went to.
                type: string
              streamTrouble:
                description: StreamTrouble says what is wrong with NATS, while that
                  keeps an attempt waiting.
                type: string
              tasks:
                items:
                  description: TaskStatus is one task in one phase, with its latest
                    attempt.
                  properties:
                    after:
                      items:
                        type: string
                      type: array
                    approval:
                      description: Approval says who has to approve, if that is more
                        than any one person.
                      properties:
                        count:
                          description: Count is how many people must approve. It defaults
                            to 1.
                          format: int32
                          maximum: 10
                          minimum: 1
                          type: integer
                        groups:
                          description: Groups, if set, takes approvals only from a
                            member of one of these Kubernetes groups.
                          items:
                            maxLength: 253
                            minLength: 1
                            type: string
                          maxItems: 16
                          type: array
                        notDeployer:
                          description: NotDeployer takes no approval from anyone whose
                            change of the template is in the release.
                          type: boolean
                      type: object
                    approvedBy:
                      description: ApprovedBy are the users who have approved this
                        attempt.
                      items:
                        type: string
                      type: array
                    attached:
                      description: Attached is set for a ClusterTask that joined by
                        itself, and that is not listed.
                      type: boolean
                    attempt:
                      format: int32
                      type: integer
                    cancelOnSuperseded:
                      type: boolean
                    deadline:
                      description: Deadline is when the watcher stops waiting for
                        the task's definition or attempt.
                      format: date-time
                      type: string
                    definition:
                      description: Definition is a digest of what the task runs. An
                        attempt counts only for the definition that it ran.
                      type: string
                    enforced:
                      type: boolean
                    executor:
                      description: Executor is the way in which a task runs.
                      type: string
                    exitCode:
                      format: int32
                      type: integer
                    failures:
                      description: Failures counts the attempts that used up retries.
                      format: int32
                      type: integer
                    finishedAt:
                      format: date-time
                      type: string
                    generation:
                      description: Generation is that of the Task or ClusterTask.
                      format: int64
                      type: integer
                    inApply:
                      description: InApply is set if the apply that brought the template
                        may bring a new definition too.
                      type: boolean
                    irreversible:
                      type: boolean
                    jobs:
                      description: Jobs are those that a `wait` has found by its selector.
                      items:
                        description: AwaitedJob is a Job that a deploy tool made,
                          in the same namespace.
                        properties:
                          name:
                            type: string
                          uid:
                            description: |-
                              UID is a type that holds unique ID values, including UUIDs.  Because we
                              don't ONLY use UUIDs, this is an alias to string.
                            type: string
                        required:
                        - name
                        - uid
                        type: object
                      type: array
                    lock:
                      description: Lock is held while the attempt is out. It is NAMESPACE/NAME,
                        or for a ClusterTask NAME alone.
                      type: string
                    message:
                      type: string
                    missing:
                      description: Missing is set while no Task or ClusterTask has
                        this name.
                      type: boolean
                    mode:
                      description: Mode says what a task means to its release.
                      enum:
                      - blocking
                      - advisory
                      - non-blocking
                      type: string
                    name:
                      type: string
                    needs:
                      description: Needs says what is missing, if that is not a Task.
                      type: string
                    notBefore:
                      description: NotBefore is the end of the retry delay.
                      format: date-time
                      type: string
                    outcome:
                      type: string
                    parentSpanID:
                      description: ParentSpanID is the span of the phase that the
                        attempt was requested in.
                      type: string
                    phase:
                      description: Phase is a point of a release at which tasks run.
                        Prefix + Phase is the annotation that lists them.
                      type: string
                    pool:
                      type: string
                    reason:
                      type: string
                    redefined:
                      description: Redefined is the definition that runs next, because
                        the task has changed since its latest attempt was requested.
                      properties:
                        after:
                          items:
                            type: string
                          type: array
                        approval:
                          description: Approval says who has to approve, if that is
                            more than any one person.
                          properties:
                            count:
                              description: Count is how many people must approve.
                                It defaults to 1.
                              format: int32
                              maximum: 10
                              minimum: 1
                              type: integer
                            groups:
                              description: Groups, if set, takes approvals only from
                                a member of one of these Kubernetes groups.
                              items:
                                maxLength: 253
                                minLength: 1
                                type: string
                              maxItems: 16
                              type: array
                            notDeployer:
                              description: NotDeployer takes no approval from anyone
                                whose change of the template is in the release.
                              type: boolean
                          type: object
                        attached:
                          description: Attached is set for a ClusterTask that joined
                            by itself, and that is not listed.
                          type: boolean
                        cancelOnSuperseded:
                          type: boolean
                        definition:
                          description: Definition is a digest of what the task runs.
                            An attempt counts only for the definition that it ran.
                          type: string
                        enforced:
                          type: boolean
                        executor:
                          description: Executor is the way in which a task runs.
                          type: string
                        generation:
                          description: Generation is that of the Task or ClusterTask.
                          format: int64
                          type: integer
                        inApply:
                          description: InApply is set if the apply that brought the
                            template may bring a new definition too.
                          type: boolean
                        irreversible:
                          type: boolean
                        missing:
                          description: Missing is set while no Task or ClusterTask
                            has this name.
                          type: boolean
                        mode:
                          description: Mode says what a task means to its release.
                          enum:
                          - blocking
                          - advisory
                          - non-blocking
                          type: string
                        name:
                          type: string
                        needs:
                          description: Needs says what is missing, if that is not
                            a Task.
                          type: string
                        phase:
                          description: Phase is a point of a release at which tasks
                            run. Prefix + Phase is the annotation that lists them.
                          type: string
                        pool:
                          type: string
                        retries:
                          format: int32
                          type: integer
                        retryDelay:
                          type: string
                        timeout:
                          type: string
                        timeoutCoversRetries:
                          description: TimeoutCoversRetries starts no attempt once
                            Timeout has passed since the first.
                          type: boolean
                      required:
                      - mode
                      - name
                      - phase
                      type: object
                    requestedAt:
                      format: date-time
                      type: string
                    reruns:
                      description: Reruns counts the attempts whose result did not
                        count for that reason.
                      format: int32
                      type: integer
                    retries:
                      format: int32
                      type: integer
                    retryDelay:
                      type: string
                    retryUntil:
                      description: RetryUntil is the time after which no attempt starts.
                      format: date-time
                      type: string
                    runID:
                      description: RunID is the attempt's id, and the name of its
                        Job.
                      type: string
                    skippedRunID:
                      description: SkippedRunID is that of the attempt that had failed
                        when a person skipped the task.
                      type: string
                    state:
                      description: TaskState is where a task stands in one release.
                      type: string
                    timeout:
                      type: string
                    timeoutCoversRetries:
                      description: TimeoutCoversRetries starts no attempt once Timeout
                        has passed since the first.
                      type: boolean
                    validUntil:
                      description: ValidUntil is when a window that has passed closes.
                        If its phase has not passed by then, it waits again.
                      format: date-time
                      type: string
                    wait:
                      description: TaskWait is what keeps a task from starting or
                        passing, although its turn has come.
                      properties:
                        lock:
                          description: Lock is the one that it waits for.
                          type: string
                        message:
                          type: string
                        reason:
                          description: Reason is the release's while it waits for
                            this, like LockHeld.
                          type: string
                        since:
                          description: Since is when the wait began. It is the task's
                            place in a lock's queue.
                          format: date-time
                          type: string
                        workloads:
                          description: Workloads are those that it waits for.
                          items:
                            description: AwaitedWorkload is a workload or an app in
                              the same namespace.
                            properties:
                              kind:
                                type: string
                              name:
                                type: string
                              until:
                                description: Until is Ready, Released or Condition.
                                type: string
                            required:
                            - kind
                            - name
                            - until
                            type: object
                          type: array
                      required:
                      - message
                      - reason
                      - since
                      type: object
                    withdrawn:
                      description: Withdrawn is set on a queued attempt that is to
                        run only if a runner has it already.
                      type: boolean
                  required:
                  - mode
                  - name
                  - phase
                  - state
                  type: object
                type: array
              unused:
                description: Unused is set while the watcher's scans find the workload
                  unused.
                type: boolean
              version:
                type: string
              warnings:
                description: Warnings are the failures of tasks that do not block,
                  and the blocking tasks that were skipped.
                items:
                  type: string
                type: array
              withoutApp:
                description: WithoutApp is set once the release has waited for an
                  app that is not there, or gone on without it.
                type: boolean
            type: object
            x-kubernetes-map-type: atomic
        required:
        - spec
        type: object
    selectableFields:
    - jsonPath: .spec.workload.kind
    - jsonPath: .spec.workload.name
    served: true
    storage: true
    subresources:
      status: {}
