# Each rule, and its negation, is tried on each value of its group, in CUE and by the API server's code.
- schema:
    type: object
    required: [must]
    properties:
      must: {type: integer}
      a: {type: integer}
      b: {type: integer}
      flag: {type: boolean}
      usual: {type: boolean, default: true}
      mode: {type: string, default: fast}
      maybe: {type: string, nullable: true}
      list: {type: integer}
      x-y: {type: integer}
      inner: {type: object, properties: {size: {type: integer, default: 2}, name: {type: string}}}
  values:
  - {must: 0}
  - {must: 1, a: 1}
  - {must: 2, b: 0, flag: true, maybe: null, inner: {}}
  - {must: -7, a: 2, b: 2, flag: false, usual: false, mode: slow, maybe: x, list: 1, x-y: 1, inner: {size: 1, name: x}}
  - {must: 3, a: -1, b: 5, usual: true, maybe: "", x-y: 0, inner: {name: ""}}
  rules:
  - self.a > 0
  - self.a > 0 || self.b > 0
  - self.a > 0 && self.b > 0
  - self.a > 0 || self.must == 0
  - self.must > 0 && self.a < self.b
  - "!has(self.a) || self.a <= self.must"
  - has(self.a) != has(self.b)
  - (self.a > 0) == self.flag
  - "self.flag ? self.a == 2 : has(self.b)"
  - "has(self.a) ? self.a > 0 : self.b == 0"
  - "self.usual ? has(self.a) : !has(self.a)"
  - "(has(self.a) ? self.a : self.b) > 0"
  - "(has(self.a) ? 1 : 0) + (self.flag ? 1 : 0) + (has(self.b) ? 1 : 0) == 2"
  - "(has(self.a) ? self.a * 2 + 1 : self.must - 1) >= 1"
  - (self.a + self.b) * -self.must < 5
  - self.must / self.b == -3 || self.must % 2 == -1
  - self.must / 2 == 1
  - self.must - -1 > 0
  - self.usual == false && self.mode != 'fast'
  - has(self.maybe)
  - self.maybe == ''
  - self.list == self.x__dash__y
  - has(self.inner.name)
  - has(self.inner) && self.inner.size == 2
  - self.?inner.name.orValue('none') == 'none'
  - self.?flag.orValue(true)
  - self.?a.or(self.?b).hasValue()
  - self.?a.value() == 1
  - self.?a == optional.none()
  - self.?a.optMap(a, a + self.b).orValue(0) == 0
  - self.?inner.optFlatMap(i, i.?name).hasValue()
  - optional.of(self.a).hasValue()
  - "[has(self.a), has(self.b), self.usual].filter(x, x).size() == 2"
  - "[1, 2].exists(len, has(self.a) && len == self.a)"
  - has(self.a) && [1, 2].exists(x, x == self.a)
  - "{'fast': 1, 'self': self.must}[self.mode] == 1"
  - self.mode in ['fast', 'safe']
  - string(self.must) + string(self.usual) == '0true'
  - "!oldSelf.hasValue() || oldSelf.value().a == self.a"
  - "!oldSelf.hasValue() || self == oldSelf.value()"
  - self != null
  - oldSelf.?a.orValue(1) == self.must

- schema: {type: string, maxLength: 100}
  values: ["", a, Abc, "ÉK😀", " a,b,,c ", "a/b/c", "12", "-007", "1.5", "(", 90s, 1h30m, "0", "2024-02-29T12:00:00.5+01:00", "1969-01-01T00:00:00Z"]
  rules:
  - size(self) == 3
  - self < 'a'
  - self.startsWith('a') || self.endsWith(' ') || self.contains('😀')
  - self.matches('^\\d+$')
  - "'('.matches(self)"
  - self.lowerAscii() == self
  - self.upperAscii() == self
  - self.lowerAscii() == 'ÉK😀'
  - self.trim() == self
  - self.split(',').size() == 4
  - self.split('/', 2)[1] == 'b/c'
  - self.split('').join('-') == 'A-b-c'
  - self.replace('/', '') == 'abc' || self.replace(',', ';', 1).contains(';b,')
  - self.substring(1) == 'bc' || self.substring(2, 3) == '😀'
  - self.charAt(1) == ''
  - self.indexOf('/') == 1 || self.indexOf('😀') == 2
  - self.lastIndexOf('/') == 3 || self.lastIndexOf('') == 1
  - self.find('[0-9]+') == ''
  - self.findAll('[a-c]').size() == 3
  - int(self) < 0
  - duration(self) > duration('1m')
  - duration(self).getMinutes() == 90 || duration(self).getSeconds() == 90
  - duration(self).getMilliseconds() == 90000
  - duration(self) + duration('30s') == duration('2m')
  - timestamp(self) - timestamp('2023-12-31T23:00:00Z') == duration('1428h0.5s')
  - timestamp(self) < timestamp('2000-01-01T00:00:00Z')

