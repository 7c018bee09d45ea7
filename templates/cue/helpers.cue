package helpers

import (
	"list"
	"math"
	"net"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// No value fits this. A check that fails adds a required field of this type, named by its message.
// That stays silent while a value is incomplete, and goes away if unification mends the value.
_#never: matchN(0, [_])

// JSON Schema counts 1.0 as an integer.
_#Integer: number & math.MultipleOf(1)

// A number that rounds to a 32-bit float.
_#Float32: <3.4028235677973366e+38 & >-3.4028235677973366e+38

// A value that has no schema, so that the API server keeps no key of any object in it.
_#Pruned: null | bool | number | string | [..._#Pruned] | close({})

// An embedded resource's group and version.
_#APIVersion: !="" & =~"^[^/]*(/[^/]*)?$"

// An embedded resource's kind.
_#KindName: =~"^(?i)[a-zİ]([-a-zİ0-9]{0,61}[a-zİ0-9])?$"

_#leapYear: #"(\d\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)"#

_#day: #"(\d{4}-((0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|\#(_#leapYear)-02-29)"#

// A day, such as 2024-02-29.
_#Date: =~"^\(_#day)$"

// A time with a zone, such as 2024-02-29T12:00:00Z, as the API server reads it.
_#DateTime: =~#"^\#(_#day)[Tt]([01]\d|2[0-3]):[0-5]\d:[0-5]\d([^Tt\n]\d+)?([Zz]|[+-]\d\d:\d\d)([Tt](?s:.*))?$"#

// A duration as Go writes it, or any text with a number and a unit in it, such as "3 weeks".
_#Duration: =~#"^[-+]?(0|((\d+\.?\d*|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)$|\d\s*(?i:(ns|us|µs|ms|s|m|h|hr|d|w|wk)($|(?-i:[^A-Za-zµ]))|nano|micro|milli|sec|min|hour|day|week)"#

// Base64 with padding.
_#Base64: =~"^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=|[A-Za-z0-9+/]{4})$"

// Gives the pattern of an IPv4 address, and of an IPv6 one, whose numbers may start with #zeros.
_#address: {
	#zeros: string
	let octet = #"\#(#zeros)(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"#
	let group = "\(#zeros)[[:xdigit:]]{1,4}"
	let last = "(\(group):\(group)|\(v4))"
	let shortened = [for n in [0, 1, 2, 3, 4, 5] {"((\(group):){\(n)}\(group))?::(\(group):){0,\(5-n)}\(group)"}]
	let mixed = [for n in [0, 1, 2, 3, 4] {"((\(group):){\(n)}\(group))?::(\(group):){0,\(4-n)}\(v4)"}]
	v4: #"\#(octet)(\.\#(octet)){3}"#
	v6: "((\(group):){6}\(last)|::(\(group):){5}\(last)|((\(group):){0,6}\(group))?::|\(strings.Join(shortened, "|"))|\(strings.Join(mixed, "|")))"
}

_#strictAddress: _#address & {#zeros: ""}

_#paddedAddress: _#address & {#zeros: "0*"}

// An IPv4 address, which may have leading zeros or end an IPv6 address.
_#IPv4: =~"^(\(_#paddedAddress.v4)|\(_#paddedAddress.v6))$" & =~"[.]"

// An IPv6 address.
_#IPv6: =~"^\(_#strictAddress.v6)$"

// An IP address and the length of its prefix, which may have leading zeros.
_#CIDR: =~#"^(\#(_#paddedAddress.v4)/0*(3[0-2]|[12]?\d)|\#(_#paddedAddress.v6)/0*(12[0-8]|1[01]\d|[1-9]?\d))$"#

// A hardware address of 6, 8 or 20 bytes.
_#MAC: {
	let forms = [for n in [6, 8, 20] {"h{2}(:h{2}){\(n-1)}|h{2}(-h{2}){\(n-1)}|h{4}([.]h{4}){\(quo(n, 2)-1)}|h{\(2*n)}"}]
	=~"^(\(strings.Replace(strings.Join(forms, "|"), "h", "[[:xdigit:]]", -1)))$"
}

// A host name, which may be an international one.
_#Hostname: {
	let letter = #"[0-9\pS\pL]"#
	=~#"^(\#(letter)-?\#(letter)*|(\#(letter)((-|\#(letter))*\#(letter))?\.)+\pL{2,})$"# & !~"[^.]{64}" & strings.MaxRunes(255)
}

