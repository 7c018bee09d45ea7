# Each keyword that a marker states, in each place where controller-gen makes that hard; each way in which lists and
# maps merge; and reused types that are stricter than their schemas.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: barns.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Barn, plural: barns}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [stalls]
            x-kubernetes-validations:
            - {rule: "!has(self.motto) || self.motto != ''", message: "say \"something\"", reason: FieldValueForbidden, fieldPath: .motto}
            properties:
              motto:
                type: string
                nullable: true
                maxLength: 40
                description: "Painted over the door.\n+kubebuilder:validation:MaxLength=1\n+required"
              roof: {type: string, enum: [tin, "true", "1", "a;b", ""], default: tin}
              pitch: {type: number, minimum: 0.5, maximum: 60, exclusiveMaximum: true}
              loads: {type: array, maxItems: 4, items: {type: number, maximum: 9.5}}
              doors: {type: integer, format: int32, minimum: -1, multipleOf: 2}
              built: {type: string, format: date-time}
              latch: {x-kubernetes-int-or-string: true, pattern: "^[a-z`]+$"}
              latches: {type: object, additionalProperties: {x-kubernetes-int-or-string: true, maxLength: 3}}
              tags: {type: array, x-kubernetes-list-type: set, items: {type: string, pattern: "^[a-z]+$"}}
              rows: {type: array, nullable: true, items: {type: array, minItems: 1, items: {type: integer, maximum: 7}}}
              signs: {type: object, maxProperties: 3, additionalProperties: {type: string, minLength: 2}}
              paint: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string}, default: {walls: red}}
              notes: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
              extra: {x-kubernetes-preserve-unknown-fields: true}
              plan: {type: object, x-kubernetes-preserve-unknown-fields: true, x-kubernetes-embedded-resource: true}
              heating:
                type: object
                oneOf: [{required: [gas]}, {required: [wood-pile]}]
                properties: {gas: {type: boolean}, wood-pile: {type: integer}}
              water:
                type: object
                oneOf: [{not: {anyOf: [{required: [well]}, {required: [mains]}]}}, {required: [well]}, {required: [mains]}]
                properties: {well: {type: boolean}, mains: {type: boolean}, depth: {type: integer, default: 3}}
              loft:
                type: object
                minProperties: 1
                properties: {hay: {type: integer, nullable: true}, straw: {type: integer}}
              store:
                type: object
                required: [sacks]
                maxProperties: 2
                properties: {sacks: {type: array, items: {type: string}}, oats: {type: integer}, rye: {type: integer}}
              vane:
                type: object
                x-kubernetes-map-type: atomic
                required: [shape]
                properties: {shape: {type: string, enum: [arrow]}, height: {type: integer}}
              stalls:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name, side]
                items:
                  type: object
                  required: [name]
                  properties:
                    name: {type: string}
                    side: {type: string, default: left}
                    bedding: {type: array, items: {type: string}}
                    width: {type: integer}
                    resources:
                      type: object
                      properties:
                        claims: {type: array, items: {type: object, properties: {name: {type: string}, request: {type: string}}}}
                        limits: {type: object, additionalProperties: {x-kubernetes-int-or-string: true}}
                        requests: {type: object, additionalProperties: {x-kubernetes-int-or-string: true}}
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
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [type]
                items:
                  type: object
                  required: [type]
                  properties:
                    type: {type: string}
                    status: {type: string, enum: ["True", "False"]}
                    smell: {type: string}
