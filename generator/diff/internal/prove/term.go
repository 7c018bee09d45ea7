package prove

import (
	"cel.dev/cel-go/common/types"

	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

// A term is what an expression comes to in one world: a JSON scalar, a []term, an optional, a failure or a *symbol.
type term = any

// A failure is an evaluation error.
type failure struct{}

type optional struct {
	present bool
	value   term
}

// A symbol is a value that is not known. Equal keys stand for equal values.
type symbol struct {
	key string
	// old, unless nil, is a flattened schema that the value is valid for. The new one says what is stored inside it.
	old, new *model.Schema
}

func keyOf(t term) string {
	switch t := t.(type) {
	case *symbol:
		return t.key
	case string:
		return strconv.Quote(t)
	case []term:
		return call("list", t...)
	case optional:
		return call("optional", t.present, t.value)
	}
	return fmt.Sprintf("%T(%[1]v)", t)
}

func call(function string, args ...term) string {
	keys := make([]string, len(args))
	for i, arg := range args {
		keys[i] = keyOf(arg)
	}
	return function + "(" + strings.Join(keys, ",") + ")"
}

// is reports whether the symbol surely has a type.
func (s *symbol) is(t model.JSONType) bool {
	// Some formats make a string another type in CEL.
	return s.old != nil && s.old.Type == t && (t != model.String || celcheck.Scalar(s.old) == types.StringType)
}

func (s *symbol) whole() bool { return s.is(model.Integer) }

func (s *symbol) bounds() interval {
	r := interval{math.Inf(-1), math.Inf(1)}
	if s.old == nil {
		return r
	}
	if s.whole() && s.old.Format == "int32" && s.old.Dialect == model.Kubernetes {
		r = interval{math.MinInt32, math.MaxInt32}
	}
	// A fractional bound is passed over, as the server cuts it for whole values.
	usable := func(bound *float64) bool { return bound != nil && exact(*bound) && *bound == math.Trunc(*bound) }
	if least := s.old.Minimum; usable(least) {
		if r.least = max(r.least, *least); s.old.ExclusiveMinimum {
			r.least = max(r.least, math.Nextafter(*least, math.Inf(1)))
		}
	}
	if most := s.old.Maximum; usable(most) {
		if r.most = min(r.most, *most); s.old.ExclusiveMaximum {
			r.most = min(r.most, math.Nextafter(*most, math.Inf(-1)))
		}
	}
	if s.whole() {
		return interval{math.Ceil(r.least), math.Floor(r.most)}
	}
	return r
}

// size gives the length of a string, list or map.
func (s *symbol) size() *symbol {
	schema := &model.Schema{Type: model.Integer, Minimum: new(0.0)}
	if s.is(model.String) || s.is(model.Array) || s.is(model.Object) {
		least, most := shape.Sizes(s.old, s.old.Type)
		schema.Minimum, schema.Maximum = new(float64(least)), new(float64(most))
		if s.is(model.Object) && s.new != nil && slices.ContainsFunc(s.new.Properties, hasDefault) {
			schema.Maximum = nil
		}
	}
	return &symbol{key: "size(" + s.key + ")", old: schema}
}

func hasDefault(p model.Property) bool { return p.Schema.Default != nil }

// place gives the value at a place of two schemas. One of a short enum is picked, so that it is known.
func (w *world) place(key string, before, after *model.Schema) term {
	const shortEnum = 16
	s := &symbol{key, w.flat(before), w.flat(after)}
	if (s.is(model.String) || s.is(model.Integer) || s.is(model.Boolean)) && len(s.old.Enum) > 0 && len(s.old.Enum) <= shortEnum {
		return s.old.Enum[w.ask(key, len(s.old.Enum))]
	}
	if s.is(model.Boolean) {
		return w.holds(key)
	}
	return s
}

// element gives an item of a list, or a key of a map.
func (w *world) element(collection *symbol, key string) term {
	var before, after *model.Schema
	switch {
	case collection.is(model.Object):
		before = &model.Schema{Type: model.String}
	case collection.is(model.Array) && !shape.Item(collection.old, 0).Nullable:
		if before = shape.Item(collection.old, 0); collection.new != nil {
			after = shape.Item(collection.new, 0)
		}
	}
	return w.place(key, before, after)
}

// The states of an object's member.
const (
	absent = iota
	present
	null
)

// member gives a member of an object that the old schema took, as the new one stores it.
func (w *world) member(object *symbol, name string) (state int, member term) {
	key := object.key + "." + strconv.Quote(name)
	if object.old == nil {
		return w.ask("has "+key, 3), &symbol{key: key}
	}
	before, after := shape.Member(object.old, name), object.new
	if after != nil {
		after = shape.Member(after, name)
	}
	var fallback any
	if after != nil {
		fallback = after.AppliedDefault()
	}
	switch {
	case before == nil && fallback == nil:
		return absent, nil
	case before == nil:
		return present, w.place(key, exactly(fallback, after), nil)
	}
	// An absent member that gets the same default as before is just one of the values that were stored.
	states := []int{present}
	if earlier := before.AppliedDefault(); earlier == nil && !object.old.Requires(name) || earlier != nil && !value.Equal(earlier, fallback) {
		states = append(states, absent)
	}
	if before.AcceptsNull() && !before.DropsNull() {
		states = append(states, null)
	}
	switch state = states[w.ask("has "+key, len(states))]; {
	case state == present:
		return present, w.place(key, before, after)
	case state == absent && fallback != nil:
		return present, w.place("default "+key, exactly(fallback, after), nil)
	}
	return state, nil
}

// exactly gives a schema that says what there is to know about one value of s.
func exactly(v any, s *model.Schema) *model.Schema {
	exact := &model.Schema{Type: jsonvalue.TypeOf(v), Format: s.Resolved().Format}
	switch v := v.(type) {
	case nil:
		return shape.Anything(model.Kubernetes)
	case []any:
		exact.MinItems, exact.MaxItems, exact.Items = new(int64(len(v))), new(int64(len(v))), shape.Item(s, 0)
	case map[string]any:
		members := map[string]*model.Schema{}
		for key, member := range v {
			if schema := shape.Member(s, key); schema != nil {
				members[key] = exactly(member, schema)
			}
		}
		exact.Properties = shape.Properties(members)
		for _, p := range exact.Properties {
			exact.Required = append(exact.Required, p.Name)
		}
	default:
		exact.Enum = []any{v}
	}
	return exact
}

// equal compares two terms that are no failures.
func (w *world) equal(a, b term) bool {
	if _, ok := b.(*symbol); ok {
		a, b = b, a
	}
	s, isSymbol := a.(*symbol)
	n, isNumber := value.Float(b)
	switch {
	case isScalar(a) && isScalar(b):
		m, alsoNumber := value.Float(a)
		return a == b || isNumber && alsoNumber && exact(n) && m == n
	case !isSymbol || !isScalar(b):
		return keyOf(a) == keyOf(b) || w.holds(min(call("==", a, b), call("==", b, a)))
	case isNumber && exact(n) && (s.is(model.Integer) || s.is(model.Number)):
		return w.atMost(s, n) && !w.below(s, n)
	case s.is(model.String) && b == "":
		return w.atMost(s.size(), 0)
	case s.is(model.String) && len(s.old.Enum) > 0 && !slices.Contains(s.old.Enum, b):
		return false
	}
	if known, ok := lookup(w, s.key, func(w *world) map[string]term { return w.known }); ok {
		return w.equal(known, b)
	}
	text, isText := b.(string)
	if !isText {
		return w.holds(call("==", s, b))
	}
	same := w.holds(s.key + "\x00" + text) // quoting each member of a long list in every world would take most of the time
	if same && s.is(model.String) {
		set(&w.known, s.key, b)
	}
	return same
}

func isScalar(t term) bool {
	switch t.(type) {
	case nil, bool, int64, float64, string:
		return true
	}
	return false
}
