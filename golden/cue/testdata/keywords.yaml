# Each schema is tried on each of its values, in CUE and by the API server's code.
- schema: {type: number, minimum: 0.5, maximum: 2.5, exclusiveMaximum: true}
  values: [0, 0.25, 0.5, 1, 2, 2.25, 2.5, -1]
- schema: {type: number, format: float, maximum: -1, exclusiveMaximum: true}
  values: [-1, -2, -3.4028235e38, -1e39]
- schema: {type: integer, format: int32, multipleOf: 5}
  values: [0, 7, -2147483645, 2147483650]
- schema: {type: object, properties: {none: {type: integer, minimum: 1, maximum: 2, exclusiveMinimum: true, exclusiveMaximum: true}}}
  values: [{}, {none: 1}, {none: 2}]
- schema: {type: string, enum: [a, bb, cc], minLength: 2, pattern: ^b, nullable: true}
  values: [a, bb, cc, null]
- schema: {x-kubernetes-preserve-unknown-fields: true, enum: [{a: [1]}, {a: [1], c: 1}, [], 2.5]}
  values: [{}, {c: 1}, {a: [1], c: 1}, {a: [1]}, {a: [1], b: 2}, {a: [2]}, [], [1], 2.5]
- schema: {x-kubernetes-preserve-unknown-fields: true, minLength: 2, required: [a], properties: {a: {type: object, properties: {b: {type: integer, default: 1}}}}}
  values: [1, x, xy, [], {}, {a: {}, z: 1}, {a: {z: 1}}]
- schema: {x-kubernetes-int-or-string: true, minimum: 1, pattern: "%$", allOf: [{not: {enum: [5]}}, {not: {enum: ["5%"]}}]}
  values: [0, 1, 5, "5%", "6%", "6", true]
- schema: {type: string, anyOf: [{format: ipv4}, {maxLength: 1}], not: {enum: [x]}}
  values: [1.2.3.4, a, x, ab]
- schema: {type: object, required: [a], properties: {a: {x-kubernetes-preserve-unknown-fields: true}}}
  values: [{}, {a: null}, {a: [null]}, {a: 0}]
- schema: {type: array, items: {type: integer}, not: {items: {minimum: 1}}}
  values: [[], [1], [1, 0]]
- schema: {type: object, properties: {a: {type: integer, default: 1}, b: {type: integer}}, not: {maxProperties: 1}}
  values: [{}, {b: 1}, {a: 2}, {b: 1, z: 1}]
- schema: {type: object, properties: {o: {type: object, default: {}, properties: {a: {type: number}, b: {type: number}}, allOf: [{maxProperties: 1}]}}}
  values: [{}, {o: {}}, {o: {a: 1}}, {o: {a: 1, b: 1}}]
- schema: {type: object, minProperties: 2, properties: {a: {type: string}}}
  values: [{}, {a: a}]
- schema: {type: object, maxProperties: 1, properties: {a: {type: integer, default: 1}, b: {type: integer, default: 1}}}
  values: [{}]
- schema:
    type: object
    minProperties: 1
    maxProperties: 1
    properties: {a: {type: integer}, b: {type: object, properties: {c: {type: integer}}}}
    x-kubernetes-validations: [{rule: "has(self.a) || has(self.b)"}, {rule: "has(self.a) ? self.a > 0 : has(self.b)"}]
  values: [{}, {a: 0}, {a: 1}, {b: {}}, {a: 1, b: {}}]
- schema:
    type: object
    maxProperties: 1
    x-kubernetes-preserve-unknown-fields: true
    properties: {a: {type: integer, default: 0}}
    x-kubernetes-validations: [{rule: self.a > 0}]
  values: [{}, {a: 1}, {a: 1, z: 1}]
- schema:
    type: object
    enum: [{a: 1}, {a: 1, b: 1}, {a: 1, b: 2}]
    properties: {a: {type: integer, default: 1}, b: {type: integer, x-kubernetes-validations: [{rule: self < 2}]}}
  values: [{}, {a: 2}, {b: 1}, {b: 2}, {b: 0}, {z: 1}]
- schema: {type: array, enum: [[{a: 1}]], items: {type: object, properties: {a: {type: integer, default: 1}}}}
  values: [[], [{}], [{a: 2}]]
- schema: {type: object, properties: {asn: {type: integer, format: int32, maximum: 4294967295}, half: {type: integer, minimum: 0.5}}}
  values: [{}, {asn: 1}, {half: 1}]
