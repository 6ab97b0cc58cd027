# Prometheus alert rules. Each watcher reports the same gauges, hence max.
groups:
  - name: bookend
    rules:
      - alert: BookendHasNoLeader
        expr: absent(bookend_leader == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No watcher decides, so new templates wait or are refused. `bookend unhold --all` lets them through.
      - alert: BookendCannotReachNATS
        expr: bookend_nats_connected == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} has no connection to NATS, so tasks wait."
      - alert: BookendBacklog
        expr: max by (pool) (bookend_backlog_tasks) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Tasks have been waiting for a runner of pool {{ $labels.pool }}. By default they fail after 10 minutes."
      - alert: BookendLongHold
        expr: max(bookend_oldest_hold_seconds) > 3600
        labels: {severity: warning}
        annotations:
          summary: A release has been held for over an hour. `bookend status -A` says why.
      - alert: BookendSlowAdmission
        expr: histogram_quantile(0.99, sum by (le) (rate(bookend_admission_duration_seconds_bucket{webhook="pods"}[10m]))) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Pod admission is slow. After 3 seconds a held StatefulSet or DaemonSet gets no pod.
      - alert: BookendMalformedMessages
        expr: sum(increase(bookend_malformed_messages_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Something publishes messages that Bookend cannot read. The services' logs give their stream sequences.
      - alert: BookendSubscriptionLags
        expr: max by (subscription) (bookend_subscription_behind_events) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Subscription {{ $labels.subscription }} has been behind for 15 minutes. Its status has the last error."
      - alert: BookendSubscriptionRejects
        expr: sum by (subscription) (increase(bookend_subscription_deliveries_total{outcome="rejected"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "Subscription {{ $labels.subscription }} has passed over events that it could never deliver."
      - alert: BookendNATSRefusesEvents
        expr: max(max_over_time(bookend_nats_failing[1m])) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: NATS stores no events, so tasks wait. It may be full. `bookend doctor` says why.
      - alert: BookendWorkloadEndangered
        expr: max(bookend_endangered_workloads) > 0
        labels: {severity: critical}
        annotations:
          summary: A held workload can no longer replace a pod that it loses. `bookend doctor` names what is missing.
      - alert: BookendUnreadableObject
        expr: max by (kind, object) (bookend_unreadable_objects) > 0
        labels: {severity: warning}
        annotations:
          summary: "Bookend cannot read {{ $labels.kind }} {{ $labels.object }}. `bookend doctor` names the field."
