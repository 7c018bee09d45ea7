- kind: Strings
  schema: {type: object, required: [s, t], properties: {s: {type: string}, t: {type: string}}}
  fields:
    s: ["", a, "a,b,,c", "ÀbC😀b😀", "\t x y\u0085\u00a0", "\ufeffa\u200b", "\uff5e", "\"\\\a\b\f\n\r\v\0", aaa]
    t: ["", a, ",", b, "😀", aa, "$&"]
  tests: |
    string(bytes(self.s) + b'\xff') != ''
    ('%s%s' + self.t).format([1]) != ''
  prints: |
    [size(self.s), self.s.size(), size(bytes(self.s)), bytes(self.s).size()]
    [self.s.contains(self.t), self.s.startsWith(self.t), self.s.endsWith(self.t)]
    [self.s < self.t, self.s <= self.t, self.s > self.t, self.s >= self.t, self.s < 'b', self.s < '\U0001F600']
    [self.s.indexOf(self.t), self.s.lastIndexOf(self.t)]
    [self.s.lowerAscii(), self.s.upperAscii(), self.s.trim(), self.s + self.t + 'a' + 'b', strings.quote(self.s)]
    self.s.split(self.t)
    [-1, 0, 1, 2, 9].map(limit, self.s.split(self.t, limit))
    self.s.replace(self.t, '$1$&')
    [-1, 0, 1, 2].map(limit, self.s.replace(self.t, '-', limit))
    [self.s.split(',').join(), self.s.split(',').join(self.t)]
    [bytes(self.s) < bytes(self.t), bytes(self.s) <= b'a', bytes(self.s) > b'\xff', bytes(self.s) >= b'', bytes(bytes(self.s)) == b'a']
    string(bytes(self.s) + bytes(self.t))
    '%x %X %s %s'.format([self.s, bytes(self.t), bytes(self.t), [bytes(self.t)]])
    '%s %s %s'.format([{self.t: [self.s], 'zz': []}, null, true])
    (self.t + '%s').format([1])
    ('%' + self.t).format([1])
    '%s and %s'.format(self.s.split(','))

- kind: Positions
  schema: {type: object, required: [s, i], properties: {s: {type: string}, i: {type: integer}}}
  fields: {s: ["", ab, "😀a😀ab"], i: [-1, 0, 1, 2, 3, 5, 6]}
  prints: |
    self.s.charAt(self.i)
    self.s.substring(self.i)
    self.s.substring(1, self.i)
    self.s.substring(self.i, 2)
    ['', 'a', 'ab', '😀', 'x'].map(part, self.s.indexOf(part, self.i))
    ['', 'a', 'ab', '😀', 'x'].map(part, self.s.lastIndexOf(part, self.i))
    self.s.findAll('.', self.i)

- kind: Patterns
  schema: {type: object, required: [s, choice], properties: {s: {type: string}, choice: {type: string, enum: ["^a", "\\d$"]}}}
  fields: {s: ["", abc, "ABC 123", "a\nb", "baaac", "é😀/7", "a\n"], choice: ["^a", "\\d$"]}
  prints: |
    [self.s.matches('^a.*$'), matches(self.s, '(?i)^abc'), self.s.matches(r'^\pL+\z'), self.s.matches('[[:digit:]]'), self.s.matches('/')]
    [self.s.matches('^' + 'a'), self.s.matches(self.choice), self.s.matches(self.s == '' ? '^$' : 'c$')]
    ['^a', 'c$'].map(pattern, self.s.matches(pattern))
    [self.s.find('[a-z]+'), self.s.find('a+?'), self.s.find('(?m)^b'), self.s.find(self.choice)]
    [self.s.findAll('a*'), self.s.findAll(''), self.s.findAll(r'\w+'), self.s.findAll('a|ab'), self.s.findAll('(?s).')]

- kind: Bytes
  schema: {type: object, properties: {data: {type: string, format: byte}, list: {type: array, items: {type: string, format: byte}}}}
  fields: {data: [YQ==, YWI=, YWJj, w6k=, gA==], list: [[YQ==], [gA==, YQ==]]}
  tests: |
    has(self.data)
    has(self.list) && size(self.list) > 0
    self.data == b'a'
    self.list.exists(item, item == b'a')
    type(self.data) == bytes
  prints: |
    size(self.data)
    string(self.data)
    self.?data.orValue(b'none').size()
    [[b'b', self.data].min(), [b'b', self.data].max()].map(b, '%x'.format([b]))
    [b'b', self.data].sort().map(b, '%x'.format([b]))
    [b'b', self.data].sortBy(b, b).isSorted()

- kind: NamedFormats
  schema: {type: string}
  values: ["", a, "-", a-, "A-", a.b-, 1a, a.b, a..b, A_b.c, example.com/Name, /a, a/, a/b/c, "é-", "https://example.com/a",
    123e4567-e89b-12d3-a456-426614174000, YWJj, "2024-02-29", "2023-02-29", "2024-02-29T12:00:00Z", dns1123Label, constructor,
    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-]
  splices: 200
  tests: |
    !format.dns1123Label().validate(self).hasValue()
    format.dns1123Subdomain().validate(self + '.' + self + '.' + self + '.' + self) == optional.none()
    format.named(self).hasValue()
    format.named(self) == optional.of(format.dns1123Label())
    format.named('uuid').value().validate(self).hasValue()
  prints: |
    [format.dns1123Label(), format.dns1123Subdomain(), format.dns1035Label(), format.qualifiedName(), format.labelValue()].map(f, size(f.validate(self).orValue([])))
    [format.dns1123LabelPrefix(), format.dns1123SubdomainPrefix(), format.dns1035LabelPrefix()].map(f, size(f.validate(self).orValue([])))
    [format.uri(), format.uuid(), format.byte(), format.date(), format.datetime()].map(f, size(f.validate(self).orValue([])))
