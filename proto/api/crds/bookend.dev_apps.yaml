---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: apps.bookend.dev
spec:
  group: bookend.dev
  names:
    categories:
    - bookend
    kind: App
    listKind: AppList
    plural: apps
    shortNames:
    - bkapp
    singular: app
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.pre
      name: Pre
      type: string
    - jsonPath: .spec.post
      name: Post
      type: string
    - jsonPath: .spec.promotion
      name: Promotion
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: App is workloads of one namespace that are released together.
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
            description: AppSpec lists the tasks that run once for all the workloads
              whose bookend.dev/app is this App's name.
            properties:
              onFailure:
                description: 'TaskNames are written as in a workload''s annotations,
                  with or without a mode: `notify:non-blocking`.'
                items:
                  maxLength: 280
                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?(:(blocking|advisory|non-blocking))?$
                  type: string
                maxItems: 32
                type: array
                x-kubernetes-list-type: set
              post:
                description: Post tasks run when every member is live and has passed
                  its own.
                items:
                  maxLength: 280
                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?(:(blocking|advisory|non-blocking))?$
                  type: string
                maxItems: 32
                type: array
                x-kubernetes-list-type: set
              pre:
                description: Pre tasks start with the first member's release, and
                  every member waits for them.
                items:
                  maxLength: 280
                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?(:(blocking|advisory|non-blocking))?$
                  type: string
                maxItems: 32
                type: array
                x-kubernetes-list-type: set
              promotion:
                description: Promotion tasks run last.
                items:
                  maxLength: 280
                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?(:(blocking|advisory|non-blocking))?$
                  type: string
                maxItems: 32
                type: array
                x-kubernetes-list-type: set
              workloads:
                description: Workloads are names of members that must exist before
                  the post tasks start. Other members count too.
                items:
                  type: string
                maxItems: 256
                type: array
            type: object
        type: object
    served: true
    storage: true
    subresources: {}
