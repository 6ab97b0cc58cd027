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
            description: AppSpec lists the tasks that run once for all the app's members.
            properties:
              mid:
                description: Mid tasks run when the members that have the strategy
                  Recreate have ended their old pods.
                items:
                  maxLength: 280
                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?(:(blocking|advisory|non-blocking))?$
                  type: string
                maxItems: 32
                type: array
                x-kubernetes-list-type: set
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
                description: Pre tasks start once the members' apply has settled,
                  and every member waits for them.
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
              selector:
                description: Selector makes members of the workloads that have these
                  labels, beside those whose bookend.dev/app names the App.
                properties:
                  matchExpressions:
                    description: matchExpressions is a list of label selector requirements.
                      The requirements are ANDed.
                    items:
                      description: |-
                        A label selector requirement is a selector that contains values, a key, and an operator that
                        relates the key and values.
                      properties:
                        key:
                          description: key is the label key that the selector applies
                            to.
                          type: string
                        operator:
                          description: |-
                            operator represents a key's relationship to a set of values.
                            Valid operators are In, NotIn, Exists and DoesNotExist.
                          type: string
                        values:
                          description: |-
                            values is an array of string values. If the operator is In or NotIn,
                            the values array must be non-empty.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: matchLabels is a map of {key,value} pairs.
                    type: object
                type: object
                x-kubernetes-map-type: atomic
                x-kubernetes-validations:
                - message: must not be empty, which would select every workload
                  rule: has(self.matchLabels) && self.matchLabels.size() > 0 || has(self.matchExpressions)
                    && self.matchExpressions.size() > 0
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
