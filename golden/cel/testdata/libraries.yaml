- kind: Locators
  schema: {type: string}
  values: ["", "*", /, "/a/b?x=1", a/b, "https://example.com", "HTTPS://User:p%40ss@Example.COM:8443/a%2Fb/../c?k=v&k=w+x&e&=z#top",
    "http://[::1]:80/", "http://[fe80::1%25en0]/", "http://h:/p q/é%41(x)", "http://h/a#%zz", "http://h#f", "http://h/?a=%zz&b=1;c&d=%C3%A9=1",
    "mailto:a@example.com?s=1", "file:///etc/x", "//host:1/p", "//a b/p", "///p", "db://a:1,b:2/x", "http://é.example/%e2%82", "x:/p?", "http://a@b@c/[1]"]
  splices: 600
  tests: |
    isURL(self)
    url(self) == url('https://example.com')
    url(self) == url(self.lowerAscii())
  prints: |
    [url(self).getScheme(), url(self).getEscapedPath(), url(self).getPort()]
    self.matches('^[^?]*//[^/]*%[89a-fA-F]') ? [] : [url(self).getHost(), url(self).getHostname()]
    self.replace('%C3%A9', '').matches('[?].*%[89a-fA-F]') ? {} : url(self).getQuery()

- kind: Addresses
  schema: {type: string}
  values: ["", 0.0.0.0, 127.0.0.1, 10.1.2.3, 010.1.2.3, 169.254.1.1, 224.0.0.5, 239.1.1.1, 255.255.255.255, 256.1.1.1, 1.2.3, "::", "::1", "1::",
    "2001:db8::1", "2001:DB8:0:0:1:0:0:1", "1:0:0:2:0:0:0:3", "1:0:2:3:4:5:6:7", "10:0:0:10::100", "fe80::1", "fe80::1%eth0", "ff02::1", "ff12::", "ff05::2",
    "::ffff:1.2.3.4", "::ffff:102:304", "64:ff9b::1.2.3.4", 10.0.0.0/8, 10.1.2.3/16, 0.0.0.0/0, 10.1.2.3/32, 10.0.0.0/33, 10.0.0.0/08,
    "2001:db8::/32", "2001:db8::1/127", "::/0", "::ffff:1.2.3.4/120"]
  splices: 500
  tests: |
    isIP(self) && ip(self).family() == 4
    isCIDR(self) && cidr(self) == cidr(self).masked()
    ip.isCanonical(self)
    ip(self) == ip('2001:db8:0::1')
    cidr('10.0.0.0/8').containsIP(self)
    cidr('2001:db8::/32').containsIP(ip(self))
    cidr('10.0.0.0/12').containsCIDR(self)
    cidr(self).containsCIDR(cidr('2001:db8::/48'))
    type(ip(self)) == net.IP
    type(cidr(self)) == net.CIDR
  prints: |
    string(ip(self))
    [ip(self).isUnspecified(), ip(self).isLoopback(), ip(self).isLinkLocalMulticast(), ip(self).isLinkLocalUnicast(), ip(self).isGlobalUnicast()]
    [string(cidr(self)), string(cidr(self).masked()), string(cidr(self).ip()), string(cidr(self).prefixLength())]

- kind: Quantities
  schema: {type: string}
  values: ["", "0", "-0", "+", ".", "1", "-1", "1.0", "1.", ".5", "007", 1000m, 500m, 1k, 1.5k, 1K, 1Ki, 1.5Gi, 1024Mi, 100Ti, 1Pi, 9Ei, 0Ei, 0.0Gi,
    Mi, Ei, 1n, 0.1n, -0.1n, 5u, "1e3", "1E-3", "1e+2", "1e", 1E, 9E, 10E, "1e-20", "1234567890123456789", "1 Gi"]
  splices: 400
  tests: |
    isQuantity(self)
    quantity(self) == quantity('1Gi')
    quantity(self) != quantity('1000m')
  prints: |
    [sign(quantity(self)), quantity(self).compareTo(quantity('1k'))]
    [quantity(self).isInteger(), quantity(self).isGreaterThan(quantity('0.5')), quantity(self).isLessThan(quantity('1Gi'))]
    string(double(quantity(self).asInteger()))
    quantity(self).asApproximateFloat() < 1e30 ? string(quantity(self).asApproximateFloat()) : ''
    [quantity(self).add(1).isInteger(), quantity(self).sub(quantity('500m')).isInteger(), quantity('0').add(quantity(self)).isInteger()]
    [quantity(self).add(quantity('1.5Gi')).sub(7).compareTo(quantity('2Gi')), sign(quantity(self).sub(quantity(self)))]

- kind: Versions
  schema: {type: string}
  values: ["", "1", "1.2", v1.2.3, 1.2.3, 01.02.003, 1.2.3-0, 1.2.3-01, 1.2.3-alpha, 1.2.3-alpha.1, 1.2.3-alpha.beta, 1.2.3-alpha.10, 1.2.3-a-b+c.01,
    1.2.3+build, 1.2.3-, 1.2.3+, 1.2-rc, 1.2.00-rc, 1.2.-rc, 1..3, 1.10.0, 0.0.0, 1.2.3.4, 1.2.3-99999999999999999999]
  splices: 400
  tests: |
    isSemver(self)
    isSemver(self, true)
    semver(self) == semver('1.2.3')
    semver(self).isGreaterThan(semver('1.2.3-alpha.2'))
    semver(self, true).isLessThan(semver('1.2.3'))
  prints: |
    [semver(self, true).major(), semver(self, true).minor(), semver(self, true).patch()]
    ['1.2.3', '1.2.3-alpha', '1.2.3-alpha.1', '1.2.3-5', '1.9.0'].map(other, semver(self, false).compareTo(semver(other)))
