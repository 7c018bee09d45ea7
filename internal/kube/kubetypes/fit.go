package kubetypes

import (
	"math"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
)

// A Fit says how well one release's Go type holds the values of a schema.
type Fit struct {
	// Lost lists the places whose data the type cannot hold.
	Lost []Mismatch
	// Stricter lists places where the type refuses a value that the schema takes: the first for each reason.
	Stricter []Mismatch
	// Customized is set when the user chose a Go name or type for something inside the schema, or refused reuse there.
	Customized bool
}

// A Mismatch is a schema, inside the one that was measured, whose values the type does not all hold.
type Mismatch struct {
	// Path leads to it from there.
	Path   string
	Schema *model.Schema
	// Holder names the innermost type around the place.
	Holder string
	// Takes says what a stricter type takes, such as "a quantity".
	Takes string
}

// merge adds the fit of the member at step.
func (f *Fit) merge(step string, member Fit) {
	for _, p := range member.Lost {
		p.Path = model.JoinPath(step, p.Path)
		f.Lost = append(f.Lost, p)
	}
	for _, p := range member.Stricter {
		if !slices.ContainsFunc(f.Stricter, func(known Mismatch) bool { return known.Takes == p.Takes }) {
			p.Path = model.JoinPath(step, p.Path)
			f.Stricter = append(f.Stricter, p)
		}
	}
	f.Customized = f.Customized || member.Customized
}

// A Fitter measures schemas against one release, each pair once. It is not safe for concurrent use.
type Fitter struct {
	release Release
	known   map[pair]Fit
}

type pair struct {
	schema *model.Schema
	name   string
}

// NewFitter makes a Fitter. A release after [Newest] is taken to have what that one has.
func NewFitter(release Release) *Fitter {
	return &Fitter{min(release, Newest), map[pair]Fit{}}
}

// leaves gives the table's word for each type that has a JSON form of its own.
var leaves = map[string]string{Quantity: "quantity", IntOrString: "intorstring", Time: "time", MicroTime: "time", RawExtension: "any"}

// Fit measures s against the named type. It returns false if the release has no such type in a stable package.
func (f *Fitter) Fit(s *model.Schema, name string) (Fit, bool) {
	if word, ok := leaves[name]; ok {
		return f.fitValue(s, word, name), true
	}
	t := table().byName[name]
	if t == nil || !t.in(f.release) {
		return Fit{}, false
	}
	key := pair{s.Resolved(), name}
	fit, known := f.known[key]
	if !known {
		f.known[key] = Fit{} // ends a cycle
		fit = f.fitStruct(key.schema, t)
		f.known[key] = fit
	}
	return fit, true
}

func (f *Fitter) fitStruct(s *model.Schema, t *structType) Fit {
	// Every JSON Schema object is open, so there only what the schema says outright counts.
	if s.Form() != model.StructForm && (s.Dialect == model.Kubernetes || s.Form() != model.MapForm) ||
		s.PreserveUnknownFields || s.AdditionalProperties != nil || len(s.PatternProperties) > 0 {
		return Fit{Lost: []Mismatch{{Path: "*", Schema: s, Holder: t.name}}}
	}
	var fit Fit
	for _, p := range s.Properties {
		member := Fit{Lost: []Mismatch{{Schema: p.Schema, Holder: t.name}}}
		for _, entry := range t.named(p.Name) {
			if entry.in(f.release) {
				member = f.fitValue(p.Schema, entry.typ, t.name)
			}
		}
		member.Customized = member.Customized || p.Identifier != ""
		fit.merge(p.Name, member)
	}
	return fit
}

func (f *Fitter) fitValue(use *model.Schema, typ, holder string) Fit {
	s := use.Resolved()
	fit, ok := Fit{}, true
	switch {
	case use.Bindings["go"] != "", s.NoReuse:
		fit.Customized = true
	case strings.HasPrefix(typ, "[]"):
		fit, ok = f.fitElement(s.Form() == model.ListForm, "[]", s.Items, typ[2:], holder)
	case strings.HasPrefix(typ, "{}"):
		fit, ok = f.fitElement(s.Form() == model.MapForm, "*", s.AdditionalProperties, typ[2:], holder)
	case typ == "any":
	case jsonTypes[typ] == nil:
		fit, ok = f.Fit(s, typ)
	default:
		ok = takesJSONType(typ, s)
		if takes := narrower(typ, s); takes != "" {
			fit.Stricter = []Mismatch{{Schema: use, Holder: holder, Takes: takes}}
		}
	}
	if !ok {
		return Fit{Lost: []Mismatch{{Schema: use, Holder: holder}}}
	}
	return fit
}

func (f *Fitter) fitElement(isContainer bool, step string, element *model.Schema, typ, holder string) (Fit, bool) {
	// Upstream's lists and maps hold values, so a null among them would turn into a zero.
	if !isContainer || element == nil || element.Nullable && element.Dialect == model.Kubernetes {
		return Fit{}, false
	}
	var fit Fit
	fit.merge(step, f.fitValue(element, typ, holder))
	return fit, true
}

// narrower says what one of the table's words takes, if that is less than the schema does.
func narrower(typ string, s *model.Schema) string {
	switch {
	case typ == "quantity" && s.Pattern == "" && s.Type != model.Integer && s.Type != model.Number:
		return "a quantity"
	case typ == "time" && s.Format != "date-time":
		return "an RFC 3339 time"
	case typ == "bytes" && s.Format != "byte":
		return "base64"
	case typ == "intorstring" && s.Form() == model.AnyForm:
		return "an integer or a string"
	case typ == "int32" && s.Format != "int32" && s.Maximum == nil, (typ == "int32" || typ == "intorstring") && BoundsPass32Bits(s):
		return "32 bits"
	}
	return ""
}

// BoundsPass32Bits reports whether the schema states a bound that an int32 cannot hold.
func BoundsPass32Bits(s *model.Schema) bool {
	wide := func(bound *float64) bool { return bound != nil && (*bound > math.MaxInt32 || *bound < math.MinInt32) }
	return wide(s.Minimum) || wide(s.Maximum)
}
