package celts

import (
	"slices"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celrule"
)

// comparisons says which values an expression compares, as only those need their list types and inner formats.
type comparisons struct {
	lists   bool
	objects map[*model.Schema]bool
	// budget is how many more objects may have their fields spelt out. A recursive schema has no end of them.
	budget int
}

// comparing lists the functions that test their arguments, or their arguments' items, for equality.
var comparing = []string{"==", "!=", "+", "in", "indexOf", "lastIndexOf", "includes", "distinct", "sets.contains", "sets.equivalent", "sets.intersects"}

func findComparisons(e *celrule.Expr) comparisons {
	found := comparisons{objects: map[*model.Schema]bool{}, budget: 1000}
	found.search(e)
	return found
}

func (found *comparisons) search(e *celrule.Expr) {
	for _, arg := range e.Args {
		found.search(arg)
		if e.Op != celrule.Call || !slices.Contains(comparing, e.Name) {
			continue
		}
		isWhole := e.Name == "==" || e.Name == "!=" || e.Name == "+"
		arg.Type.Contains(func(t *celrule.Type) bool {
			found.lists = found.lists || t.Kind == celrule.List && (isWhole || t != arg.Type)
			if t.Kind == celrule.Object && e.Name != "+" {
				found.objects[t.Schema] = true
			}
			return false
		})
	}
}

// decoders gives the helper that reads each format. Only two can fail on a string that has passed validation.
var decoders = map[string]translation{
	"byte": partial("celBytes.base64($0)"), "date-time": partial("celTime.dateTime($0)"),
	"date": total("celTime.date($0)"), "duration": total("celTime.formattedDuration($0)"),
}

// decode turns a value as JSON has it into the value that CEL sees. An object's fields are decoded as they are read.
func (c *compiler) decode(s scope, raw code, t *celrule.Type) code {
	decoded := c.decoded(s, raw, t, false)
	if decoded.text != raw.text {
		decoded.raw, decoded.place = &raw, raw.place
		decoded.isHeld, decoded.whenTrue, decoded.whenFalse = raw.isHeld, raw.whenTrue.hidden(), raw.whenFalse
	}
	return decoded
}

func (c *compiler) decoded(s scope, raw code, t *celrule.Type, isCompared bool) code {
	again := func(s scope, inner code, t *celrule.Type) code { return c.decoded(s, inner, t, isCompared) }
	switch {
	case t.Nullable || t.Kind == celrule.Map || t.Kind == celrule.Optional:
		return convertInside(s, raw, t, again)
	case t.Kind == celrule.List && (c.lists || isCompared):
		return withListType(convertInside(s, raw, t, again), t.Schema)
	case t.Kind == celrule.List:
		return convertInside(s, raw, t, again)
	case t.Kind == celrule.Object && (c.objects[t.Schema] || isCompared):
		return c.withDecodedFields(s, raw, t)
	case t.Kind == celrule.Bytes || t.Kind == celrule.Timestamp || t.Kind == celrule.Duration:
		return decoders[t.Schema.Format].apply(raw)
	}
	return raw
}

func withListType(list code, s *model.Schema) code {
	switch s.ListType {
	case model.SetList:
		return fill("cel.set($0)", list)
	case model.MapList:
		return fill("cel.keyed($0, [$1])", list, code{text: typescript.Strings(s.ListMapKeys)})
	}
	return list
}

func (c *compiler) withDecodedFields(s scope, object code, t *celrule.Type) code {
	if c.budget--; c.budget < 0 {
		return c.refuse("it compares objects whose schema is too large or recursive")
	}
	var fields []code
	replacements := s.lambda("object", func(s scope, object code) code {
		for _, property := range t.Schema.Properties {
			fieldType := t.Field(property.Name)
			if fieldType == nil || c.err != nil {
				continue
			}
			raw := fill("cel.optionalField($0, $1)", object, text(property.Name))
			if decoded := c.decoded(s, raw, &celrule.Type{Kind: celrule.Optional, Elem: fieldType}, true); decoded.text != raw.text {
				fields = append(fields, mapMember(text(property.Name), nil, decoded))
			}
		}
		return fill("({ $* })", fields...)
	})
	if fields == nil {
		return object
	}
	return fill("cel.comparedWith($0, $1)", object, replacements)
}

// convertInside converts what a nullable, a list, a map or an optional holds. Where that changes nothing, it gives
// the value itself.
func convertInside(s scope, value code, t *celrule.Type, convert func(scope, code, *celrule.Type) code) code {
	template, name, inner := "cel.optMap($0, $1)", "value", t.Elem
	switch {
	case t.Nullable:
		notNull := *t
		notNull.Nullable = false
		template, inner = "cel.unlessNull($0, $1)", &notNull
	case t.Kind == celrule.List:
		template, name = "$0.map($1)", "item"
	case t.Kind == celrule.Map:
		template = "cel.mapValues($0, $1)"
	}
	changes := false
	conversion := s.lambda(name, func(s scope, content code) code {
		converted := convert(s, content, inner)
		changes = converted.text != content.text
		return converted
	})
	if !changes {
		return value
	}
	return fill(template, value, conversion)
}

var assertions = map[string]string{"string": "cel.asString($0)", "number": "cel.asNumber($0)", "boolean": "cel.asBoolean($0)"}

// fit makes a value fit a parameter, so that a null or a dynamic value of another type is an error.
func (c *compiler) fit(s scope, value code, have, want *celrule.Type) code {
	switch {
	case want.IsVariable() || have.IsNothing() || value.constant == doomed{}:
		return value
	case have.Kind == celrule.Dyn:
		_, isClear := numberKind(have)
		if assertion := assertions[primitives[want.Kind]]; assertion != "" && (isClear || primitives[want.Kind] != "number") {
			return throwing(assertion, value).widened()
		}
		return c.refuse("it uses a value of dynamic type as a %s", want.Kind)
	case have.Nullable:
		notNull := *have
		notNull.Nullable = false
		return c.fit(s, throwing("cel.notNull($0)", value), &notNull, want)
	case want.Kind == celrule.List && want.Elem != nil:
		return convertInside(s, value, have, func(s scope, item code, t *celrule.Type) code { return c.fit(s, item, t, want.Elem) })
	}
	return value
}

// printable marks the doubles in a value for celPrint.format, which takes other numbers as integers.
func (c *compiler) printable(s scope, value code, t *celrule.Type) code {
	isDouble := func(t *celrule.Type) bool { return t.Kind == celrule.Double }
	switch {
	case t.Kind == celrule.Map && t.Key.Kind != celrule.String && !t.Key.IsNothing():
		return c.refuse("it formats a map whose keys are not strings")
	case t.Kind == celrule.Dyn && t.Contains(isDouble), t.Kind == celrule.Object:
		return c.refuse("it formats a value whose numbers may be of several types")
	case t.Nullable || t.Elem != nil:
		return convertInside(s, value, t, c.printable)
	case isDouble(t):
		return fill("celPrint.double($0)", value)
	}
	return value
}
