package rules

import (
	"github.com/crdbind/crdbind/emitters/cue/internal/logic"
	"github.com/crdbind/crdbind/emitters/cue/internal/stored"
	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celrule"
)

func (t *translator) variable(e *celrule.Expr) value {
	if code, declared := t.variables[e.Name]; declared {
		return typed(code, logic.True, e.Type)
	}
	if e.Name == celrule.OldSelf {
		return none
	}
	if t.self.Is(syntax.Self) {
		return t.lacks("an object that reads itself as a whole")
	}
	return typed(decoded(t.self, e.Type), logic.True, e.Type)
}

func (t *translator) isSelf(e *celrule.Expr) bool {
	_, shadowed := t.variables[celrule.Self]
	return e.Op == celrule.Variable && e.Name == celrule.Self && !shadowed
}

// decoded gives what CEL makes of a value in the object.
func decoded(code syntax.Expr, t *celrule.Type) syntax.Expr {
	switch {
	case t.Kind == celrule.Duration:
		return syntax.Apply("toDuration", code)
	case t.Kind == celrule.Timestamp && t.Schema.Format == "date":
		return syntax.Apply("toTimestamp", syntax.Binary(code, "+", syntax.String("T00:00:00Z")))
	case t.Kind == celrule.Timestamp:
		return syntax.Apply("toTimestamp", syntax.Call("strings.ToUpper", code))
	}
	return code
}

// selection translates a.b, a.?b and has(a.b).
func (t *translator) selection(e *celrule.Expr) value {
	owner, ownerType := value{code: t.self, defined: logic.True}, e.Args[0].Type
	if !t.isSelf(e.Args[0]) {
		owner = t.operand(e.Args[0])
	}
	if ownerType.Kind == celrule.Optional {
		ownerType = ownerType.Elem
	}
	field := syntax.Select(owner.code, e.Name)
	isSet, fieldType := logic.Exists(field), ownerType.Elem
	if ownerType.Kind == celrule.Object {
		t.noteRead(owner.code, ownerType.Schema, e.Name)
		field, fieldType = t.defaults.Field(owner.code, ownerType.Schema, e.Name), ownerType.Field(e.Name)
		isSet = t.isSet(owner.code, ownerType.Schema, e.Name)
	}
	if t.isOwnName(e) {
		generated, applies := stored.GeneratedName(owner.code)
		field, isSet = syntax.Choose(applies.Clauses(), generated, field), logic.Or(isSet, applies)
	}
	if isSet = t.unlessAssumed(isSet); owner.present != nil {
		isSet = logic.Guarded(owner.present, isSet)
	}
	switch {
	case e.Op == celrule.Has:
		return value{defined: owner.defined, yes: logic.And(owner.defined, isSet), no: logic.And(owner.defined, logic.Not(isSet))}
	case e.Optional:
		return value{code: decoded(field, fieldType), defined: owner.defined, present: isSet}
	}
	return typed(decoded(field, fieldType), logic.And(owner.defined, isSet), e.Type)
}

// isOwnName reports whether a selection is self.metadata.name of a whole object.
func (t *translator) isOwnName(e *celrule.Expr) bool {
	owner := e.Args[0]
	return t.isKind && e.Name == "name" && owner.Op == celrule.Select && owner.Name == "metadata" && t.isSelf(owner.Args[0])
}

// filled gives a value with the defaults that CUE leaves out, for comparing it as a whole.
func (t *translator) filled(code syntax.Expr, typ *celrule.Type) syntax.Expr {
	s := typ.Schema
	if s == nil && typ.Kind == celrule.List && typ.Elem != nil {
		s = &model.Schema{Type: model.Array, Items: typ.Elem.Schema}
	}
	return t.defaults.Filled(code, s, t.taken)
}

// isSet tests that an object has a field which is not null. An object without a required field is refused anyway.
func (t *translator) isSet(object syntax.Expr, s *model.Schema, name string) *logic.Condition {
	field, property := t.defaults.Field(object, s, name), s.Property(name)
	switch {
	case property.AcceptsNull():
		return logic.Guarded(t.defaults.Has(object, s, name), logic.Compare(field, "!=", syntax.Null))
	case property.AppliedDefault() != nil:
		return logic.True
	case !s.Requires(name):
		return logic.Exists(field)
	case object.Is(t.self):
		t.complete = append(t.complete, logic.Exists(field))
	default:
		t.readsDeeper = true
	}
	return logic.True
}
