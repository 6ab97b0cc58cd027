# Tells a Slack channel when a release in this namespace fails, or waits for approval.
# The Secret has the URL of an incoming webhook, and the runners need hooks.slack.com in their httpAllow.
apiVersion: bookend.dev/v1alpha1
kind: Subscription
metadata: {name: channel}
spec:
  events: [release.failed, task.awaiting]
  format: slack
  urlFrom: {secret: slack, key: url}
