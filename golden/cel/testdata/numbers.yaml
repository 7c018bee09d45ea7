- kind: Integers
  schema: {type: object, required: [a, b], properties: {a: {type: integer}, b: {type: integer}}}
  fields: {a: [0, 1, -1, 7, -7, 2147483648], b: [0, 1, -1, 2, -3, 1000]}
  prints: |
    [self.a + self.b, self.a - self.b, self.a * self.b, -self.a, - -self.a, -(self.a - -1)]
    self.a / self.b
    self.a % self.b
    [self.a / 2, self.a % 2, self.a - (self.b - 1), (self.a + 1) * 2]
    [self.a < self.b, self.a <= self.b, self.a > self.b, self.a >= self.b, self.a == self.b, self.a != self.b]
    [self.a < 1.5, self.a <= 1.0, self.a > 0.5, self.a >= 1e3, self.a < 1u, self.a <= 1u, self.a > 1u, self.a >= 1u]
    [1.5 < self.a, 1.0 <= self.a, 0.5 > self.a, 7.0 >= self.a, 1u < self.a, 1u <= self.a, 1u > self.a, 1u >= self.a]
    [uint(self.a) + uint(self.b), uint(self.a) * uint(self.b), uint(uint(self.a))]
    uint(self.a) - uint(self.b)
    [uint(self.a) / uint(self.b), uint(self.a) % uint(self.b)]
    [uint(self.a) < 1u, uint(self.a) <= 1u, uint(self.a) > 1u, uint(self.a) >= 1u]
    [uint(self.a) < 1.5, uint(self.a) <= 1.0, uint(self.a) > 1.5, uint(self.a) >= 1.0]
    [1.5 < uint(self.a), 1.0 <= uint(self.a), 1.5 > uint(self.a), 1.0 >= uint(self.a)]
    [string(self.a), string(uint(self.b)), string(double(self.a) / 4.0), string(double(uint(self.b)))]
    [int(self.a), int(uint(self.a))]
    [dyn(self.a) == 1.0, dyn(self.a) == 1u, dyn(self.a) == 'a', dyn(self.a) in [1.0, 7.0], 1 == 2, 1 == 1]
    [type(self.a) == int, type(uint(self.a)) == uint, type(1.0) == double, type(type(1)) == type, type(type(self.a / self.b)) == type]
    [(self.a > 0) < (self.b > 0), (self.a > 0) <= true, false > (self.b > 0), (self.a > 0) >= (self.b > 0)]
    '%d %b %o %x %X %s %b %%'.format([self.a, self.a, self.a, self.a, self.b, self.a, self.a > 0])
    {1: 'one', 7: 'seven'}[self.a]
    {true: 'yes', false: 'no'}[self.a > self.b]
    [self.a in {1: 'a', -7: 'b'}, {1: 2, 3: 4}.all(k, k + self.a > 0), {true: 1}.exists(k, v, k && v == self.a)]
    ((self.a > 0 ? 1 : 0) + (self.b > 0 ? 1 : 0)) == 1 || (self.a > 0 ? 1 : 0) == 2

- kind: Overflows
  schema: {type: object, required: [a, b], properties: {a: {type: integer}, b: {type: integer, format: int32}}}
  fields:
    a: [9223372036854775807, -9223372036854775808, 4611686018427387904, 4294967296, 0]
    b: [0, 1, -1, 2, -2, 2147483647]
  tests: |
    self.a + self.b > 0
    self.a - self.b > 0
    self.a * self.b > 0
    self.a * self.a > 0
    self.a / self.b > 0
    self.a % self.b == 0 || self.b > 2
    -self.a > 0
    self.b * self.b * self.b > 0
    self.b + self.b > 0 && -self.b % 2 == 0
    self.a <= 9223372036854775807 && self.a >= -9223372036854775808
    uint(self.a) * 4u > 0u
    int(uint(self.a) + 9300000000000000000u) > 0
    [self.a, self.b].sum() > 0
    int(double(self.a)) > 0

