# Schemas with defaults, for cue.defaults=none. Each rule is tried as it is and negated.
- schema:
    type: object
    properties:
      mode: {type: string, default: fast}
      enabled: {type: boolean, default: true}
      spare: {type: integer, default: 1, nullable: true}
      limits: {type: object, default: {}, properties: {most: {type: integer, default: 5}, least: {type: integer}}}
      routes:
        type: array
        maxItems: 4
        default: [{}]
        items: {type: object, properties: {path: {type: string, maxLength: 9, default: /}, to: {type: string, maxLength: 9}}}
  values:
  - {}
  - {mode: slow, enabled: false, spare: null, limits: {most: 2, least: 3}, routes: [{path: /a}, {to: b}]}
  - {limits: {least: 3}, spare: 2, routes: []}
  - {routes: [{}, {path: /}]}
  - {routes: [{path: /}]}
  rules:
  - self.mode == 'fast'
  - self.enabled
  - has(self.mode) && has(self.spare)
  - self.?spare.orValue(0) == 1
  - self.limits.most > self.limits.least
  - self.routes.size() == 1 && self.routes[0].path == '/'
  - self.routes.all(a, self.routes.exists_one(b, a.path == b.path))
  - self.routes[0] == self.routes[1]
  - self.routes.all(a, self.routes.exists_one(b, a == b))
  - self.routes.filter(a, a.path == '/') == [self.routes[0], self.routes[0]]
- schema:
    type: array
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [port, protocol]
    items: {type: object, required: [port], properties: {port: {type: integer}, protocol: {type: string, default: TCP}}}
  values: [[{port: 1}, {port: 1, protocol: TCP}], [{port: 1}, {port: 1, protocol: UDP}]]
- schema:
    type: array
    x-kubernetes-list-type: set
    items: {type: object, x-kubernetes-map-type: atomic, properties: {a: {type: integer, default: 1}, b: {type: integer}}}
  values: [[{}, {a: 1}], [{}, {a: 2}], [{b: 1}, {b: 2}]]
- schema: {type: object, minProperties: 2, maxProperties: 2, x-kubernetes-preserve-unknown-fields: true, properties: {struct: {type: integer, default: 1}}}
  values: [{}, {struct: 2}, {x: 1}, {struct: 2, x: 1}, {x: 1, z: 1}]
- schema: {type: object, minProperties: 2, maxProperties: 2, properties: {a: {type: integer, default: 1}, b: {type: integer}, c: {type: integer}}}
  values: [{}, {a: 2}, {b: 1}, {a: 2, b: 1}, {b: 1, c: 1}]
- schema:
    type: object
    properties: {kind: {type: string, default: x}, b: {type: integer}}
    oneOf: [{required: [b]}, {required: [kind], properties: {kind: {enum: [x]}}}]
  values: [{}, {b: 1}, {kind: z}, {kind: z, b: 1}]
- schema:
    type: object
    properties: {a: {type: integer, default: 1}, b: {type: integer}}
    enum: [{a: 1}, {a: 2, b: 2}]
  values: [{}, {a: 1}, {b: 2}, {a: 2, b: 2}]
- schema:
    type: array
    items: {type: object, properties: {a: {type: integer, default: 1}}}
    not: {items: {required: [a], properties: {a: {enum: [1]}}}}
  values: [[{}], [{a: 1}], [{a: 2}]]
