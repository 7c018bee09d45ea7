# Names and shapes that Go finds hard.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tests.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Test, plural: tests}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-preserve-unknown-fields: true
        properties:
          name: {type: string}
          getName: {type: string}
          objectMeta: {type: string}
          deepCopyObject: {type: string}
          spec:
            type: object
            required: ["a,b"]
            properties:
              "a,b": {type: array, items: {type: string}}
              "-": {type: integer}
              "": {type: boolean}
              'say "hi"': {type: string}
              "back`tick\\": {type: string, nullable: true}
              "line\nbreak": {type: string}
              größe: {type: integer}
              名前: {type: string}
              deepCopy: {type: string}
              marshalJSON: {type: string}
              url: {type: string}
              Url: {type: string}
              URL: {type: string}
          open:
            type: object
            x-kubernetes-preserve-unknown-fields: true
            properties:
              mode: {type: string}
              additionalProperties: {type: integer}
          wide:
            type: object
            properties:
              count: {type: integer}
              small: {type: integer, format: int32}
              bytes: {x-kubernetes-int-or-string: true, maximum: 1099511627776}
              free: {x-kubernetes-preserve-unknown-fields: true, nullable: true}
          nested:
            type: object
            required: [grid, maybe]
            properties:
              grid: {type: array, items: {type: array, items: {type: integer, nullable: true}}}
              maybe: {type: array, nullable: true, items: {type: string}}
              groups:
                type: object
                nullable: true
                additionalProperties:
                  type: array
                  nullable: true
                  items:
                    type: object
                    nullable: true
                    properties:
                      at: {type: string, format: date-time, nullable: true}
                      blob: {type: string, format: byte}
              sizes:
                type: object
                additionalProperties:
                  nullable: true
                  x-kubernetes-int-or-string: true
                  pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
          comments:
            type: object
            description: "+build ignore\n\ngo:build ignore //go:build ignore\n\nline x.go:1\n\nexport F\n  - a list\n    of two\nlines\n\n # heading\n```\ncode {\n}\n```"
            x-kubernetes-validations:
            - {rule: "!has(self.level) ||\n  self.level != ''", message: "*/ two lines */"}
            properties:
              level: {type: string, enum: [info, Info, INFO, "1.5", "15", "-1", "1", "a-b", "a_b", "a b"]}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: nullables.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Nullable, plural: nullables, listKind: Nullables}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {value: {type: string, nullable: true}}}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: groupversions.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: GroupVersion, plural: groupversions}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: dashes.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: With-Dash, plural: dashes, singular: dash}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
  - {name: main, served: true, storage: false, deprecated: true, schema: {openAPIV3Schema: {type: object}}}
