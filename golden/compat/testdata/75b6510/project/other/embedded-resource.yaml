apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: satchels.embedded-resource.example.com
spec:
  group: embedded-resource.example.com
  scope: Namespaced
  names: {kind: Satchel, plural: satchels, singular: satchel}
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
              payload:
                type: object
                x-kubernetes-embedded-resource: true
                x-kubernetes-preserve-unknown-fields: true
              typedPayload:
                type: object
                x-kubernetes-embedded-resource: true
                properties:
                  spec:
                    type: object
                    properties:
                      weight: {type: integer}
