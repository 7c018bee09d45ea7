# Presence, errors that are absorbed, and comparisons whose outcome TypeScript thinks it knows.
- kind: Logic
  schema:
    type: object
    required: [mode]
    properties:
      mode: {type: string, enum: [A, B]}
      kind: {type: string, enum: [A, B, C]}
      name: {type: string}
      flag: {type: boolean}
      inner: {type: object, properties: {count: {type: integer}}}
  fields: {mode: [A, B], kind: [A, C], name: [A, x], flag: [true, false], inner: [{}, {count: 0}, {count: 2}]}
  mixtures: 300
  tests: |
    true
    false
    has(self.mode)
    has(self.kind)
    has(self.name)
    has(self.flag)
    has(self.inner)
    !has(self.inner)
    has(self.inner.count)
    !has(self.?inner.count)
    self.?inner.?count.orValue(1) > 0
    self.?inner.hasValue()
    self.?flag.orValue(false)
    self.?kind.orValue('A') == 'B'
    self.flag
    self.flag == false
    self.flag == has(self.name)
    self.inner.count > 0
    4 / self.inner.count == 2
    self.mode == 'A'
    self.mode != 'B'
    self.mode == 'Z'
    self.mode == self.kind
    self.mode.startsWith('A')
    self.kind == 'A'
    self.kind in ['A', 'B']
    self.name == 'x'
    self.name != 'A'
    self.name == self.mode
    has(self.name) && self.name == 'A'
    has(self.kind) && self.kind != 'C'
    has(self.flag) && self.flag
    has(self.inner) && has(self.inner.count) && self.inner.count == 2
    self.inner != null
    oldSelf.hasValue()
    oldSelf.value().name == self.name

- kind: Optionals
  schema:
    type: object
    properties:
      name: {type: string}
      tags: {type: array, items: {type: string}}
      labels: {type: object, additionalProperties: {type: string}}
      inner: {type: object, properties: {list: {type: array, items: {type: object, properties: {id: {type: integer}}}}}}
  fields:
    name: ["", a]
    tags: [[], [a, b]]
    labels: [{}, {a: b, constructor: c}]
    inner: [{}, {list: []}, {list: [{id: 1}, {}]}]
  tests: |
    !oldSelf.hasValue() || self.name == oldSelf.value().name
    oldSelf.?name.orValue('') == self.?name.orValue('')
    oldSelf.optMap(old, old.name == 'a').orValue(true)
    oldSelf.orValue(self) == self
    oldSelf.?labels[?self.name].hasValue()
    oldSelf == optional.none()
    self.?name == optional.of('a')
    self.?name != optional.none()
    self.?name.hasValue() && self.?name.value() == 'a'
    self.?tags[0].hasValue() || self.?tags[0].orValue('') == ''
    has(self.labels.a) && self.labels.a == 'b'
    has(self.labels.toString)
    self.labels['valueOf'] != ''
    has(self.?labels.constructor)
    'constructor' in self.labels
    self.name in self.labels && self.labels[self.name] == 'b'
    type(self.?name) == optional_type
    type(self.inner.?list) == optional_type
  prints: |
    self.?name.value()
    self.?name.or(self.?tags[?0]).or(optional.none()).orValue('none')
    self.?name.orValue(self.tags[1])
    self.tags[?1].orValue('none')
    self.tags[?-1].orValue('none')
    self.?labels['a'].orValue('none')
    self.?labels[?'toString'].orValue('none')
    self.labels[?self.name].orValue('none')
    self.labels.?a.orValue('none')
    self.?inner.list[0].id.orValue(-1)
    self.?inner.?list[?1].?id.orValue(-1)
    self.?name.optMap(name, name.size()).orValue(-1)
    self.?name.optFlatMap(name, self.labels[?name]).orValue('none')
    self.?tags.orValue([]).map(tag, tag + '!')
    self.?labels.orValue({}).size()
    optional.of(self.name).orValue('none')
    optional.ofNonZeroValue(self.name).orValue('none')
    optional.ofNonZeroValue(size(self.tags)).orValue(-1)
    optional.ofNonZeroValue(self.tags.filter(t, true)).hasValue()
    optional.ofNonZeroValue(self.tags).hasValue()
    optional.ofNonZeroValue(self.labels).hasValue()
    optional.ofNonZeroValue(self.inner).hasValue()
    optional.ofNonZeroValue(has(self.name)).hasValue()
    optional.ofNonZeroValue(timestamp('0001-01-01T00:00:00Z')).hasValue()
    optional.ofNonZeroValue(duration('0s')).hasValue()
    [?self.?name, 'z', ?self.tags[?0]].join()
    {?'name': self.?name, 'z': 'z'}.map(k, k).sort()
    self.?labels[self.name].orValue('none')
    self.?tags[size(self.name)].orValue('none')
    optional.unwrap([self.?name, optional.none()])
    [self.?name, self.?tags[?1]].unwrapOpt()
    self.inner.list.map(item, item.?id).filter(id, id.hasValue()).map(id, id.value())
    self.tags.first().orValue('none')
    self.tags.last().orValue('none')

