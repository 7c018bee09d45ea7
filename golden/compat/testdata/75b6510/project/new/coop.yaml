apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: coops.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Coop, plural: coops}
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
              frontDoor:
                type: object
                properties:
                  width:
                    description: Width of the opening, in centimetres.
                    type: integer
                    minimum: 10
              backDoor:
                type: object
                properties:
                  width:
                    description: Width of the opening, in centimetres.
                    type: integer
                    minimum: 10
                  locked: {type: boolean, default: true}
              roof: {type: string, enum: [open, tin, thatch]}
              perches:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items:
                  type: object
                  required: [name]
                  properties:
                    name: {type: string, pattern: '^[a-z]+$'}
                    price: {type: string}
