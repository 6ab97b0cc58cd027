asyncapi: 3.0.0
channels:
  app-joined:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.app.joined.{release}
    messages:
      app-joined:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.app.joined.v1
        summary: A workload's release, the `member`, takes part in the app's. An app's
          other events are a release's, with the kind `app`.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-acted:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.acted.{release}
    messages:
      release-acted:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.acted.v1
        summary: A person's `action` was accepted.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-endangered:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.endangered.{release}
    messages:
      release-endangered:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.endangered.v1
        summary: The template that serves during a hold can no longer start a pod,
          because something that it needs is gone.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-failed:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.failed.{release}
    messages:
      release-failed:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.failed.v1
        summary: A blocking task failed, a deadline passed or the Rollout was aborted.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-identified:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.identified.{release}
    messages:
      release-identified:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.identified.v1
        summary: The controller made its revision of the template, so the pod hash
          is known.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-live:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.live.{release}
    messages:
      release-live:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.live.v1
        summary: Every replica is updated and available.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-noted:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.noted.{release}
    messages:
      release-noted:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.noted.v1
        summary: The watcher learned something that changes the Release, but not where
          it stands.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-passed:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.passed.{release}
    messages:
      release-passed:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.passed.v1
        summary: The pre tasks passed, so the hold is lifted.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-phase-finished:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.phase-finished.{release}
    messages:
      release-phase-finished:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.phase-finished.v1
        summary: A phase ended, with a `result`.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-phase-started:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.phase-started.{release}
    messages:
      release-phase-started:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.phase-started.v1
        summary: A phase that has tasks started.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-planned:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.planned.{release}
    messages:
      release-planned:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.planned.v1
        summary: The list or the definition of tasks that have not started changed.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-refused:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.refused.{release}
    messages:
      release-refused:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.refused.v1
        summary: A person's `action` did not apply, because the release moved on just
          as it came.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-retried:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.retried.{release}
    messages:
      release-retried:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.retried.v1
        summary: A failed release goes on.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-reverting:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.reverting.{release}
    messages:
      release-reverting:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.reverting.v1
        summary: Bookend returns the workload to its last good template.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-slipped:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.slipped.{release}
    messages:
      release-slipped:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.slipped.v1
        summary: A pod of a held template has no gate.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-started:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.started.{release}
    messages:
      release-started:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.started.v1
        summary: The workload has a new template.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-stopped:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.stopped.{release}
    messages:
      release-stopped:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.stopped.v1
        summary: Those pods have ended, so the mid tasks can start.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-stopping:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.stopping.{release}
    messages:
      release-stopping:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.stopping.v1
        summary: The old pods are being stopped for mid tasks. Nothing serves until
          a release has passed.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-succeeded:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.succeeded.{release}
    messages:
      release-succeeded:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.succeeded.v1
        summary: The release is live and its post tasks passed.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-superseded:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.superseded.{release}
    messages:
      release-superseded:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.superseded.v1
        summary: A newer template, or the end of the workload, came before the release
          ended.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  release-waiting:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.release.waiting.{release}
    messages:
      release-waiting:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.release.waiting.v1
        summary: The reason for a wait changed, or only its deadline.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  rollout-aborted:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.rollout.aborted.{release}
    messages:
      rollout-aborted:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.rollout.aborted.v1
        summary: The update was aborted.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  rollout-analysed:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.rollout.analysed.{release}
    messages:
      rollout-analysed:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.rollout.analysed.v1
        summary: An AnalysisRun started, changed phase or ended.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  rollout-experimented:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.rollout.experimented.{release}
    messages:
      rollout-experimented:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.rollout.experimented.v1
        summary: An Experiment started or ended.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  rollout-paused:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.rollout.paused.{release}
    messages:
      rollout-paused:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.rollout.paused.v1
        summary: The Rollout paused.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  rollout-promoted:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.rollout.promoted.{release}
    messages:
      rollout-promoted:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.rollout.promoted.v1
        summary: The revision became the stable one.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  rollout-resumed:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.rollout.resumed.{release}
    messages:
      rollout-resumed:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.rollout.resumed.v1
        summary: The Rollout left a pause.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  rollout-retried:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.rollout.retried.{release}
    messages:
      rollout-retried:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.rollout.retried.v1
        summary: An aborted update goes on.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  rollout-step-finished:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.rollout.step-finished.{release}
    messages:
      rollout-step-finished:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.rollout.step-finished.v1
        summary: The canary left a step, after `duration`.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  rollout-stepped:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.rollout.stepped.{release}
    messages:
      rollout-stepped:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.rollout.stepped.v1
        summary: The canary reached another step.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  rollout-weighted:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.rollout.weighted.{release}
    messages:
      rollout-weighted:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.rollout.weighted.v1
        summary: The canary's weight changed.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  task-awaiting:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.task.awaiting.{pool}.{task}.{run}
    messages:
      task-awaiting:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.task.awaiting.v1
        summary: An approval waits for a person.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      pool: {}
      run: {}
      task: {}
  task-cancelled:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.task.cancelled.{pool}.{task}.{run}
    messages:
      task-cancelled:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.task.cancelled.v1
        summary: The watcher asks the runners to stop an attempt, or not to start
          it.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      pool: {}
      run: {}
      task: {}
  task-failed:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.task.failed.{pool}.{task}.{run}.result
    messages:
      task-failed:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.task.failed.v1
        summary: 'From a runner: the attempt ended in any other way.'
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      pool: {}
      run: {}
      task: {}
  task-recorded:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.task.recorded.{pool}.{task}.{run}
    messages:
      task-recorded:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.task.recorded.v1
        summary: The watcher recorded news of an attempt. With a `result` it is the
          verdict that counts, whatever ended the attempt.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      pool: {}
      run: {}
      task: {}
  task-requested:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.task.requested.{pool}.{task}.{run}
    messages:
      task-requested:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.task.requested.v1
        summary: An attempt waits for a runner of its pool.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      pool: {}
      run: {}
      task: {}
  task-started:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.task.started.{pool}.{task}.{run}
    messages:
      task-started:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.task.started.v1
        summary: 'From a runner: it claimed the attempt.'
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      pool: {}
      run: {}
      task: {}
  task-succeeded:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.task.succeeded.{pool}.{task}.{run}.result
    messages:
      task-succeeded:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.task.succeeded.v1
        summary: 'From a runner: the attempt passed.'
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      pool: {}
      run: {}
      task: {}
  task-waiting:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.task.waiting.{pool}.{task}.{run}
    messages:
      task-waiting:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.task.waiting.v1
        summary: 'From a runner: something keeps the attempt from running, such as
          a missing Secret.'
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      pool: {}
      run: {}
      task: {}
  workload-adopted:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.workload.adopted.{release}
    messages:
      workload-adopted:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.workload.adopted.v1
        summary: Bookend saw a workload that was already running, and took its template
          as passed.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  workload-created:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.workload.created.{release}
    messages:
      workload-created:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.workload.created.v1
        summary: Bookend saw a new workload.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  workload-deleted:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.workload.deleted.{release}
    messages:
      workload-deleted:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.workload.deleted.v1
        summary: The workload is gone.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  workload-scaled:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.workload.scaled.{release}
    messages:
      workload-scaled:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.workload.scaled.v1
        summary: The desired number of pods changed.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  workload-unmanaged:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.workload.unmanaged.{release}
    messages:
      workload-unmanaged:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.workload.unmanaged.v1
        summary: 'Bookend no longer follows the workload: its namespace was disabled,
          or a Rollout refers to it.'
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  workload-unused:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.workload.unused.{release}
    messages:
      workload-unused:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.workload.unused.v1
        summary: A scan found the workload unused. The watcher scans only with `--unused-interval`.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
  workload-used:
    address: bookend.{cluster}.{namespace}.{kind}.{name}.workload.used.{release}
    messages:
      workload-used:
        payload:
          allOf:
          - $ref: ./event.schema.json
          - properties:
              type:
                const: dev.bookend.workload.used.v1
        summary: A scan found that an unused workload is used again.
    parameters:
      cluster: {}
      kind: {}
      name: {}
      namespace: {}
      release: {}
