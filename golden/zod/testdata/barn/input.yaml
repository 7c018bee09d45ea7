apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: barns.farm.example.com}
spec:
  group: farm.example.com
  scope: Namespaced
  names: {kind: Barn, plural: barns}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      scale: {specReplicasPath: .spec.hands, statusReplicasPath: .status.hands, labelSelectorPath: .status.selector}
    schema:
      openAPIV3Schema:
        type: object
        description: A barn.
        required: [spec]
        x-kubernetes-validations:
        - {rule: self.metadata.name.startsWith('barn'), message: the name must start with barn}
        properties:
          spec:
            type: object
            required: [stalls]
            x-kubernetes-validations:
            - {rule: "!has(self.hands) || self.hands <= 10", message: too many hands}
            properties:
              owner: {type: string, maxLength: 5, description: Who owns it.}
              hands: {type: integer}
              built: {type: string, format: date-time}
              hay:
                x-kubernetes-int-or-string: true
                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
              roof: {type: string, enum: [tin, straw], default: tin}
              tools: {type: object, maxProperties: 3, additionalProperties: {type: string, maxLength: 4}}
              stalls:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items:
                  type: object
                  required: [name]
                  oneOf: [required: [cow], required: [horse]]
                  properties:
                    name: {type: string}
                    cow: {type: object, properties: {milk: {type: integer, format: int32, minimum: 0}}}
                    horse: {type: string, nullable: true}
          status: {type: object, x-kubernetes-preserve-unknown-fields: true}
