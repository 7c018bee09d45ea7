apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: hives.apiary.example.com}
spec:
  group: apiary.example.com
  scope: Namespaced
  names: {kind: Hive, plural: hives}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            required: [frames, keepers]
            properties:
              frames: {type: integer, format: int32, default: 10}
              keepers: {type: array, items: {type: string}}
              queen: {type: string, nullable: true, default: unnamed}
              settings: {type: object, x-kubernetes-preserve-unknown-fields: true}
              budget:
                x-kubernetes-int-or-string: true
                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
              tolerations:
                type: array
                items:
                  type: object
                  properties:
                    effect: {type: string}
                    key: {type: string}
                    operator: {type: string}
                    tolerationSeconds: {type: integer, format: int64}
                    value: {type: string}
          status:
            type: object
            properties:
              conditions:
                type: array
                items:
                  type: object
                  required: [lastTransitionTime, message, reason, status, type]
                  properties:
                    lastTransitionTime: {type: string, format: date-time}
                    message: {type: string}
                    observedGeneration: {type: integer, format: int64}
                    reason: {type: string}
                    status: {type: string, enum: ["True", "False", Unknown]}
                    type: {type: string}
