package rules

import (
	"github.com/crdbind/crdbind/emitters/cue/internal/logic"
	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/internal/cel/celrule"
)

// none is the empty optional.
var none = value{code: syntax.Bottom, defined: logic.True, present: logic.False}

// optionalCall translates the functions that make or read an optional, and reports whether e is one.
func (t *translator) optionalCall(e *celrule.Expr) (value, bool) {
	switch e.Name {
	case "optional.none":
		return none, true
	case "optional.of":
		return some(t.translate(e.Args[0])), true
	case "first", "last":
		return t.listEnd(e), true
	case "hasValue":
		return t.hasValue(e.Args[0]), true
	case "value":
		o := t.optional(e.Args[0])
		return content(o, e.Args[0].Type).where(o.defined), true
	case "or":
		o := t.optional(e.Args[0])
		return choose(o.present, o, t.optional(e.Args[1])).where(o.defined), true
	case "orValue":
		o := t.optional(e.Args[0])
		return choose(o.present, content(o, e.Args[0].Type), t.translate(e.Args[1])).where(o.defined), true
	}
	return value{}, false
}

// optional translates an expression that must be an optional.
func (t *translator) optional(e *celrule.Expr) value {
	if v := t.operand(e); v.present != nil {
		return v
	}
	return undefined
}

func some(v value) value { return value{code: v.expr(), defined: v.defined, present: logic.True} }

// content gives what a defined optional holds.
func content(o value, optional *celrule.Type) value {
	if o.present == logic.False {
		return undefined
	}
	return typed(o.code, o.present, optional.Elem)
}

func (t *translator) listEnd(e *celrule.Expr) value {
	list := t.operand(e.Args[0])
	length, index := syntax.Call("len", list.code), syntax.Int(0)
	if e.Name == "last" {
		index = syntax.Binary(length, "-", syntax.Int(1))
	}
	present := logic.Guarded(list.defined, logic.Compare(length, ">", syntax.Int(0)))
	return value{code: syntax.Index(list.code, index), defined: list.defined, present: present}
}

// namedFormats gives the helper for each of CEL's format.NAME().
var namedFormats = map[string]string{
	"format.dns1123Label": "ShortName", "format.dns1123Subdomain": "LongName", "format.dns1035Label": "DNS1035Label",
	"format.dns1123LabelPrefix": "ShortNamePrefix", "format.dns1123SubdomainPrefix": "LongNamePrefix",
	"format.dns1035LabelPrefix": "DNS1035LabelPrefix", "format.qualifiedName": "QualifiedName", "format.labelValue": "LabelValue",
	"format.uri": "URI", "format.uuid": "UUID", "format.byte": "Base64", "format.date": "Date", "format.datetime": "DateTime",
}

// hasValue also knows format.NAME().validate(text), whose list of problems CUE can only tell from none.
func (t *translator) hasValue(e *celrule.Expr) value {
	if e.Op == celrule.Call && e.Name == "validate" && e.Args[0].Op == celrule.Call && namedFormats[e.Args[0].Name] != "" {
		text := t.operand(e.Args[1])
		defined := logic.Guarded(text.defined, hasKind(text.code, e.Args[1].Type, celrule.String))
		return boolean(logic.Not(hasFormat(text.code, namedFormats[e.Args[0].Name])), defined)
	}
	o := t.optional(e)
	return boolean(o.present, o.defined)
}

func hasFormat(text syntax.Expr, helper string) *logic.Condition {
	return logic.Fits(syntax.Text(text), syntax.Helper(helper))
}

// optionalMap translates optMap and optFlatMap.
func (t *translator) optionalMap(e *celrule.Expr) value {
	o := t.optional(e.Args[0])
	defer t.bind(e.Variables[0], o.code)()
	var mapped value
	if e.Name == "optMap" {
		mapped = some(t.translate(e.Args[1]))
	} else {
		mapped = t.optional(e.Args[1])
	}
	defined := logic.Or(logic.Not(o.present), logic.Guarded(o.present, mapped.defined))
	return value{code: mapped.code, defined: logic.And(o.defined, defined), present: logic.Guarded(o.present, mapped.present)}
}
