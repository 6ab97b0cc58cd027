---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: clustersubscriptions.bookend.dev
spec:
  group: bookend.dev
  names:
    categories:
    - bookend
    kind: ClusterSubscription
    listKind: ClusterSubscriptionList
    plural: clustersubscriptions
    shortNames:
    - bkcsub
    singular: clustersubscription
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.format
      name: Format
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.behind
      name: Behind
      type: integer
    - jsonPath: .status.rejected
      name: Rejected
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.lastErrorAt
      name: Error Age
      type: date
    - jsonPath: .status.lastError
      name: Last Error
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: ClusterSubscription sends the events of many namespaces to an
          HTTP endpoint, from its creation on.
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
            description: ClusterSubscriptionSpec says which events of which namespaces
              go to which endpoint.
            properties:
              body:
                description: Body is sent in place of a format. Its ${BOOKEND_…} variables
                  are escaped for the Content-Type.
                maxLength: 65536
                type: string
              events:
                description: |-
                  Events are types like release.failed, or nouns like task. The default is every event, or for a chat the few
                  that people need. A commit status takes no list.
                items:
                  maxLength: 256
                  type: string
                maxItems: 64
                type: array
              format:
                description: Format defaults to cloudevents.
                enum:
                - cloudevents
                - cdevents
                - slack
                - teams
                - github
                - gitlab
                type: string
              headers:
                description: Headers are sent with each event.
                items:
                  description: HTTPHeader is one header of a request.
                  properties:
                    name:
                      maxLength: 256
                      pattern: ^[A-Za-z0-9_-]+$
                      type: string
                    value:
                      maxLength: 8192
                      type: string
                    valueFrom:
                      description: SecretKey is one value in a Secret.
                      properties:
                        key:
                          maxLength: 253
                          minLength: 1
                          type: string
                        secret:
                          description: Secret is the Secret's name.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          type: string
                      required:
                      - key
                      - secret
                      type: object
                  required:
                  - name
                  type: object
                  x-kubernetes-validations:
                  - message: set exactly one of value and valueFrom
                    rule: has(self.value) != has(self.valueFrom)
                maxItems: 32
                type: array
              namespaceSelector:
                description: NamespaceSelector defaults to every namespace.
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
              pool:
                description: Pool says which runners deliver the events. It defaults
                  to "default".
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
              secretNamespace:
                description: SecretNamespace is where its Secrets are.
                maxLength: 63
                type: string
              signingSecret:
                description: SigningSecret has the key with which each request is
                  signed, as Standard Webhooks describes.
                properties:
                  key:
                    maxLength: 253
                    minLength: 1
                    type: string
                  secret:
                    description: Secret is the Secret's name.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                    type: string
                required:
                - key
                - secret
                type: object
              url:
                description: URL must be on a host that the runner allows.
                maxLength: 4096
                pattern: ^https?://\S+$
                type: string
              urlFrom:
                description: URLFrom reads the URL from a Secret.
                properties:
                  key:
                    maxLength: 253
                    minLength: 1
                    type: string
                  secret:
                    description: Secret is the Secret's name.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                    type: string
                required:
                - key
                - secret
                type: object
              when:
                description: When is a CEL expression over `event` and `release`.
                  An event for which it is false is not sent.
                maxLength: 4096
                type: string
              workloadSelector:
                description: WorkloadSelector matches the labels that the workload
                  had when its release began.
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
            type: object
            x-kubernetes-validations:
            - message: set exactly one of url and urlFrom
              rule: has(self.url) != has(self.urlFrom)
            - message: set format or body, not both
              rule: '!has(self.format) || !has(self.body)'
          status:
            default:
              conditions:
              - lastTransitionTime: "1970-01-01T00:00:00Z"
                message: 'no runner has taken it up: its pool needs --http-allow,
                  and no --namespaces'
                reason: NoRunner
                status: Unknown
                type: Ready
            description: SubscriptionStatus is what the runners report. It never holds
              the URL or a secret.
            properties:
              behind:
                description: Behind counts the events that wait to be looked at. Not
                  all of them may match.
                format: int64
                type: integer
              conditions:
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: reason contains a programmatic identifier indicating
                        the reason for the condition's last transition.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              lastError:
                description: LastError stays when deliveries work again.
                type: string
              lastErrorAt:
                description: LastErrorAt is when that error began.
                format: date-time
                type: string
              lastRejected:
                description: LastRejected is the id of the last of those.
                type: string
              rejected:
                description: Rejected counts the events that could never be delivered,
                  and were passed over.
                format: int64
                type: integer
              withoutCommit:
                description: WithoutCommit counts the releases that got no commit
                  status, because they name no commit.
                format: int64
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
