apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hens.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Hen, plural: hens}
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
              breed: {type: string}