defaultContentType: application/cloudevents+json
info:
  description: The events in the NATS stream BOOKEND. Generated by `make generate`.
  title: Bookend
  version: v1
operations:
  app-joined:
    action: send
    channel:
      $ref: '#/channels/app-joined'
  release-acted:
    action: send
    channel:
      $ref: '#/channels/release-acted'
  release-endangered:
    action: send
    channel:
      $ref: '#/channels/release-endangered'
  release-failed:
    action: send
    channel:
      $ref: '#/channels/release-failed'
  release-identified:
    action: send
    channel:
      $ref: '#/channels/release-identified'
  release-live:
    action: send
    channel:
      $ref: '#/channels/release-live'
  release-noted:
    action: send
    channel:
      $ref: '#/channels/release-noted'
  release-passed:
    action: send
    channel:
      $ref: '#/channels/release-passed'
  release-phase-finished:
    action: send
    channel:
      $ref: '#/channels/release-phase-finished'
  release-phase-started:
    action: send
    channel:
      $ref: '#/channels/release-phase-started'
  release-planned:
    action: send
    channel:
      $ref: '#/channels/release-planned'
  release-refused:
    action: send
    channel:
      $ref: '#/channels/release-refused'
  release-retried:
    action: send
    channel:
      $ref: '#/channels/release-retried'
  release-reverting:
    action: send
    channel:
      $ref: '#/channels/release-reverting'
  release-slipped:
    action: send
    channel:
      $ref: '#/channels/release-slipped'
  release-started:
    action: send
    channel:
      $ref: '#/channels/release-started'
  release-stopped:
    action: send
    channel:
      $ref: '#/channels/release-stopped'
  release-stopping:
    action: send
    channel:
      $ref: '#/channels/release-stopping'
  release-succeeded:
    action: send
    channel:
      $ref: '#/channels/release-succeeded'
  release-superseded:
    action: send
    channel:
      $ref: '#/channels/release-superseded'
  release-waiting:
    action: send
    channel:
      $ref: '#/channels/release-waiting'
  rollout-aborted:
    action: send
    channel:
      $ref: '#/channels/rollout-aborted'
  rollout-analysed:
    action: send
    channel:
      $ref: '#/channels/rollout-analysed'
  rollout-experimented:
    action: send
    channel:
      $ref: '#/channels/rollout-experimented'
  rollout-paused:
    action: send
    channel:
      $ref: '#/channels/rollout-paused'
  rollout-promoted:
    action: send
    channel:
      $ref: '#/channels/rollout-promoted'
  rollout-resumed:
    action: send
    channel:
      $ref: '#/channels/rollout-resumed'
  rollout-retried:
    action: send
    channel:
      $ref: '#/channels/rollout-retried'
  rollout-step-finished:
    action: send
    channel:
      $ref: '#/channels/rollout-step-finished'
  rollout-stepped:
    action: send
    channel:
      $ref: '#/channels/rollout-stepped'
  rollout-weighted:
    action: send
    channel:
      $ref: '#/channels/rollout-weighted'
  task-awaiting:
    action: send
    channel:
      $ref: '#/channels/task-awaiting'
  task-cancelled:
    action: send
    channel:
      $ref: '#/channels/task-cancelled'
  task-failed:
    action: send
    channel:
      $ref: '#/channels/task-failed'
  task-recorded:
    action: send
    channel:
      $ref: '#/channels/task-recorded'
  task-requested:
    action: send
    channel:
      $ref: '#/channels/task-requested'
  task-started:
    action: send
    channel:
      $ref: '#/channels/task-started'
  task-succeeded:
    action: send
    channel:
      $ref: '#/channels/task-succeeded'
  task-waiting:
    action: send
    channel:
      $ref: '#/channels/task-waiting'
  workload-adopted:
    action: send
    channel:
      $ref: '#/channels/workload-adopted'
  workload-created:
    action: send
    channel:
      $ref: '#/channels/workload-created'
  workload-deleted:
    action: send
    channel:
      $ref: '#/channels/workload-deleted'
  workload-scaled:
    action: send
    channel:
      $ref: '#/channels/workload-scaled'
  workload-unmanaged:
    action: send
    channel:
      $ref: '#/channels/workload-unmanaged'
  workload-unused:
    action: send
    channel:
      $ref: '#/channels/workload-unused'
  workload-used:
    action: send
    channel:
      $ref: '#/channels/workload-used'
