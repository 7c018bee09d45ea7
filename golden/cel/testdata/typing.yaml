# Rules whose plainest translation would not pass tsc.
- kind: Typing
  schema:
    type: object
    required: [level, items]
    properties:
      level: {type: integer, enum: [1, 2, 3]}
      levels: {type: array, items: {type: integer, enum: [1, 2]}}
      only: {type: string, enum: [A], default: A}
      flag: {type: boolean, default: false}
      port: {x-kubernetes-int-or-string: true, enum: [80, http]}
      items:
        type: array
        items:
          type: object
          required: [type]
          properties:
            type: {type: string, enum: [A, B]}
            ratio: {type: number}
            groups: {type: object, additionalProperties: {type: array, nullable: true, items: {type: string}}}
  fields:
    level: [1, 3]
    levels: [[], [1, 2]]
    flag: [true]
    port: [80, http]
    items: [[], [{type: A}], [{type: B, ratio: 0.5, groups: {a: [x], b: null}}, {type: A, groups: {a: []}}]]
  mixtures: 120
  tests: |
    self.level == 1
    self.level != 3
    self.level == 4
    self.level == size(self.items)
    self.level in self.levels
    3 in self.levels
    has(self.levels) && self.levels.all(l, l == 1)
    has(self.levels) && self.levels.exists(l, l == 2 || l == self.level)
    self.levels.filter(l, l != 1).all(l, l == 1)
    self.levels.sum() == 3
    self.levels.min() == 3
    self.only == 'A'
    string(self.only) != ''
    int(self.level) == 4
    double(self.level) == 0.5
    dyn(self.only) == 'B'
    string(self.only) in ['B']
    self.only != 'A' && self.only.startsWith('B')
    self.only == self.items[0].type
    self.flag
    self.flag != self.items.exists(i, i.type == 'A')
    has(self.port) && self.port == 80
    has(self.port) && self.port == self.only
    self.?port.orValue(1) == 'https'
    self.items.all(i, i.type == 'A' || i.type == 'B' || i.type.endsWith('C'))
    self.items.map(i, i.type).all(t, t == 'A')
    self.items.map(i, i.type).distinct().size() == self.items.size()
    self.items.exists(i, has(i.ratio) && -i.ratio < 0.0)
    self.items.exists(i, has(i.groups) && i.groups.all(k, i.groups[k].size() > 0))
    self.items.first().optMap(i, i.type == 'A').orValue(false)
    self.items[?0].type.orValue('C') == 'C'
    has(self.items[0].groups) && 'x' in self.items[0].groups.a
    (size(self.items) > 0 ? self.items[0] : null) == null
    (self.flag ? self.items : []).exists(i, i.type == 'B')
    {'A': [], 'B': ['x']}[self.items[0].type].exists(s, s == 'x')
    [self.level < 2, self.level > (self.flag ? 1 : 2)].exists(b, b)
    self.items.map(i, oldSelf.value().only).all(s, s.size() > 0)
    [].min() == 1
  prints: |
    self.items.map(i, has(i.groups), i.groups.map(k, k).sort()).flatten()
    self.items.map(i, i.?groups.?a.orValue(['none']))
    self.items.transformMapEntry(n, i, {i.type: n})
    self.items.sortBy(i, i.type).map(i, i.type + string(i.?ratio.orValue(1.0)))

- kind: Flags
  schema: {type: boolean, nullable: true}
  values: [true, false, null]
  mixtures: 10
  tests: |
    self
    self == false
    self != [true].exists(b, b == self)

- kind: Ports
  schema: {x-kubernetes-int-or-string: true}
  values: [0, 80, "", "80%"]
  mixtures: 20
  tests: |
    self == 80
    self != ''
    self == string(80)
    type(self) == int && self > 0
    self.endsWith('%') && int(self.replace('%', '')) <= 100

- kind: Instants
  schema: {type: string, format: date-time}
  values: ["2024-01-01T00:00:00Z", "1999-01-01T00:00:00+01:00", "2024-01-01T00:00:00+99:00"]
  tests: |
    self > timestamp('2000-01-01T00:00:00Z')
    string(self).endsWith('Z')
    true
