apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: coops.example.com}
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
                hens: {type: integer, minimum: 1, default: 3}
                names: {type: array, items: {type: string}}
                roof:
                  type: string
                  x-kubernetes-validations:
                    - {rule: self == oldSelf, message: the roof cannot change}
    - name: v1beta1
      served: false
      storage: false
      schema:
        openAPIV3Schema: {type: object}
