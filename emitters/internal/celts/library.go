package celts

import (
	"strings"

	"github.com/crdbind/crdbind/internal/cel/celrule"
)

// A translation is the template for a function, as [fill] takes it.
type translation struct {
	template string
	fails    bool
}

func total(template string) translation   { return translation{template, false} }
func partial(template string) translation { return translation{template, true} }

func (t translation) apply(args ...code) code {
	if t.template == "$0" {
		return args[0]
	}
	result := fill(t.template, args...)
	result.fails = result.fails || t.fails
	return result
}

// translate finds a call's translation: by its signature, by its receiver and name, or by its name alone.
func translate(e *celrule.Expr) (translation, bool) {
	overload := e.Overloads[0]
	head, _, _ := strings.Cut(overload.Signature, "(")
	for _, key := range []string{overload.Signature, head} {
		if t, ok := translations[key]; ok {
			return t, true
		}
	}
	switch {
	case strings.HasPrefix(head, "format::"):
		return total(`celFormat.format("` + strings.TrimPrefix(head, "format::") + `")`), true
	case !e.Method:
		// What is left is the conversion of a type to itself.
		return total("$0"), len(e.Args) == 1 && overload.Params[0].Kind == celrule.Kind(e.Name)
	case len(e.Args) == 1:
		return total("$0." + e.Name + "()"), true
	}
	// A library's types are classes, with the methods that CEL gives them. A time zone may be unknown.
	return translation{"$0." + e.Name + "($1)", overload.Params[0].Kind == celrule.Timestamp}, true
}

var intOrStringFunctions = map[string]translation{
	"+": partial("cel.plus($*)"), "int": partial("cel.int($0)"), "uint": partial("cel.uint($0)"),
	"double": partial("cel.double($0)"), "string": total("String($0)"), "timestamp": partial("celTime.timestamp($0)"),
}

var translations = map[string]translation{
	"+(bytes, bytes)":         total("celBytes.concat($*)"),
	"+(duration, duration)":   partial("celTime.add($*)"),
	"+(timestamp, duration)":  partial("$0.add($1)"),
	"+(duration, timestamp)":  partial("$1.add($0)"),
	"-(duration, duration)":   partial("celTime.subtract($*)"),
	"-(timestamp, duration)":  partial("$0.add(celTime.subtract(BigInt(0), $1))"),
	"-(timestamp, timestamp)": partial("$0.since($1)"),

	"dyn":               total("$0"),
	"bool(string)":      partial("cel.bool($0)"),
	"bytes(string)":     total("celBytes.bytes($0)"),
	"double(int)":       total("$0"),
	"double(uint)":      total("$0"),
	"double(string)":    partial("cel.double($0)"),
	"duration(string)":  partial("celTime.duration($0)"),
	"int(uint)":         partial("cel.signed($0)"),
	"int(double)":       partial("cel.truncate($0)"),
	"int(string)":       partial("cel.int($0)"),
	"int(timestamp)":    total("$0.unix()"),
	"int(duration)":     total("Number($0)"),
	"uint(int)":         partial("cel.uint($0)"),
	"uint(double)":      partial("cel.uint($0)"),
	"uint(string)":      partial("cel.uint($0)"),
	"string":            total("String($0)"),
	"string(string)":    total("$0"),
	"string(double)":    total("cel.doubleText($0)"),
	"string(bytes)":     partial("celBytes.text($0)"),
	"string(duration)":  total("celTime.durationText($0)"),
	"timestamp(string)": partial("celTime.timestamp($0)"),
	"timestamp(int)":    partial("celTime.timestamp($0)"),

	"duration.getHours":        total("celTime.getHours($0)"),
	"duration.getMinutes":      total("celTime.getMinutes($0)"),
	"duration.getSeconds":      total("celTime.getSeconds($0)"),
	"duration.getMilliseconds": total("celTime.getMilliseconds($0)"),

	"optional::of":                total("cel.some($0)"),
	"optional::ofNonZeroValue":    total("cel.nonZero($0)"),
	"optional::unwrap":            total("cel.unwrap($0)"),
	"list<optional<A>>.unwrapOpt": total("cel.unwrap($0)"),
	"list<A>.last":                total("cel.last($0)"),

	"string.contains":                 total("$0.includes($1)"),
	"string.startsWith":               total("$0.startsWith($1)"),
	"string.endsWith":                 total("$0.endsWith($1)"),
	"string.charAt":                   partial("celText.charAt($*)"),
	"string.indexOf(string)":          total("celText.indexOf($*)"),
	"string.indexOf(string, int)":     partial("celText.indexOf($*)"),
	"string.lastIndexOf(string)":      total("celText.lastIndexOf($*)"),
	"string.lastIndexOf(string, int)": partial("celText.lastIndexOf($*)"),
	"string.lowerAscii":               total("celText.lowerAscii($0)"),
	"string.upperAscii":               total("celText.upperAscii($0)"),
	"string.trim":                     total("celText.trim($0)"),
	"string.replace":                  total("celText.replace($*)"),
	"string.split":                    total("celText.split($*)"),
	"string.substring":                partial("celText.substring($*)"),
	"strings::quote":                  total("celText.quote($0)"),
	"list<string>.join()":             total(`$0.join("")`),
	"list<string>.join(string)":       total("$0.join($1)"),

	"list<A>.isSorted":    partial("celLists.isSorted($0)"),
	"list<int>.sum":       partial("celLists.sum<number>($0, 0, cel.add)"),
	"list<uint>.sum":      partial(`celLists.sum<number>($0, 0, (a, b) => cel.add(a, b, "uint"))`),
	"list<double>.sum":    total("celLists.sum<number>($0, 0, (a, b) => a + b)"),
	"list<duration>.sum":  partial("celLists.sum($0, BigInt(0), celTime.add)"),
	"list<A>.min":         partial("celLists.min($0)"),
	"list<A>.max":         partial("celLists.max($0)"),
	"list<A>.indexOf":     total("celLists.indexOf($*)"),
	"list<A>.lastIndexOf": total("celLists.lastIndexOf($*)"),
	"A.includes":          total("celLists.includesOrEquals($*)"),
	"list<A>.slice":       partial("celLists.slice($*)"),
	"list<A>.sort":        partial("celLists.sort($0)"),
	"list<A>.reverse":     total("[...$0].reverse()"),
	"list<A>.distinct":    total("celLists.distinct($0)"),
	"lists::range":        partial("celLists.range($0)"),
	"sets::contains":      total("celLists.contains($*)"),
	"sets::equivalent":    total("celLists.equivalent($*)"),
	"sets::intersects":    total("celLists.intersects($*)"),

	"url":                       partial("celUrl.url($0)"),
	"isURL":                     total("celUrl.isURL($0)"),
	"ip":                        partial("celNet.ip($0)"),
	"isIP":                      total("celNet.isIP($0)"),
	"ip::isCanonical":           partial("celNet.isCanonical($0)"),
	"cidr":                      partial("celNet.cidr($0)"),
	"isCIDR":                    total("celNet.isCIDR($0)"),
	"cidr.containsIP(string)":   partial("$0.containsIP($1)"),
	"cidr.containsCIDR(string)": partial("$0.containsCIDR($1)"),
	"quantity":                  partial("celQuantity.quantity($0)"),
	"isQuantity":                total("celQuantity.isQuantity($0)"),
	"sign":                      total("$0.sign()"),
	"quantity.asInteger":        partial("$0.asInteger()"),
	"semver":                    partial("celSemver.semver($*)"),
	"isSemver":                  total("celSemver.isSemver($*)"),
	"format::named":             total("celFormat.named($0)"),
}
