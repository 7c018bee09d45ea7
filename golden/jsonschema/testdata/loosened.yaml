# JSON Schema cannot count keys as the server does, but it can state what stands beside the count.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: nets.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Net, plural: nets}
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
            properties: {mesh: {type: integer}, twine: {type: string}, floats: {type: integer}}
            maxProperties: 2
            allOf: [{required: [mesh]}, {maxProperties: 3}]
            anyOf: [{required: [twine], maxProperties: 3}, {required: [floats]}]
            not: {minProperties: 4, required: [mesh]}
---
{apiVersion: example.com/v1, kind: Net, metadata: {name: whole}, spec: {mesh: 2, twine: hemp}}
---
{apiVersion: example.com/v1, kind: Net, metadata: {name: no-mesh}, spec: {twine: hemp}}
---
{apiVersion: example.com/v1, kind: Net, metadata: {name: only-mesh}, spec: {mesh: 2}}
---
{apiVersion: example.com/v1, kind: Net, metadata: {name: too-many}, spec: {mesh: 2, twine: hemp, floats: 9}}
---
{apiVersion: example.com/v1, kind: Net, metadata: {name: unknown-field}, spec: {mesh: 2, twine: hemp, corks: 9}}
