apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: looms.mill.example.com}
spec:
  group: mill.example.com
  scope: Namespaced
  names: {kind: Loom, plural: looms}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          props: {type: object, properties: {width: {type: integer}}}
          spec:
            type: object
            required: [mode]
            x-kubernetes-validations:
            - {rule: "!has(self.threads) || self.threads % 2 == 0", message: threads come in pairs}
            properties:
              mode: {type: string, enum: [replace, Replace]}
              caURL: {type: string}
              threads: {type: integer}
              limit: {type: integer, nullable: true, default: 9}
              port: {x-kubernetes-int-or-string: true}
              yarns: {type: array, items: {type: string, maxLength: 4}}
              values: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {known: {type: string}}}
              template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
---
# JavaScript has a global of this name.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: objects.mill.example.com}
spec:
  group: mill.example.com
  scope: Cluster
  names: {kind: Object, plural: objects}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
