apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: httpkilns.pottery.k8s.example.com}
spec:
  group: pottery.k8s.example.com
  scope: Namespaced
  names: {kind: HTTPKiln, plural: httpkilns}
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources: {status: {}, scale: {specReplicasPath: .spec.most, statusReplicasPath: .status.heat}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [fuel]
            x-kubernetes-validations:
            - {rule: "!has(self.least) || !has(self.most) || self.least <= self.most", message: least must not exceed most}
            properties:
              fuel: {type: string, enum: [gas, wood]}
              note: {type: string}
              code: {type: string, pattern: "^[a-z]+$", maxLength: 8}
              least: {type: integer, minimum: 1}
              most: {type: integer}
              vented: {type: boolean}
              ceiling: {type: integer, nullable: true, default: 100}
              port: {x-kubernetes-int-or-string: true}
              glazes: {type: array, items: {type: string}, x-kubernetes-list-type: set}
              cones: {type: array, items: {type: integer}}
              env: {type: object, additionalProperties: {type: string}}
              extras: {type: object, x-kubernetes-preserve-unknown-fields: true}
              door:
                type: object
                required: [hinge, width]
                properties:
                  hinge: {type: string, enum: [left, right]}
                  width: {type: integer}
                  constructor: {type: string}
          status:
            type: object
            properties:
              heat: {type: integer}
---
# Its name, and those of its types, are also the names of what a construct imports.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: manifests.pottery.k8s.example.com}
spec:
  group: pottery.k8s.example.com
  scope: Cluster
  names: {kind: Manifest, plural: manifests}
  versions:
  - name: v1alpha1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          construct: {type: object, properties: {id: {type: string}}}
          door:
            type: object
            required: [hinge, width]
            properties:
              hinge: {type: string, enum: [left, right]}
              width: {type: integer}
              constructor: {type: string}
