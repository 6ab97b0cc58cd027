# Puts the result of each release in this namespace on its commit. The runners need api.github.com in their httpAllow.
apiVersion: bookend.dev/v1alpha1
kind: Subscription
metadata: {name: commits}
spec:
  format: github
  url: https://api.github.com/repos/acme/shop
  headers:
    - {name: Authorization, valueFrom: {secret: github, key: token}}
