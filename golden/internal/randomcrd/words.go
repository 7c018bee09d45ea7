package randomcrd

import "strings"

var kinds = strings.Fields(`Index List Object String Record Array Error Map Set Date Promise Number Symbol Function Type
	Shared Types Register Helpers Json Deepcopy Reused Doc Con Aux Main Test Linux Schema Manifest Construct Config Z Nullable
	IntOrString GroupVersion ObjectMeta TypeMeta Time Quantity Widget WidgetSpec WidgetStatus WidgetInput WidgetBase
	WidgetSchema WidgetConfig HTTPRoute V1 A1b My-Kind postgresql class string Partial Readonly Uint8Array RegExp JSON Math`)

var groupLabels = strings.Fields(`internal vendor testdata type 3scale x-y k8s main index node-modules default`)

var versions = strings.Fields(`v1 v1alpha1 v2beta3 v10 v1-preview alpha type go main string list default`)

var plainNames = strings.Fields(`name size mode port host items rules labels target ref enabled weight key value path spec status`)

var awkwardNames = append(strings.Fields(`type func package import if for in let null true false class default new
	string int bool number list strings struct math time regexp len close and or div self oldSelf error matchN z
	constructor toString valueOf hasOwnProperty __proto__ prototype length then _ _x __x #a _#a $ref $ @type 0 1 007 -1 1e3
	fooBar foo_bar foo-bar FooBar foo.bar foo/bar FOO_BAR url URL Url apiVersion kind metadata namespace properties
	deepCopy DeepCopyInto marshalJSON additionalProperties AdditionalProperties String Object List Index objectMeta
	größe 名前 é É ß ǆ 😀 - -, * . a,b a,omitempty a"b a'b a\b a:b <<`), "", " ", "a b")

var hostile = []string{
	"*/ x /*", "`${x}`", `\(x)`, `"""`, `"#`, `\`, "a\nb", "a\r\nb", "a\tb", "\u2028", "\ufeff", "\x00", "\x1b[31m", "\u202e", "\u0085",
	"${a.b}", "%{ if }", "%s%d", "</script>", "// x", "\n//go:build ignore\n", "+build x", "@ts-ignore", "{{.}}", "'", "\U0010ffff", "$&",
}

var texts = []string{
	"", "a", "ab", "abc", "A", "web", "Web", "WEB", "b-2", "b_2", "1", "-1", "1.0", "10%", "30s", "1Gi", "true", "null", "*", "<=", "é", "😀😀",
	"a.b", "a/b", "a b", "192.0.2.1", "https://example.com/a",
}

// samples holds texts in and around each format.
var samples = map[string][]string{
	"date-time": {"2024-02-29T12:30:00Z", "2024-02-29T12:30:00.5+02:00"}, "datetime": {"2024-02-29T12:30:00Z"},
	"date": {"2024-02-29", "2023-02-29"}, "duration": {"1h30m", "0", "2d", "1 week"}, "byte": {"aGVsbG8=", "YQ==", ""},
	"ipv4": {"192.0.2.1", "192.0.2.01"}, "ipv6": {"2001:db8::1", "::ffff:192.0.2.1"}, "cidr": {"192.0.2.0/24", "2001:db8::/32"},
	"uri": {"https://example.com/a", "/a"}, "hostname": {"example.com", "a"}, "mac": {"00:00:5e:00:53:01"},
	"uuid": {"123e4567-e89b-42d3-a456-426614174000"}, "uuid4": {"123e4567e89b42d3a456426614174000"}, "hexcolor": {"#fff"},
	"k8s-short-name": {"a-b"}, "k8s-long-name": {"a.b"}, "password": {"a"}, "int32": {"1"}, "int-or-string": {"a"}, "made*/up": {"a"},
}

var patterns = []string{
	`^[a-z]+$`, `^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`, `(?i)^web$|^a`, `^\d+(%|s|Gi)?$`, `\pL`, `^[[:alpha:]]*\z`, `^.{0,2}$`, `a/b|\.`,
	`^$|a`, `^[^\s"'\\]+$`, `(?s)^.*$`, `(?m)^b`, `\bb\b`, `^(?P<x>a)?[\w-.]*$`, `\Q*/\E|a`, "a|`|\n",
}

// rules holds CEL rules for each type, in which @ stands for a value of that type.
var rules = map[string][]string{
	"string": {
		`@.size() < 3`, `@ != 'a'`, `@.startsWith('a') || @ == ''`, `@.matches('^[a-z]*$')`, `@ in ['a', 'web', '1']`, `@ < 'b'`,
		`@.lowerAscii() == @`, `int(@) > 0`, `@.split('.').size() == 1`, `!@.contains('*/')`, `isIP(@) || size(@) > 1`,
		`!isQuantity(@) || quantity(@).isGreaterThan(quantity('1'))`, `duration(@) > duration('1s')`, `@ + 'b' != 'ab'`,
		`@ > timestamp('2000-01-01T00:00:00Z')`, `@ >= duration('1m')`, `size(@) != 1`, `string(@) != ''`, `@.substring(1) != 'b'`,
	},
	"integer": {`@ > 0`, `@ % 2 == 0`, `@ / 2 != 1`, `@ * @ < 50`, `@ in [0, 1, 2]`, `6 / @ > 1`, `double(@) < 2.5`, `-@ <= 0`, `@ < 2.5`},
	"number":  {`@ > 0.0`, `@ != 1.0`, `@ * 2.0 < 5.0`, `int(@) != 1`, `@ >= 1`},
	"boolean": {`@`, `!@`, `@ == true`, `(@ ? 1 : 2) == 1`},
	"array": {
		`size(@) != 1`, `@.all(x, @.exists_one(y, x == y))`, `@.size() == 0 || @[0] == @[@.size() - 1]`, `@ != []`, `@ == @`,
		`@.isSorted()`, `@.sum() < 4`, `!('a' in @)`, `(@ + @).size() < 4`,
	},
	"map": {`size(@) < 2`, `'a' in @`, `@.all(k, k.size() < 3)`, `!has(@.a)`, `@.all(k, @[k] == @[k])`, `@[?'a'].hasValue() || @.size() != 1`},
	"int-or-string": {
		`type(@) == int ? @ > 0 : @.endsWith('%')`, `type(@) == string`, `@ != 1`, `@ == 'a' || @ == 0`, `@ > 0`, `string(@).size() < 2`,
	},
	"": {`true`, `@ == @`, `@ != null`, `self == oldSelf`},
}