// An absolute URL or an absolute path, as Go's url.ParseRequestURI reads it.
_#URI: {
	let character = #"([^%/?]|%[[:xdigit:]]{2})"#
	let path = "(/\(character)*)*"
	let user = #"([-\w.:~!$&'()*+,;=@]|%[[:xdigit:]]{2})*@"#
	let name = #"([-\w.~!$&'()*+,;=\]<>"[:^ascii:]]|%25|%[89a-fA-F][[:xdigit:]])*"#
	let host = #"(\[\#(_#strictAddress.v6)(%25[^/?@\[]+)?\](:\d*)?|\#(name)((:\#(name))*:\d*)?)"#
	let hierarchy = "//(\(user))?\(host)\(path)|/(\(character)+\(path))?"
	=~#"^(\*|(/\#(character)*\#(path)|[A-Za-z][-+.A-Za-z0-9]*:([^/?][^?]*|\#(hierarchy))?)(\?.*)?)$"# & !~"[[:cntrl:]]"
}

// Text that holds a mail address. The rest of RFC 5322 is not checked.
_#Email: =~"(?s).@."

// A UUID, with or without its dashes.
_#UUID: =~"^(?i)[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$"

// A UUID of version 3.
_#UUID3: =~"^(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?3[0-9a-f]{3}-?[0-9a-f]{4}-?[0-9a-f]{12}$"

// A UUID of version 4.
_#UUID4: =~"^(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?4[0-9a-f]{3}-?[89ab][0-9a-f]{3}-?[0-9a-f]{12}$"

// A UUID of version 5.
_#UUID5: =~"^(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?5[0-9a-f]{3}-?[89ab][0-9a-f]{3}-?[0-9a-f]{12}$"

// A BSON object id.
_#ObjectID: =~"^[[:xdigit:]]{24}$"

// An ISBN of 10 digits. The check digit is not checked.
_#ISBN10: =~#"^[\s-]*(\d[\s-]*){9}[\dX][\s-]*$"#

// An ISBN of 13 digits. The check digit is not checked.
_#ISBN13: =~#"^[\s-]*(\d[\s-]*){13}$"#

// An ISBN of either length.
_#ISBN: _#ISBN10 | _#ISBN13

// Text with as many digits as a card number has. The issuer and the check digit are not checked.
_#CreditCard: =~#"^\D*(\d\D*){13,16}$"#

// A US social security number.
_#SSN: =~#"^\d{3}[- ]\d{2}[- ]\d{4}$"#

// A colour, such as #fa0 or #ffaa00.
_#HexColor: =~"^#?([[:xdigit:]]{3}){1,2}$"

// A colour, such as rgb(255, 170, 0).
_#RGBColor: {
	let level = #"\s*(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\s*"#
	=~#"^rgb\(\#(level),\#(level),\#(level)\)$"#
}

_#label: "[a-z0-9]([-a-z0-9]*[a-z0-9])?"

// A DNS label in lower case.
_#ShortName: =~"^\(_#label)$" & strings.MaxRunes(63)

// A DNS name in lower case.
_#LongName: =~"^\(_#label)([.]\(_#label))*$" & strings.MaxRunes(253)

// A DNS label that starts with a letter.
_#DNS1035Label: _#ShortName & =~"^[a-z]"

// The start of a DNS label. The API server does not look at the character before a final dash.
_#ShortNamePrefix: _#ShortName | =~"^([a-z0-9][-a-z0-9]{0,61})?[[:ascii:]]-$"

// The start of a DNS name.
_#LongNamePrefix: _#LongName | =~"^(\(_#label)[.])*([a-z0-9][-a-z0-9]*)?[[:ascii:]]-$" & strings.MaxRunes(254)

// The start of a DNS label that starts with a letter.
_#DNS1035LabelPrefix: _#DNS1035Label | =~"^([a-z][-a-z0-9]{0,61})?[[:ascii:]]-$"

_#labelName: #"[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?"#

// The key of a label.
_#QualifiedName: =~"^(\(_#label)([.]\(_#label))*/)?\(_#labelName)$" & !~"^[^/]{254}"

// The value of a label.
_#LabelValue: =~"^(\(_#labelName))?$"

