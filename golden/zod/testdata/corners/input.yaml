apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: corners.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Corner, plural: corners}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-validations:
        - {rule: "!has(self.metadata.name) || self.metadata.name != 'taken'", message: the name is taken}
        properties:
          metadata:
            type: object
            properties:
              name: {type: string, maxLength: 12}
          keys:
            type: object
            properties:
              __proto__: {type: object, properties: {depth: {type: integer, default: 1}}}
              constructor: {type: string}
              toString: {type: integer}
              valueOf: {type: string, default: worth}
              isPrototypeOf: {type: array, items: {type: boolean, enum: [true, false]}}
              then: {type: string}
              "": {type: boolean}
          neededKeys:
            type: object
            required: [__proto__, constructor, anything]
            properties:
              __proto__: {type: string}
              constructor: {type: string}
              anything: {x-kubernetes-preserve-unknown-fields: true}
          maps:
            type: object
            properties:
              texts: {type: object, maxProperties: 2, minProperties: 1, additionalProperties: {type: string}}
              nullable: {type: object, additionalProperties: {type: string, nullable: true}}
              defaulted: {type: object, additionalProperties: {type: integer, default: 7}}
              needsKey: {type: object, required: [key], additionalProperties: {type: string}}
              untyped: {type: object, additionalProperties: true}
              free: {type: object, additionalProperties: {x-kubernetes-preserve-unknown-fields: true}}
              kept: {type: object, x-kubernetes-preserve-unknown-fields: true}
              bare: {type: object}
              closed: {type: object, additionalProperties: false}
          lists:
            type: object
            properties:
              defaulted: {type: array, items: {type: object, default: {}, properties: {size: {type: integer, default: 3}}}}
              free: {type: array, items: {x-kubernetes-preserve-unknown-fields: true}}
              kept: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object, properties: {name: {type: string}}}}
              sets:
                type: array
                x-kubernetes-list-type: set
                items: {type: object, x-kubernetes-map-type: atomic, properties: {a: {type: integer}, b: {type: integer, default: 0}}}
              ports:
                type: array
                minItems: 1
                maxItems: 3
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [port, protocol]
                items:
                  type: object
                  required: [port]
                  properties:
                    port: {x-kubernetes-int-or-string: true}
                    protocol: {type: string, enum: [TCP, UDP], default: TCP}
          nulls:
            type: object
            properties:
              member: {type: string, nullable: true, enum: [a, b]}
              defaultMember: {type: string, nullable: true, enum: [a, b], default: a}
              struct: {type: object, nullable: true, required: [name], properties: {name: {type: string}}}
              free: {nullable: true, x-kubernetes-preserve-unknown-fields: true}
              checked: {type: string, nullable: true, minLength: 2, x-kubernetes-validations: [{rule: "self != 'web'"}]}
          defaults:
            type: object
            properties:
              nested: {type: object, default: {}, properties: {deep: {type: object, default: {}, properties: {on_: {type: boolean, default: true}}}}}
              pruned: {type: object, default: {name: a, stray: 1}, properties: {name: {type: string}}}
              free: {x-kubernetes-preserve-unknown-fields: true, default: {list: [1]}}
              list: {type: array, default: [a], items: {type: string, enum: [a, b]}}
          numbers:
            type: object
            properties:
              small: {type: integer, format: int32}
              large: {type: integer, format: int64}
              single: {type: number, format: float}
              open: {type: integer, minimum: 0, maximum: 3, exclusiveMinimum: true, exclusiveMaximum: true}
              aboveHalf: {type: number, minimum: 0.5, maximum: 2.5, exclusiveMaximum: true}
              belowHalf: {type: number, minimum: -2.5, exclusiveMinimum: true, maximum: -0.5}
              even: {type: integer, multipleOf: 2}
              cents: {type: number, multipleOf: 0.01}
              strides: {type: number, multipleOf: 2.5}
              unreachable: {type: integer, format: int32, maximum: 4294967295}
              port: {x-kubernetes-int-or-string: true, minimum: 1, maxLength: 3, pattern: "^[a-z]+$"}
          texts:
            type: object
            properties:
              two: {type: string, minLength: 2, maxLength: 2}
              member: {type: string, enum: [a, bb, __proto__], maxLength: 1}
              listMember: {type: array, enum: [[1, 2], []], items: {type: integer}}
              structMember: {type: object, enum: [{a: 1}], properties: {a: {type: integer, default: 1}}}
          untyped:
            x-kubernetes-preserve-unknown-fields: true
            minLength: 2
            required: [size]
            properties:
              size: {type: integer, default: 1}
              inner: {type: object, properties: {name: {type: string}}}
          choice:
            type: object
            properties:
              mode: {type: string, default: auto}
              size: {type: integer}
              tags: {type: array, items: {type: string, nullable: true}}
              note: {type: string, nullable: true}
            oneOf:
            - {properties: {mode: {enum: [auto]}}, required: [mode]}
            - {required: [size], properties: {size: {minimum: 2}}}
            anyOf:
            - {properties: {tags: {maxItems: 1, items: {enum: [a, web]}}}}
            - {required: [note]}
            not: {required: [note, size]}
            allOf:
            - x-kubernetes-validations: [{rule: "self.mode != 'a'"}]
              properties:
                size: {x-kubernetes-validations: [{rule: "self != 3"}]}
          range:
            type: object
            properties:
              least: {type: integer, default: 0}
              most: {type: integer, default: 9}
              team: {type: string, x-kubernetes-validations: [{rule: self == oldSelf, message: team cannot change}]}
            x-kubernetes-validations:
            - {rule: self.least <= self.most, fieldPath: .most, messageExpression: "'must be at least ' + string(self.least)"}
            - {rule: "oldSelf.hasValue() || self.most < 100", optionalOldSelf: true, message: start small}
          payload:
            type: object
            x-kubernetes-embedded-resource: true
            x-kubernetes-preserve-unknown-fields: true
