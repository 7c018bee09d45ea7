apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: throttles.int-or-string.example.com
spec:
  group: int-or-string.example.com
  scope: Namespaced
  names: {kind: Throttle, plural: throttles, singular: throttle}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              bare: {x-kubernetes-int-or-string: true}
              share:
                x-kubernetes-int-or-string: true
                anyOf: [{type: integer}, {type: string}]
                pattern: "^[0-9]+%$"
              lanes:
                type: array
                items: {x-kubernetes-int-or-string: true}
              quotas:
                type: object
                additionalProperties:
                  x-kubernetes-int-or-string: true
                  anyOf: [{type: integer}, {type: string}]
