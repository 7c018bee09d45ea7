package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diff/internal/sample"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
)

// root compares the schemas of a kind's version, or of a name in a document.
func (c *comparer) root(at *schemaPair) {
	c.visited = map[pair[*model.Schema]]bool{}
	c.schema(at)
}

// schema compares the schemas at a place, and all inside them.
func (c *comparer) schema(at *schemaPair) {
	comparedAsRoot := c.links != nil && at.old.Ref != nil && at.new.Ref != nil && shape.Name(at.old.Ref) == shape.Name(at.new.Ref)
	c.documentation(at, !comparedAsRoot)
	c.access(at)
	if !at.onlyTests() && (at.parent == nil || at.move != sample.ToSame) {
		c.nullable(at)
		c.defaults(at)
	}
	if comparedAsRoot {
		return
	}
	a, b := at.old.Resolved(), at.new.Resolved()
	if at.old.Ref != nil || at.new.Ref != nil {
		if c.visited[pair[*model.Schema]{a, b}] {
			return
		}
		c.visited[pair[*model.Schema]{a, b}] = true
	}
	c.extras(at, a, b)
	a, b = asUnion(at.old, b), asUnion(at.new, a)
	if !c.types(at, a, b) {
		return
	}
	c.enum(at, a, b)
	c.limits(at, a, b)
	c.format(at, a, b)
	c.pattern(at, a, b)
	if shape.Takes(a, model.Object) && shape.Takes(b, model.Object) {
		c.object(at, a, b)
	}
	if shape.Takes(a, model.Array) && shape.Takes(b, model.Array) {
		c.list(at, a, b)
	}
	c.combinators(at, a, b)
	c.constraints(at, a, b)
	c.celRules(at, a.Rules, b.Rules)
}

// documentation compares the text for people. With inherit, a reference that has none shows that of its target.
func (c *comparer) documentation(at *schemaPair, inherit bool) {
	a, b := at.old, at.new
	if inherit {
		a, b = a.Resolved(), b.Resolved()
	}
	note := func(what, before, after string) {
		if before != after {
			c.report(at, descriptionChanged, orNil(before), orNil(after), what+" "+verb(before != "", after != ""))
		}
	}
	note("description", cmp.Or(at.old.Description, a.Description), cmp.Or(at.new.Description, b.Description))
	note("title", cmp.Or(at.old.Title, a.Title), cmp.Or(at.new.Title, b.Title))
	examples := func(use, target *model.Schema) []any {
		if len(use.Examples) > 0 {
			return use.Examples
		}
		return target.Examples
	}
	if before, after := examples(at.old, a), examples(at.new, b); len(value.Missing(before, after))+len(value.Missing(after, before)) > 0 {
		c.report(at, descriptionChanged, before, after, "example "+verb(len(before) > 0, len(after) > 0))
	}
}

func (c *comparer) access(at *schemaPair) {
	if at.old.Deprecated != at.new.Deprecated {
		c.report(at, deprecationChanged, at.old.Deprecated, at.new.Deprecated, now(at.new.Deprecated)+" deprecated")
	}
	note := func(what string, before, after bool) {
		if before == after {
			return
		}
		if f := c.report(at, accessChanged, before, after, now(after)+" "+what); before {
			f.Severity = Safe
		}
	}
	note("read-only", at.old.ReadOnly, at.new.ReadOnly)
	note("write-only", at.old.WriteOnly, at.new.WriteOnly)
}

// documentingKeywords lists the keywords without a field in the model that are known to be text for people.
var documentingKeywords = []string{"externalDocs", "$comment", "example", "examples", "x-examples", "x-descriptors", "markdownDescription"}

func (c *comparer) extras(at *schemaPair, a, b *model.Schema) {
	if len(a.Extra)+len(b.Extra) == 0 {
		return
	}
	for keyword, extra := range paired(a.Extra, b.Extra) {
		rule := unknownChange
		if slices.Contains(documentingKeywords, keyword) {
			rule = descriptionChanged
		}
		if !value.Equal(extra.old, extra.new) {
			c.report(at, rule, extra.old, extra.new, "keyword "+value.Brief(keyword)+" "+verb(extra.old != nil, extra.new != nil))
		}
	}
}