- schema: {type: integer, format: int32, enum: [10, 1099511627776]}
  values: [10, 1099511627776]
- schema: {type: object, additionalProperties: true}
  values: [{}, {a: 1}, {a: [{}]}, {a: {b: 1}}]
- schema: {type: object, additionalProperties: {type: integer}, required: [a], minProperties: 2, oneOf: [{required: [b]}, {required: [c]}]}
  values: [{}, {a: 1}, {a: 1, b: 1}, {a: 1, b: 1, c: 1}, {a: x, b: 1}, {b: 1, d: 1}]
- schema:
    type: object
    maxProperties: 2
    properties: {a: {type: string, nullable: true}, b: {type: string, enum: [x, z], default: x}, c: {type: integer}}
    anyOf: [{required: [a], properties: {a: {pattern: ^a}}}, {properties: {b: {enum: [z]}, c: {minimum: 3}}}]
  values: [{}, {a: null}, {a: a}, {a: b}, {b: z}, {b: z, c: 2}, {b: z, c: 3}, {a: a, c: 3}, {a: a, z: 1}, 5]
- schema:
    type: object
    properties: {a: {type: array, items: {type: object, properties: {b: {type: integer}}}}, c: {type: boolean}}
    oneOf: [{required: [a], properties: {a: {minItems: 1, items: {required: [b]}}}}, {required: [c]}]
    x-kubernetes-validations: [{rule: "!has(self.c) || self.c"}]
  values: [{}, {a: []}, {a: [{}]}, {a: [{b: 1}]}, {a: [{b: 1, z: 1}]}, {a: [{b: 1}], z: 1}, {c: true}, {c: false}, {a: [], c: true}, {a: [{b: 1}], c: true}]
- schema:
    type: object
    properties: {a: {type: integer}, b: {type: integer}}
    oneOf: [{not: {anyOf: [{required: [a]}, {required: [b]}]}}, {required: [a]}, {required: [b]}]
    allOf: [{properties: {a: {minimum: 1}}}]
  values: [{}, {a: 1}, {a: 0}, {a: 1, b: 1}, []]
- schema:
    type: array
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [name, port]
    items: {type: object, properties: {name: {type: string}, port: {type: integer, default: 80}, note: {type: string}}}
  values: [[], [{}, {name: a}], [{}, {note: a}], [{name: a}, {name: a, port: 80}], [{name: a}, {name: a, port: 81}]]
- schema: {type: array, x-kubernetes-list-type: set, items: {type: object, x-kubernetes-map-type: atomic, properties: {a: {type: integer, default: 1}}}}
  values: [[{}, {a: 2}], [{}, {a: 1}]]
- schema:
    type: object
    additionalProperties:
      type: array
      nullable: true
      items: {type: string, nullable: true, x-kubernetes-validations: [{rule: "self != 'x'"}]}
  values: [{a: null}, {a: [null, a]}, {a: [a], b: [a, x]}]
- schema:
    type: object
    properties:
      map: {type: object, default: {a: {b: "1"}}, additionalProperties: {type: object, additionalProperties: {type: string}}}
      list: {type: array, default: [a], items: {type: string}}
      unset: {type: integer, default: 1, nullable: true}
  values: [{}, {map: {c: {}}, list: [], unset: null}, {map: {a: {c: "2"}}}, {list: [1]}]
- schema: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
  values:
  - {apiVersion: a/v1, kind: Pod}
  - {apiVersion: "", kind: Pod}
  - {apiVersion: a/b/c, kind: Pod}
  - {apiVersion: v1, kind: 1Pod}
  - {apiVersion: v1, kind: Pod, metadata: {name: A_b, namespace: ns, labels: {a.b/c: D}, finalizers: [a/b]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: a/b}}
  - {apiVersion: v1, kind: Pod, metadata: {namespace: NS}}
  - {apiVersion: v1, kind: Pod, metadata: {labels: {"a b": c}}}
  - {apiVersion: v1, kind: Pod, metadata: {labels: {a: "b c"}}}
  - {apiVersion: v1, kind: Pod, metadata: {finalizers: ["a b"]}}
  - {apiVersion: v1, kind: Pod, metadata: {generation: -1}}
  - {apiVersion: v1, kind: Pod, metadata: {ownerReferences: [{name: a}]}}
  - {apiVersion: v1, kind: Pod, metadata: {ownerReferences: [{apiVersion: v1, kind: Pod, name: a, uid: b, controller: true}]}}
  - {apiVersion: v1, kind: Pod, metadata: {unknown: 1}}