- schema: {type: string, maxLength: 100}
  values: ["", "*", /a, a/b, "HTTPS://u:p@Example.com:8443/p?q=1&q=2&r#f", "http://[::1]:80/", "http://h?", "http://h/?a;b&%zz", "http://h#f", "http://h/#%zz",
    "oci://h:/x", "mailto:a@b", "//h/p", "///p", "http://a b/", "http://%C3%A9/", "file:///x?k=a+b"]
  rules:
  - isURL(self)
  - url(self).getScheme() in ['https', '']
  - url(self).getHost() in ['', 'Example.com:8443', '[::1]:80', 'é']
  - url(self).getHostname() in ['::1', 'h', 'Example.com']
  - url(self).getPort() == ''
  - url(self).getQuery().size() == 0
  - url(self).getQuery()['q'] == ['1', '2'] || url(self).getQuery()['k'][0] == 'a b'

- schema: {type: string, maxLength: 100}
  values: ["", 10.1.2.3, 010.1.2.3, 127.0.0.1, 0.0.0.0, 224.0.0.1, "::1", "FE80::1", "fe80::1%eth0", "::ffff:1.2.3.4", "::ffff:102:304", "::1.2.3.4",
    10.0.0.0/8, 10.1.2.3/24, 10.0.0.0/33, 10.0.0.0/08, "2001:DB8::/32", "::ffff:1.2.3.0/120", 0.0.0.0/0]
  rules:
  - isIP(self)
  - isQuantity(self) || isCIDR(self)
  - ip(self).family() == 4
  - ip.isCanonical(self)
  - ip(self).isLoopback() || ip(self).isUnspecified()
  - ip(self).isGlobalUnicast()
  - ip(self).isLinkLocalUnicast() || ip(self).isLinkLocalMulticast()
  - string(ip(self)) == 'fe80::1' || ip(self) == ip('0::1')
  - isCIDR(self)
  - cidr(self).prefixLength() <= 8
  - cidr(self).ip().family() == 6
  - cidr(self) == cidr(self).masked()
  - cidr('10.0.0.0/8').containsIP(self)
  - cidr(self).containsIP(ip('10.1.2.200'))
  - cidr('10.0.0.0/12').containsCIDR(self)

- schema: {x-kubernetes-int-or-string: true}
  values: [0, 5, -1, "", "5", "50%", 500m, "0.5", 1Ki, "1024", "1e3", 1E, "-1.5Gi", "+.5", "1.", "0.0000000001", 1n, 1K, "-", 16Ei, "01k"]
  rules:
  - "type(self) == string ? self.endsWith('%') : self > 0"
  - type(self) == int
  - self == 5 || self == '50%'
  - self in [0, 5]
  - self >= 0
  - size(self) > 2
  - int(self) == 5
  - isQuantity(self)
  - quantity(self).isGreaterThan(quantity('500m'))
  - quantity(self).compareTo(quantity('1Ki')) == 0 || quantity(self) == quantity('1k')
  - quantity(self).isLessThan(quantity('1n'))
  - quantity(self).add(1).sub(quantity('500m')) == quantity('1')
  - sign(quantity(self)) == -1

- schema: {type: number}
  values: [0, 1, 0.1, 0.3, -2.5, 2]
  rules: [self >= 0.3, self == 1.0, "self in [0.1, 2.0]", int(self) == -2, self < 1, -self > 0.0]

- schema: {type: string, format: duration}
  values: [90s, 2d, 1 week 2 days, "0", 1h30m, 3 Hours]
  rules: ["self > duration('2h')", "self == duration('216h') || self == duration('3h')"]