// types reports whether the two types have any value in common, without which their keywords do not compare.
func (c *comparer) types(at *schemaPair, a, b *model.Schema) (overlap bool) {
	if a.Type == b.Type && a.IntOrString == b.IntOrString && a.Never == b.Never {
		return !a.Never
	}
	taken := shape.Types(a)
	lost := value.Missing(taken, shape.Types(b))
	message := "type changed from " + typeName(a) + " to " + typeName(b)
	if len(lost) > 0 {
		f := c.report(at, typeChanged, typeName(a), typeName(b), message)
		c.narrow(f, at, at.test(model.Schema{Type: b.Type, IntOrString: b.IntOrString, Never: b.Never}))
		return len(lost) < len(taken)
	}
	c.report(at, typeWidened, typeName(a), typeName(b), message)
	if b.Type == model.Number || b.Form() == model.AnyForm || celcheck.Scalar(a) != celcheck.Scalar(&model.Schema{Type: a.Type, IntOrString: a.IntOrString}) {
		c.affects(at, ruleReading(at, false), "a value of the new type", anyValue)
	}
	return len(taken) > 0
}

func typeName(s *model.Schema) string {
	switch {
	case s.Never:
		return "nothing"
	case s.IntOrString:
		return "int-or-string"
	}
	return cmp.Or(string(s.Type), "any")
}

func (c *comparer) nullable(at *schemaPair) {
	switch {
	case at.old.Nullable == at.new.Nullable:
	case at.old.Nullable:
		f := c.report(at, nullableRemoved, true, false, "null is no longer kept")
		if at.old.Dialect == model.JSONSchema {
			f.Message = strings.Replace(f.Message, "kept", "taken", 1)
		}
		if !at.old.AcceptsNull() || !at.oldValues().AcceptsNull() {
			f.markImplied()
			return
		}
		c.demonstrate(f, at, claim{Target: onlyNull})
	default:
		c.nullableAdded(at)
	}
}

// nullableAdded minds that a null was valid before, and was pruned or replaced before any check saw it.
func (c *comparer) nullableAdded(at *schemaPair) {
	f := c.report(at, nullableAdded, false, true, "null is now taken")
	if !at.old.DropsNull() || at.old.Default == nil && (at.move == sample.ToItem || at.parent == nil || at.parent.old.Requires(at.key)) {
		return
	}
	switch {
	case !at.new.AcceptsNull():
		f.Message = "null now reaches the enum, which refuses it, where it used to count as absent"
		c.demonstrate(f, at, claim{Target: onlyNull, refused: true})
	case at.old.Default != nil && at.new.Default != nil:
		f.Message = "null is now stored, where it used to get the default"
		c.demonstrate(f, at, claim{Target: onlyNull})
	case at.move == sample.ToEntry:
		c.affects(at, cmp.Or(ruleReading(at, false), testCounting(at.parent, at.key)), "a null", onlyNull)
	default:
		c.affects(at, testCounting(at.parent, at.key), "a null", onlyNull)
	}
}

var (
	onlyNull = sample.Target{Starts: []any{nil}, Goal: func(v any) bool { return v == nil }}
	anyValue = sample.Target{Goal: func(v any) bool { return v != nil }}
)

// lacking gives the target of an object without a key.
func lacking(key string) sample.Target {
	return sample.Target{Test: &model.Schema{Required: []string{key}}, Goal: func(v any) bool {
		object, isObject := v.(map[string]any)
		_, present := object[key]
		return isObject && !present
	}}
}

func (c *comparer) defaults(at *schemaPair) {
	before, after := at.old.Default, at.new.Default
	if before == nil && after == nil || value.Equal(before, after) {
		return
	}
	rule := defaultChanged
	if before == nil {
		rule = defaultAdded
	} else if after == nil {
		rule = defaultRemoved
	}
	what, from, to := "default", before, after
	if inner, a, b := value.Difference(before, after); inner != nil {
		what, from, to = "in the default, "+value.Brief(strings.Join(inner, ".")), a, b
	}
	f := c.report(at, rule, before, after, transition(what, from, to))
	isField := at.parent != nil && at.move == sample.ToField
	switch {
	case at.old.Dialect == model.JSONSchema: // it only documents what a server does
		if f.Severity = Risky; before == nil {
			f.Severity = Safe
		}
	case value.Equal(at.old.AppliedDefault(), at.new.AppliedDefault()):
		f.Severity, f.Message = Safe, f.Message+"; it is stored as before"
	case at.parent == nil, !isField && at.old.Nullable, before == nil && (at.move == sample.ToItem || isField && at.parent.flatOldValues().Requires(at.key)):
		f.Severity, f.Message = Safe, f.Message+"; no valid object left the value out"
	case isField:
		c.demonstrate(f, at.parent, claim{Target: lacking(at.key)})
	default:
		c.demonstrate(f, at, claim{Target: onlyNull})
	}
}
