# A good CRD with a little of everything, for the tests to spoil.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: coops.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Coop, plural: coops, shortNames: [cp], categories: [farm]}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig:
        service: {name: convert, namespace: farm, path: /convert}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.hens, statusReplicasPath: .status.hens}
      additionalPrinterColumns:
        - {name: Hens, type: integer, jsonPath: .spec.hens}
      selectableFields:
        - jsonPath: .spec.roof
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations:
            - rule: self.metadata.name.startsWith('a') || has(self.spec)
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata:
              type: object
              properties:
                name: {type: string, maxLength: 20}
            spec:
              type: object
              x-kubernetes-validations:
                - rule: self.hens <= 10 * size(self.perches)
                  messageExpression: "'too many hens under ' + self.roof"
                  fieldPath: .hens
                  reason: FieldValueForbidden
              properties:
                hens: {type: integer, minimum: 0, default: 3}
                roof: {type: string, enum: [open, tin], default: tin}
                door:
                  x-kubernetes-int-or-string: true
                  anyOf: [{type: integer}, {type: string}]
                notes: {x-kubernetes-preserve-unknown-fields: true}
                tags:
                  type: array
                  x-kubernetes-list-type: set
                  items: {type: string}
                feed:
                  type: object
                  maxProperties: 8
                  additionalProperties: {type: string, maxLength: 10}
                perches:
                  type: array
                  maxItems: 16
                  default: [{name: low}]
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string, maxLength: 30}
                      length:
                        type: number
                        x-kubernetes-validations:
                          - rule: self >= oldSelf
                template:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    kind: {type: string}
                    metadata:
                      type: object
                      properties:
                        name: {type: string}
                        labels: {type: object, additionalProperties: {type: string}}
            status:
              type: object
              properties:
                hens: {type: integer}
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: use v1
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              oneOf: [{required: [hens]}, {required: [rows]}]
              properties:
                hens: {type: integer}
                rows:
                  type: array
                  items:
                    type: array
                    items: {type: string}
