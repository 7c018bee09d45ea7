- kind: Lists
  schema:
    type: object
    required: [a, b]
    properties:
      a: {type: array, items: {type: integer}}
      b: {type: array, items: {type: integer}}
  fields: {a: [[], [0], [1, 2], [2, 1, 2], [0, 5, -1], [10, 9]], b: [[], [2, 1], [0, 1, 2, 3]]}
  tests: |
    self.a.all(x, 4 / x > 0)
    self.a.exists(x, 4 / x < 0)
    self.a.exists_one(x, x == 2)
    self.a.exists_one(x, 5 / x == 1)
    self.a.all(x, self.b.exists(x, x == 1) && x in self.b)
    self.a.all(i, x, i < x)
    self.a.all(i, x, self.a[i] == self.b[i])
    self.a.exists(i, x, i == 1)
    self.a.existsOne(i, x, x > i)
    self.a.exists_one(i, x, x == 2)
    self.a.all(x, x == 2) && self.a.exists(x, x == 1)
    self.a.filter(x, x == 2).all(x, x != 1)
    [].all(x, x > 0) && size([]) == 0 && !(1 in []) && [] + self.a == self.a
    [][0] == 1
    [self.a].flatten(-1) == []
    self.a == self.b
    self.a != [1, 2]
    [self.a] == [[1, 2]]
    self.a in [[0], self.b]
    type(self.a) == list
  prints: |
    [size(self.a), self.a.size(), self.a.indexOf(2), self.a.lastIndexOf(2), self.a.sum()]
    self.a[1]
    self.a[size(self.b) - 1]
    [self.a + self.b, self.a.reverse(), self.a.distinct(), self.a.sort(), self.a.sortBy(x, -x), self.a.sortBy(x, x % 2)]
    [self.a.min(), self.a.max()]
    [self.a.isSorted(), self.a.includes(2), size(self.a).includes(2)]
    [sets.contains(self.b, self.a), sets.equivalent(self.a, self.b), sets.intersects(self.a, self.b)]
    self.a.slice(1, size(self.b))
    self.a.slice(size(self.b) - 1, 2)
    [self.a, self.b].flatten()
    [[self.a], [self.b, [7]]].flatten(2)
    [[self.a], [self.b]].flatten(1)
    [self.a].flatten(0)
    self.a.flatten(3)
    lists.range(size(self.a) - 1)
    self.a.filter(x, 4 / x > 1)
    self.a.map(x, x * 2)
    self.a.map(x, x != 0, 4 / x)
    self.a.map(x, x > 0, [x])
    self.a.transformList(i, x, i * x)
    self.a.transformList(i, x, i > 0, x)
    self.a.transformMap(i, x, x + 1)[1]
    self.a.transformMap(i, x, x > 0, x).map(i, i).sort()
    self.a.transformMapEntry(i, x, {string(x): i})
    self.a.transformMapEntry(i, x, i > 0, {string(x): i, string(i + 100): x})
    [self.a.map(x, uint(x)).sum(), self.a.map(x, uint(x)).min(), self.a.map(x, uint(x)).max()]
    [self.a.map(x, uint(x)).sort(), self.a.map(x, uint(x)).sortBy(x, x)]
    [self.a.map(x, uint(x)).isSorted(), self.a.map(x, x > 1).isSorted(), self.a.map(x, string(x)).isSorted()]
    [self.a.map(x, x > 1).min(), self.a.map(x, x > 1).max()] + self.a.map(x, x > 1).sort()
    [self.a.map(x, string(x)).min(), self.a.map(x, string(x)).max()] + self.a.map(x, string(x)).sort()
    [self.a.sortBy(x, x > 1), self.a.sortBy(x, string(x)), self.a.sortBy(x, double(x))]

