apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: coops.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Coop, plural: coops}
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
            required: [hens]
            properties:
              hens: {type: integer, minimum: 1, description: How many hens live here.}
              perches: {type: integer, default: 2}
              roof: {type: string, enum: [tin, tile]}
            x-kubernetes-validations:
            - {rule: self.hens <= 4 * self.perches, message: a perch holds four hens}
