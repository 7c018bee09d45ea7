apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.punctuated-property-names.example.com
spec:
  group: punctuated-property-names.example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns, singular: kiln}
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
            required: [peak-temp]
            properties:
              peak-temp: {type: integer}
              glaze.recipe: {type: string}
              punctuated-property-names.example.com/shelf: {type: string}
              3phase: {type: boolean}
              _draft: {type: boolean}
              $schema: {type: string}
              "@owner": {type: string}
              "#slot": {type: integer}
              hold time: {type: integer}
              cool-down:
                type: object
                properties:
                  step-size: {type: integer}