- kind: Doubles
  schema: {type: object, required: [a, b], properties: {a: {type: number}, b: {type: number}}}
  fields: {a: [0, 1, -1.5, 0.5, 2.5, 0.1, 1234567.891, 100000, 0.0001, 0.00001234, 1.0e+21, -1.0e+300], b: [0, 2, -0.3]}
  tests: |
    '%d'.format([dyn(self.a)]) != ''
  prints: |
    [self.a + self.b, self.a - self.b, self.a * self.b, -self.b, double(self.a)].map(d, string(d))
    string(self.a / self.b)
    [self.a < self.b, self.a <= self.b, self.a > self.b, self.a >= self.b, self.a == self.b]
    self.a / self.b < 1.0
    [self.a / self.b == self.a / self.b, self.a / self.b in [self.a / self.b], self.a in [0.5, 1.0]]
    int(self.a)
    uint(self.a)
    [self.a, self.b, self.a / self.b]
    '%s %f %.0f %.2f'.format([self.a, self.b, self.b, self.b])
    self.a < 1e20 && self.a > -1e20 ? '%f %.0f %.1f %.3f'.format([self.a, self.a, self.a, self.a]) : ''
    '%e|%.2e|%.20e'.format([self.a, self.a, self.a])
    '%f %e %f'.format([self.b / 0.0, self.b / 0.0, dyn('NaN')])
    [[self.a, self.b].min(), [self.a, self.b].max(), [self.b, 0.25].sum()]
    [self.a, self.b, 1.0].sort()
    [self.a, self.b].isSorted()

- kind: Conversions
  schema: {type: string}
  values: ["", "0", "-0", "+1", "-12", "007", "1.5", ".5", "5.", "1e3", "1E-7", "1e999", "0x1.8p1", "0x10", "1_000", " 1", "Inf", "-infinity",
    "NaN", "t", "TRUE", "False", "tRUE", "99999999999999999999", "١"]
  splices: 150
  prints: |
    int(self) < 9007199254740992 && int(self) > -9007199254740992 ? int(self) : 0
    uint(self) < 9007199254740992u ? uint(self) : 0u
    string(double(self))
    [bool(self), bool(bool(self))]
    [string(self), string(self == '')]

- kind: IntOrStrings
  schema:
    type: object
    required: [a]
    properties:
      a: {x-kubernetes-int-or-string: true}
      b: {x-kubernetes-int-or-string: true}
      list: {type: array, items: {x-kubernetes-int-or-string: true}}
  fields: {a: [0, 5, "5", "50%", ""], b: [5, "5", http], list: [[2, 1], [a, "5"], [5, a]]}
  mixtures: 40
  tests: |
    type(self.a) == int ? self.a > 0 : self.a.matches('^[0-9]+%$')
    type(self.a) == string
    type(self.a) == type(self.b)
    self.a == 5
    self.a != '5'
    self.a == self.b
    self.a == string(self.b)
    self.a < self.b
    self.a > 1.5
    self.a >= 'a'
    self.a.size() > 1
    size(self.a) > 1
    self.a.endsWith('%')
    self.a in [0, 5]
    self.a in self.list
    5 in self.list
    self.list.exists(item, item > 1)
  prints: |
    self.a + self.b
    self.a + 1
    self.a + '!'
    self.a * 2 - self.b
    -self.a
    [int(self.a), int(uint(self.a))]
    double(self.a)
    string(self.a)
    string(timestamp(self.a))
    self.?b.orValue(1)
    '%s %d'.format([self.a, self.b])
    self.list.join(',')
    self.list.sort()
    self.list.max()
    self.list.isSorted()
    {'5': 1}[self.a]
    self.list[self.a]
    [dyn(1), dyn('a'), dyn(true)].map(item, type(item) == bool ? !item : item == self.a)
