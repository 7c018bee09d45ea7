apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ferries.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Ferry, plural: ferries}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-validations:
        - {rule: "has(self.spec) && self.spec.seats < 100"}
        properties:
          spec:
            type: object
            required: [seats]
            oneOf: [{required: [quay]}, {required: [pier]}]
            x-kubernetes-validations:
            - {rule: self.seats > self.crew, message: the crew needs seats}
            - {rule: self.seats >= oldSelf.seats}
            properties:
              seats: {type: integer}
              crew: {type: integer, default: 2}
              network:
                type: string
                x-kubernetes-validations: [{rule: cidr(self).isMask()}]
              pier: {type: string}
              quay:
                type: string
                x-kubernetes-validations: [{rule: "!self.startsWith('x')", message: no x}]
              stops:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items: {type: object, required: [name], properties: {name: {type: string}}}
              firmware:
                type: array
                items:
                  type: string
                  x-kubernetes-validations: [{rule: isSemver(self), message: not a version}]