- schema:
    type: object
    properties: {from: {type: string, format: date-time}, to: {type: string, format: date}}
  values: [{}, {from: "2024-03-01T00:30:00+01:00", to: "2024-03-01"}, {from: "2024-03-01T00:00:00Z", to: "2024-03-01"}, {from: "2100-03-01T00:00:00Z", to: "2100-02-28"}]
  rules: [self.from < self.to, self.from == self.to, "self.from - self.to == duration('24h')"]

- schema: {type: array, maxItems: 10, items: {type: integer}}
  values: [[], [0], [1, 2, 3], [3, 1, 1], [2, 0, -4]]
  rules:
  - self.all(x, 6 / x > 2)
  - self.exists(x, 6 / x == 3)
  - self.exists_one(x, 6 / x == 6)
  - self.all(i, x, i < x)
  - self.all(x, self.exists(x, x == 1))
  - self.map(x, x * 2).exists(x, x == 4)
  - self.map(x, x != 0, 4 / x) == [2, -1]
  - self.transformList(i, x, i + x) == [1, 3, 5]
  - self.filter(x, 4 / x > 0).size() > 1
  - self[1] == 2
  - self[size(self) - 1] == 3
  - self[?2].orValue(0) > 0
  - self.first().orValue(9) > self.last().orValue(0)
  - self == []
  - 1 in self + [4]
  - self.sum() == 5
  - self.min() == 1 && self.max() == 3
  - self.isSorted()
  - self.sort() == self.reverse()
  - self.distinct() == self
  - self.slice(1, 3) == [1, 1]
  - lists.range(size(self)).all(i, self[i] > i)
  - sets.contains(self, [1, 3])
  - sets.intersects(self, [0, 7])
  - sets.equivalent(self, [1, 3])

- schema:
    type: array
    maxItems: 10
    items:
      type: object
      required: [name]
      properties: {name: {type: string}, port: {type: integer}, protocol: {type: string, default: TCP}}
  values: [[], [{name: a}], [{name: a}, {name: a, protocol: TCP}], [{name: a, port: 1}, {name: b}], [{name: a, port: 1}, {name: b, port: 1, protocol: UDP}], [{name: a}, {name: b, port: 9}]]
  rules:
  - self.all(x, x.port < 5)
  - self.all(x, x.name.lowerAscii() == 'a' || isIP(x.name))
  - self.exists(x, x.port > 5)
  - self.all(x, !has(x.port) || self.exists_one(y, has(y.port) && y.port == x.port))
  - self.all(x, self.exists_one(y, x == y))
  - self[0] in self.slice(1, size(self))
  - self.map(x, x.protocol).distinct().size() == 1
  - "'UDP' in self.map(x, x.protocol)"
  - self.filter(x, has(x.port))[0].name == 'a'

- schema: {type: object, additionalProperties: {type: string, nullable: true}}
  values: [{}, {a: x}, {a: null}, {a: "", _b: _b, "#c": z}]
  rules:
  - has(self.a)
  - self.a == 'x'
  - size(self.a) == 0
  - "'_b' in self"
  - size(self) > 1
  - self.all(k, self[k] != '')
  - self.exists(k, v, k == v)
  - self.filter(k, k.startsWith('#')) == ['#c']
  - "self == {'a': 'x'}"

- schema: {type: string, maxLength: 300}
  values: ["", a, a-, "-", a.-, 1a, A, a.b, a.b-, a/B_c, a/b/c, /a, "2024-02-29", "YQ==", "http://a",
    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-]
  rules:
  - format.dns1123Label().validate(self).hasValue()
  - format.dns1123Subdomain().validate(self).hasValue()
  - format.dns1035Label().validate(self).hasValue()
  - format.dns1123LabelPrefix().validate(self).hasValue()
  - format.dns1123SubdomainPrefix().validate(self).hasValue()
  - format.dns1035LabelPrefix().validate(self).hasValue()
  - size(self) == 0 || format.dns1123Label().validate(self) == null
  - format.qualifiedName().validate(self).hasValue()
  - format.labelValue().validate(self) == optional.none()
  - format.uri().validate(self).hasValue() && format.date().validate(self).hasValue() && format.byte().validate(self).hasValue()
