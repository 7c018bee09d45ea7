apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ledgers.nullable-versus-absent.example.com
spec:
  group: nullable-versus-absent.example.com
  scope: Namespaced
  names: {kind: Ledger, plural: ledgers, singular: ledger}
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
            required: [closedBy, title]
            properties:
              title: {type: string}
              closedBy: {type: string, nullable: true}
              ceiling: {type: integer, nullable: true, default: 100}
              readings:
                type: array
                items: {type: number, nullable: true}
              tags:
                type: array
                items: {type: string}
