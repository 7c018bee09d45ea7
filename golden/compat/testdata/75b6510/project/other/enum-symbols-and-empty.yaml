apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sieves.enum-symbols-and-empty.example.com
spec:
  group: enum-symbols-and-empty.example.com
  scope: Namespaced
  names: {kind: Sieve, plural: sieves, singular: sieve}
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
              compare: {type: string, enum: ["<", "<=", ">", ">=", "==", "*"]}
              unit: {type: string, enum: ["", Empty, "1/4", "1.4", "14", "µm", "a b", 'say "hi"']}
              verbs:
                type: array
                items: {type: string, enum: ["read:all", "read-all", "*"]}
