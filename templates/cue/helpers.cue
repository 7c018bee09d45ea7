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

// No value fits this.
_#never: matchN(0, [_])

// A check that fails adds a field of this type, named by its message, and puts the value at fault in the list.
// The error is silent while the object is incomplete, and goes away if unification mends the object.
_#Refused: {
	// CUE keeps a disjunct whose only errors come after an optional field.
	#first?: _

	// The conflict with bytes gives the error the value's position, and the empty or makes it wait.
	value: [bytes] | or([]) | error("refused by this check")
}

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

_#label: "[a-z0-9]([-a-z0-9]*[a-z0-9])?"

// The start of a DNS label. The API server does not look at the character before a final dash.
_#ShortNamePrefix: _#ShortName | =~"^([a-z0-9][-a-z0-9]{0,61})?[[:ascii:]]-$"

// The start of a DNS name.
_#LongNamePrefix: _#LongName | =~"^(\(_#label)[.])*([a-z0-9][-a-z0-9]*)?[[:ascii:]]-$" & strings.MaxRunes(254)

// The start of a DNS label that starts with a letter.
_#DNS1035LabelPrefix: _#DNS1035Label | =~"^([a-z][-a-z0-9]{0,61})?[[:ascii:]]-$"

// The number of replicas of a kind with the scale subresource.
_#Replicas: int & >=0 & <=2147483647

// What the API server asks of every object's metadata, beyond its types.
_#Metadata: {
	labels?: {[_#QualifiedName]: _#LabelValue}
	annotations?: {[_#AnnotationKey]: _}
	finalizers?: [..._#QualifiedName] & matchN(<2, [list.MatchN(>0, "orphan"), list.MatchN(>0, "foregroundDeletion")])
	ownerReferences?: [...{apiVersion!: =~"^([^/]*/)?[^/]+$", kind!: !="", name!: !="", uid!: !="", ...}]
	ownerReferences?: list.MatchN(<2, {controller!: true, ...})
	managedFields?: [...{operation!: "Apply" | "Update", fieldsType?: "" | "FieldsV1", ...}]
	...
}

// The metadata of a custom resource that has no namespace.
_#ClusterMetadata: self={
	_#Metadata
	generateName?: _#GenerateName
	if self.generateName == _|_ {name?: _#LongName}
	if self.generateName != _|_ {name?: "" | _#LongName}
}

// The metadata of a custom resource that lives in a namespace.
_#NamespacedMetadata: {
	_#ClusterMetadata
	namespace?: _#Namespace
}

// The metadata of an embedded resource.
_#EmbeddedMetadata: {
	_#Metadata
	name?:         _#PathSegment
	generateName?: !~"[/%]"
	namespace?:    _#Namespace
	generation?:   >=0
}

// Gives one of the names that the API server could make from a generateName.
_#toGeneratedName: {
	#in: string
	out: regexp.Find("^.{0,58}", #in) + "bcdfg"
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