- kind: Maps
  schema: {type: object, additionalProperties: {type: integer}}
  values: [{}, {a: 1}, {a: 0, b: 2}, {length: 3, constructor: 1}, {__proto__: 1}, {a-b: 1, a__dash__b: 2}]
  tests: |
    self.all(k, self[k] > 0)
    self.exists(k, 2 / self[k] == 1)
    self.exists_one(k, k.size() == 1)
    self.all(k, v, v > 0 && k != 'a')
    self.exists(k, v, v == 2)
    self.existsOne(k, v, k == 'a')
    self == {'a': 1}
    {'b': 2, 'a': 0} == self
    self == {}
    self == {'__proto__': 1}
    '__proto__' in self
    type(self) == map
  prints: |
    [size(self), self.size()]
    self.a
    self.a__dash__b
    self['length']
    self.filter(k, self[k] > 0).sort()
    self.map(k, k + '!').sort()
    self.transformList(k, v, v).sort()
    self.transformMap(k, v, v * 2)
    self.transformMap(k, v, v > 0, {k: v})
    self.transformMapEntry(k, v, {k.substring(0, 1): v})
    {'a': {'x': 1}, 'b': {'z': 2}}.a.x + self.a

- kind: ListTypes
  schema:
    type: object
    required: [set, plain]
    properties:
      set: {type: array, x-kubernetes-list-type: set, items: {type: string}}
      other: {type: array, x-kubernetes-list-type: set, items: {type: string}}
      plain: {type: array, items: {type: string, enum: [a, b, c]}}
  fields: {set: [[], [a, b], [b, a], [a, c]], other: [[b, a]], plain: [[a, b], [a, a], [c]]}
  tests: |
    self.set == self.plain
    self.plain == self.set
    self.set == ['b', 'a']
    ['b', 'a'] == self.set
    self.set != self.other
    self.?other.orValue([]) == self.plain
    (has(self.other) ? self.other : self.plain) == self.set
    self.set + self.plain == ['c', 'b', 'a']
    self.set.filter(x, true) == ['b', 'a']
    self.set.map(x, x) == ['b', 'a']
    [self.set] == [self.plain]
    self.plain in [self.set]
    [self.set, self.plain].distinct().size() == 1
    'a' in self.plain && !('z' in self.plain)
    self.set.all(x, x in self.plain)
  prints: |
    self.set + self.plain
    self.plain + self.set
    self.set + self.plain + ['a']

- kind: Objects
  schema:
    type: object
    required: [groups]
    properties:
      groups:
        type: array
        items:
          type: object
          x-kubernetes-preserve-unknown-fields: true
          properties:
            wait: {type: string, format: duration}
            tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
            sets: {type: array, x-kubernetes-list-type: set, items: {type: array, x-kubernetes-list-type: atomic, items: {type: string}}}
            ports:
              type: array
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [name]
              items: {type: object, required: [name], properties: {name: {type: string}, port: {type: integer}}}
  values:
    - groups: [{}, {}]
    - groups: [{wait: 1h}, {wait: 60m}]
    - groups: [{wait: 1h}, {wait: 1m}]
    - groups: [{tags: [a, b]}, {tags: [b, a]}]
    - groups: [{tags: [a, b]}, {tags: [a]}]
    - groups: [{extra: [1, {a: 2}]}, {extra: [1, {a: 2}]}]
    - groups: [{extra: [1, 2]}, {extra: [2, 1]}]
    - groups: [{ports: [{name: a, port: 1}, {name: b}]}, {ports: [{name: b}, {name: a, port: 1}]}]
    - groups: [{ports: [{name: a, port: 1}, {name: b}]}, {ports: [{name: c}, {name: a, port: 2}]}]
  tests: |
    self.groups[0] == self.groups[1]
    self.groups[0].ports == self.groups[1].ports
    self.groups.all(a, self.groups.exists_one(b, a == b))
    self.groups.distinct().size() == 2
    self.groups.indexOf(self.groups[1]) == 0
    self.groups[0] in self.groups.slice(1, 2)
    sets.contains([self.groups[0]], self.groups)
    self.groups.filter(g, has(g.wait)).all(g, g.wait == duration('1h'))
    self.groups.distinct().all(g, g.wait == duration('1h'))
  prints: |
    (self.groups[0].ports + self.groups[1].ports).map(p, p.name + string(p.?port.orValue(0)))
    self.groups.sortBy(g, g.wait).map(g, g.wait)
    self.groups.map(g, has(g.tags), g.tags.size())