// What the API server asks of an embedded resource's metadata, beyond its types.
_#EmbeddedMetadata: {
	name?:         !~"[/%]" & !="." & !=".."
	generateName?: !~"[/%]"
	namespace?:    "" | _#ShortName
	generation?:   >=0
	labels?: {[_#QualifiedName]: _#LabelValue}
	finalizers?: [..._#QualifiedName]
	ownerReferences?: [...{apiVersion!: !="", kind!: !="", name!: !="", uid!: !="", ...}]
	...
}

// Gives a string with its ASCII letters in lower case.
_#toLowerASCII: {
	#in: string
	out: strings.Join([for c in strings.Split(#in, "") {[if c =~ "[A-Z]" {strings.ToLower(c)}, c][0]}], "")
}

// Gives a string with its ASCII letters in upper case.
_#toUpperASCII: {
	#in: string
	out: strings.Join([for c in strings.Split(#in, "") {[if c =~ "[a-z]" {strings.ToUpper(c)}, c][0]}], "")
}

// Gives the nanoseconds of a string whose format is duration.
_#toDuration: {
	#in: string
	let units = {
		"ns$|nano":     1
		"[uµ]s$|micro": time.Microsecond
		"ms$|milli":    time.Millisecond
		"s$|sec":       time.Second
		"m$|min":       time.Minute
		"hr?$|hour":    time.Hour
		"d$|day":       24 * time.Hour
		"wk?$|week":    168 * time.Hour
	}
	let terms = regexp.FindAllSubmatch(#"(\d+)\s*([A-Za-zµ]+)"#, #in, -1)
	out: [
		if time.ParseDuration(#in) != _|_ {time.ParseDuration(#in)},
		list.Sum([for term in terms for unit, size in units if term[2] =~ "^(?i:\(unit))" {strconv.Atoi(term[1]) * size}]),
	][0]
}

// Gives the nanoseconds from the year 0 to a time, if it is one.
_#toTimestamp: {
	#in: string
	let t = time.Split(time.Parse(time.RFC3339Nano, #in))
	let year = t.year + div(t.month-3, 12)
	let days = 365*year + div(year, 4) - div(year, 100) + div(year, 400) + div(153*mod(t.month-3, 12)+2, 5) + t.day
	out: (24*days+t.hour)*time.Hour + t.minute*time.Minute + t.second*time.Second + t.nanosecond
}

// Gives the parts of a URL, if it is one.
_#toURL: {
	#in: string
	let parts = regexp.FindSubmatch(#"^(?:([A-Za-z][-+.A-Za-z0-9]*):)?(?://(?:[^/?#]*@)?([^/?#]*))?[^?#]*\??([^#]*)"#, #in)
	let pairs = [for p in strings.Split(parts[3], "&") if p =~ "^([^%;]|%[[:xdigit:]]{2})+$" {regexp.FindSubmatch("^([^=]*)=?(.*)", p)}]
	let url = {
		scheme:   strings.ToLower(parts[1])
		host:     net.PathUnescape(parts[2])
		port:     regexp.FindSubmatch(#"(?::(\d*))?$"#, host)[1]
		hostname: regexp.ReplaceAll(#"^\[(.*)\]$"#, regexp.ReplaceAll(#":\d*$"#, host, ""), "$1")
		query: {
			for p in pairs let key = net.QueryUnescape(p[1]) {
				(key): [for q in pairs if net.QueryUnescape(q[1]) == key {net.QueryUnescape(q[2])}]
			}
		}
	}
	out: [if net.URL("\(#in)" & _#URI) {url}][0]
}

// Gives an IP address in its canonical form, if it is one that has no zone and is no IPv4 address in IPv6.
_#toIP: {
	#in: string
	out: net.IPString("\(#in)") & !~"%|:.*[.]"
}

// Gives an address and the length of its prefix in their canonical form, if they are valid.
_#toCIDR: {
	#in: string
	let address = strings.Split(#in, "/")[0]
	out: "\((_#toIP & {#in: address}).out)/\(net.ParseCIDR(#in).prefix_len)"
}

// Gives a CIDR without the bits after its prefix.
_#toMasked: {
	#in: string
	let network = net.ParseCIDR(#in)
	out: "\(network.prefix_addr)/\(network.prefix_len)"
}

// Gives the number that a quantity such as "500m" or "2Gi" stands for, if it is one.
_#toQuantity: {
	#in: string
	let exponents = {n: -9, u: -6, m: -3, "": 0, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18}
	let powers = {Ki: 10, Mi: 20, Gi: 30, Ti: 40, Pi: 50, Ei: 60}
	let parts = regexp.FindSubmatch(#"^([-+]?)0*(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|[eE]([-+]?\d+)|([numkMGTPE]?))$"#, #in)
	let exponent = [if parts[5] != "" {parts[5]}, exponents[parts[6]]][0]
	let digits = strconv.ParseNumber("0\(parts[2]).\(parts[3])0e\(exponent)")
	let size = [if parts[4] != "" {list.Min([digits * math.Pow(2, powers[parts[4]]), 9223372036854775807])}, digits][0]
	let rounded = math.Ceil(size*1e9) / 1e9
	out: [if parts[1] == "-" {-rounded}, if #in != "" {rounded}][0]
}
