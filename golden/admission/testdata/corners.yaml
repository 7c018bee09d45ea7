# CRDs made of the corners of validation.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: scales.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Scale, plural: scales}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      scale: {specReplicasPath: .spec.count, statusReplicasPath: .status.count, labelSelectorPath: .status.selector}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              beyondFloat: {type: number, format: float, maximum: 1e39}
              beyondInt32: {type: integer, format: int32, maximum: 3000000000}
              beyondInt64: {type: number, maximum: 1e19}
              cut: {type: number, minimum: 0.5, maximum: 7.5, exclusiveMaximum: true}
              halves: {type: number, multipleOf: 0.5}
              cents: {type: number, multipleOf: 0.01}
              thirds: {type: integer, multipleOf: 3, minimum: -9, exclusiveMinimum: true}
              level: {type: integer, enum: [1, 2]}
              letter: {x-kubernetes-int-or-string: true, enum: [A, 7]}
              code: {type: string, minLength: 2, maxLength: 4, pattern: '^[a-z]+$', format: hostname}
              address: {type: string, anyOf: [{format: ipv4}, {format: ipv6}]}
              nothing: {type: object, additionalProperties: false}
              anything: {type: object, additionalProperties: true, maxProperties: 2}
              maybe: {type: string, nullable: true, enum: [a, null]}
              count: {x-kubernetes-int-or-string: true, nullable: true}
          status:
            type: object
            properties:
              count: {type: integer}
              selector: {x-kubernetes-int-or-string: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ratchets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Ratchet, plural: ratchets}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        x-kubernetes-validations:
        - {rule: "!self.metadata.name.endsWith('3')", fieldPath: .spec, reason: FieldValueForbidden}
        properties:
          metadata:
            type: object
            properties:
              name: {type: string, pattern: '[^7]$', x-kubernetes-validations: [{rule: "!self.endsWith('9')"}]}
          spec:
            type: object
            oneOf:
            - {required: [near], properties: {near: {minimum: 3}}}
            - {required: [far], properties: {near: {maximum: 5}, far: {minLength: 2}}}
            - {required: [plain, keyed]}
            not: {required: [loose, tags]}
            properties:
              near: {type: integer, maximum: 9}
              far: {type: string, x-kubernetes-validations: [{rule: self == oldSelf, message: is immutable}]}
              loose:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                properties: {size: {type: integer}}
                x-kubernetes-validations: [{rule: "!has(self.size) || self.size > 0", fieldPath: .size, reason: FieldValueRequired}]
              tags:
                type: array
                maxItems: 3
                x-kubernetes-list-type: set
                items: {type: string, maxLength: 4, x-kubernetes-validations: [{rule: "self != 'a'"}]}
                x-kubernetes-validations: [{rule: "self == oldSelf + self"}]
              plain:
                type: array
                maxItems: 4
                items: {type: integer, minimum: 0, x-kubernetes-validations: [{rule: self % 2 == 0, reason: FieldValueDuplicate}]}
                x-kubernetes-validations: [{rule: "self.all(oldSelf, oldSelf > 0)"}]
              keyed:
                type: array
                maxItems: 4
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name, port]
                items:
                  type: object
                  required: [name]
                  properties:
                    name: {type: string, maxLength: 8}
                    port: {type: integer, default: 80}
                    weight: {type: integer, minimum: 1, x-kubernetes-validations: [{rule: self >= oldSelf}]}
                  x-kubernetes-validations:
                  - {rule: "oldSelf.hasValue() || self.port != 1", optionalOldSelf: true}
              limits:
                type: object
                maxProperties: 3
                additionalProperties: {type: integer, x-kubernetes-validations: [{rule: self != 2}]}
                x-kubernetes-validations: [{rule: "!('a' in self) || self.a < 5", fieldPath: "['a']"}]
          status:
            type: object
            required: [phase]
            properties:
              phase: {type: string, enum: [Up, Down]}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: wrappers.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Wrapper, plural: wrappers}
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
              loose: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
              byName:
                type: object
                maxProperties: 3
                additionalProperties:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-validations: [{rule: "self.kind != 'Pod' || has(self.metadata.name)"}]
                  properties:
                    kind: {type: string}
                    metadata: {type: object, properties: {labels: {type: object, additionalProperties: {type: string, maxLength: 3}}}}
                    size: {type: integer, default: 1}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: spenders.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Spender, plural: spenders}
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
              rows:
                type: array
                maxItems: 20
                items:
                  type: object
                  properties:
                    text: {type: string, maxLength: 9000}
                  x-kubernetes-validations:
                  - rule: "!has(self.text) || self.text.contains(self.text)"
                  - rule: "!has(self.text) || size(self.text) < 8500 || self.text.contains(self.text + self.text) == false"
