# Rules that JSON Schema can state exactly. Each is tried on each value, as it is and negated.
schema:
  type: object
  properties:
    a: {type: string, maxLength: 9}
    b: {type: boolean}
    c: {type: integer, format: int32}
    mode: {type: string, default: fast}
    inner: {type: object, properties: {d: {type: integer, default: 2}, e: {type: string}}}
    items:
      type: array
      maxItems: 4
      items: {type: object, properties: {port: {type: integer}, kind: {type: string, default: x}}}
values:
- null
- {}
- {a: null, b: null, mode: null, inner: null, items: null}
- {a: ""}
- {a: "é.c", b: true, c: 1, mode: slow, inner: {}, items: []}
- {a: abc, b: false, inner: {d: null, e: null}, items: [{port: 1}, {kind: z}]}
- {b: true, c: 3, inner: {d: 5, e: e}, items: [{port: 2, kind: null}, {port: 1, kind: x}]}
- {c: -1, mode: fast, items: [{port: null}]}
rules:
- has(self.a) != has(self.b)
- has(self.inner.e) || has(self.mode) && has(self.c)
- "self.mode == 'fast' ? has(self.a) : self.b"
- self.b && self.c > 1 || self.a != ''
- 2 >= self.inner.d
- size(self.a) == 3 && self.items.size() < 2
- self.a in ['', 'abc'] || self.c in [3]
- self.a.startsWith('é.') || self.a.endsWith('bc')
- self.a.matches('(?i)^ABC$') || self.a.contains('.')
- self.items.all(x, x.kind == 'x' && x.port > 0)
- self.items.exists(x, x.port == 1)
- "(has(self.a) ? 1 : 0) + (has(self.b) ? 1 : 0) + (has(self.c) ? 1 : 0) <= 1"
- "[has(self.a), has(self.b), has(self.c)].exists_one(x, x)"
- "[has(self.a), has(self.c)].filter(x, x == true).size() > 0"