- kind: Nulls
  schema:
    type: object
    required: [needed]
    properties:
      needed: {type: string, nullable: true}
      filled: {type: integer, default: 3}
      words: {type: array, items: {type: string, nullable: true}}
      things: {type: array, items: {type: object, nullable: true, properties: {id: {type: integer}}}}
      counts: {type: object, additionalProperties: {type: integer, nullable: true}}
  fields:
    needed: [a, null]
    filled: [null, 1]
    words: [[a], [null, a], [b, null]]
    things: [[{id: 1}], [null, {}]]
    counts: [{a: 1}, {a: null}]
  tests: |
    has(self.needed)
    self.needed == 'a'
    has(self.filled) && self.filled == 3
    self.words.all(w, w.size() > 0)
    self.words.exists(w, w == 'a')
    self.words.exists(w, w.startsWith('a'))
    self.words.all(w, type(w) == string)
    self.words.exists(w, type(w) == null_type)
    self.words[0] in ['a']
    'a' in self.words
    self.things.all(t, t != null)
    self.things.all(t, t == null || has(t.id))
    self.things.exists(t, has(t.id))
    self.things.exists(t, t.id == 1)
    self.things[0].?id.hasValue()
    has(self.counts.a)
    'a' in self.counts
    self.counts.a > 0
    self.counts.a + 1 == 2
    self.counts.?a.orValue(1) == 1
    self.counts.all(k, v, v == 1)
    self.words.isSorted()
  prints: |
    self.?needed.orValue('none')
    self.words
    self.words.join('-')
    self.words.max()
    self.words.sort()
    self.counts

- kind: Names
  schema:
    type: object
    properties:
      x-y: {type: integer}
      a.b/c: {type: integer}
      d__e: {type: integer}
      namespace: {type: string}
      constructor: {type: string}
      toString: {type: object, properties: {length: {type: integer}}}
      __proto__: {type: string}
  fields: {x-y: [1], a.b/c: [2], d__e: [3], namespace: [a], constructor: [b], toString: [{}, {length: 1}], __proto__: [c]}
  tests: |
    has(self.x__dash__y) && self.x__dash__y == 1
    self.a__dot__b__slash__c + self.d__underscores__e == 5
    self.__namespace__ == 'a'
    self.namespace == 'a'
    has(self.constructor) && self.constructor.startsWith('b')
    self.?constructor.orValue('') == 'b'
    has(self.toString) && has(self.toString.length) && self.toString.length > 0
    self.__underscores__proto__underscores__ == 'c'
    has(self.__underscores__proto__underscores__)
    [1].all(class, [2].all(class, [3].all(cel, [4].all(self, class + cel + self == 9 && size('é') == 1))))
    [1].all(String, [2].all(undefined, string(String + undefined) == '3' && has(self.namespace)))
    ['1.2.3.4'].all(ip, ip.isCanonical(ip))
    '"\\${x}`</script>\u2028$0'.size() == 19 // a comment

- kind: Resources
  schema:
    type: object
    x-kubernetes-embedded-resource: true
    x-kubernetes-preserve-unknown-fields: true
  values:
    - {apiVersion: v1, kind: Pod}
    - {apiVersion: v1, kind: Job, metadata: {name: a}}
    - {apiVersion: a/v1, kind: Pod, metadata: {generateName: a-, labels: {a: b}}}
  tests: |
    self.kind == 'Pod' && self.apiVersion == 'v1'
    has(self.metadata) && has(self.metadata.name)
    self.metadata.name.size() < 2
    self.metadata.generateName.endsWith('-')

- kind: Messages
  schema:
    type: object
    properties:
      text: {type: string}
      inner: {type: object, properties: {a-b: {type: object, additionalProperties: {type: string}}}}
    x-kubernetes-validations:
      - {rule: " self.text == 'a' "}
      - {rule: "self.text == 'a'", message: "  padded  ", fieldPath: .text}
      - {rule: "false", message: nested, fieldPath: ".inner['a-b']['it\\'s']"}
      - {rule: "false", message: fallback, messageExpression: self.text}
      - {rule: "false", messageExpression: "'got ' + self.text", fieldPath: .inner}
      - {rule: "false", message: long, messageExpression: "lists.range(1024).map(i, self.text).join()"}
      - {rule: "oldSelf.hasValue()", optionalOldSelf: true, message: old, messageExpression: "oldSelf.?text.orValue('none')"}
      - {rule: "self == oldSelf && false", message: update-only}
  fields: {text: [a, "", " ", " b ", "c\nd", "e\n", fives, fivés]}
