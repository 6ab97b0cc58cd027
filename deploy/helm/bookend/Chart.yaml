apiVersion: v2
name: bookend
description: Tasks before and after each deployment, whoever deploys
type: application
# `make dist` sets both.
version: 0.0.0
appVersion: dev
kubeVersion: ">=1.31.0-0"
