apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: feeders.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Feeder, plural: feeders}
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
              grams: {type: integer}
