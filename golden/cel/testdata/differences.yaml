# Where we are known to disagree with Kubernetes. docs/cel.md lists these.

# A JavaScript number holds integers exactly only up to 2^53.
- kind: LargeIntegers
  schema: {type: integer}
  values: [9007199254740993]
  differs: |
    self % 2 == 1

# The server fails these whatever the value: it cannot compare a quantity with a sum, and a has() on an optional
# gives no boolean as the branch of a conditional.
- kind: ServerFaults
  schema: {type: object, properties: {inner: {type: object, properties: {count: {type: integer}}}}}
  values: [{inner: {count: 1}}]
  differs: |
    quantity('2') == quantity('1').add(self.inner.count)
    has(self.inner) ? has(self.?inner.count) : true

# The problems that a named format finds are as many as the server's, in other words.
- kind: Wording
  schema: {type: string}
  values: [a.b]
  differs: |
    format.dns1123Label().validate(self).value()[0] == 'must not contain dots'

# Kubernetes 1.38 reads these in base64's standard alphabet, as we do. Earlier releases fail any rule that reads one.
- kind: StandardBase64
  schema: {type: object, properties: {data: {type: string, format: byte}}}
  values: [{data: "a+b/"}]
  differs: |
    self.data == b'\x6b\xe6\xff'
