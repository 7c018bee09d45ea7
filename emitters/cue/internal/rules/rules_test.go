package rules

import (
	"strings"
	"testing"

	"cuelang.org/go/cue/format"

	"github.com/crdbind/crdbind/emitters/cue/internal/logic"
	"github.com/crdbind/crdbind/emitters/cue/internal/stored"
	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celrule"
)

var sample = &model.Schema{Type: model.Object, Required: []string{"n"}, Properties: []model.Property{
	{Name: "b", Schema: &model.Schema{Type: model.Boolean}},
	{Name: "d", Schema: &model.Schema{Type: model.Number}},
	{Name: "i", Schema: &model.Schema{IntOrString: true}},
	{Name: "l", Schema: &model.Schema{Type: model.Array, Items: &model.Schema{Type: model.Object, Required: []string{"k"}, Properties: []model.Property{
		{Name: "k", Schema: &model.Schema{Type: model.String}},
	}}}},
	{Name: "m", Schema: &model.Schema{Type: model.Object, AdditionalProperties: &model.Schema{Type: model.String, Nullable: true}}},
	{Name: "n", Schema: &model.Schema{Type: model.Integer}},
	{Name: "s", Schema: &model.Schema{Type: model.Array, ListType: model.SetList, Items: &model.Schema{Type: model.String}}},
	{Name: "t", Schema: &model.Schema{Type: model.String, Format: "date-time"}},
}}

func translate(text string) (*logic.Condition, error) {
	rule, err := celrule.Analyze(model.Rule{Rule: text, OptionalOldSelf: true}, sample)
	if err != nil {
		return nil, err
	}
	violation, err := Translate(rule, Subject{Code: syntax.Self, Defaults: &stored.Defaults{}})
	return violation.When, err
}

func TestRulesReadAsClauses(t *testing.T) {
	for rule, want := range map[string]string{
		"!has(self.d) || self.d <= 1.5":                      "if self.d != _|_ if self.d > 1.5",
		"self.n > 0":                                         "if self.n != _|_ if self.n <= 0",
		"!has(self.s) || self.s.all(x, x != '')":             `if self.s != _|_ for x in self.s if x == ""`,
		"(has(self.b) ? 1 : 0) + (has(self.d) ? 1 : 0) == 1": "if len([if self.b != _|_ {1}, if self.d != _|_ {1}]) != 1",
	} {
		violation, err := translate(rule)
		if err != nil {
			t.Fatal(err)
		}
		var clauses []string
		for _, clause := range violation.Search() {
			clauses = append(clauses, clause.String())
		}
		if got := strings.Join(clauses, " "); got != want {
			t.Errorf("%s gives\n%s, want\n%s", rule, got, want)
		}
	}
}

func TestWhatCUEWouldGetWrongIsRefused(t *testing.T) {
	for rule, want := range map[string]string{
		"self.d * 3.0 == 0.3":       "*(double, double)",
		"[self].size() == 1":        "as a whole",
		"self.s == ['a', 'b']":      "equality between",
		"size(self.s + ['a']) == 1": "a set or a map",
		"self.t.getHours() == 1":    "getHours",
		"size(b'ab') == 2":          "this bytes",
		"self.t in [self.t]":        "this list<timestamp>",
		"isSemver(self.m.a)":        "isSemver",
		"self.m.a" + strings.Repeat(".find('a')", 30) + " == ''": "too large",
	} {
		if _, err := translate(rule); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", rule, err, want)
		}
	}
}

// A rule is refused, or gives a check that is as cue fmt leaves it.
func FuzzViolation(f *testing.F) {
	for _, seed := range []string{
		"self.b ? self.n * 2 + 1 > -self.n : self.d < 1.0",
		"self.l.all(a, self.l.exists_one(b, a.k == b.k) && a.k.lowerAscii().substring(1, self.n - 1) in self.s && a.k.matches('^\\\\d+$'))",
		"type(self.i) == int ? self.i % 2 == 0 : quantity(self.i).add(1).isLessThan(quantity('1k'))",
		"self.?m.a.or(optional.of('')).optMap(x, size(x)).orValue(0) == oldSelf.?n.orValue(1)",
		"{'a': [1 + 2]}[self.s[0]].map(x, x > 0, -x).distinct().min() == 1 || self.m.exists(k, v, v == null)",
		"self.t + duration('1h') > timestamp(self.m['t']) && url(self.s.first().value()).getQuery().size() == 0",
		"sets.contains(dyn(self.s), []) && [].all(x, x.y) && dyn(self.i).size() == [][0]",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, rule string) {
		violation, err := translate(rule)
		if err != nil || violation == logic.True {
			return
		}
		var body, file syntax.Struct
		body.When(violation.Search(), syntax.Field{Label: syntax.Quoted("broken"), Marker: "!", Value: syntax.Top})
		file.Field(syntax.Field{Label: syntax.Name("#A"), Value: syntax.Aliased(body.Block())})
		source := file.File("a")
		if formatted, err := format.Source(source); err != nil || string(formatted) != string(source) {
			t.Fatalf("%v\n%s\nis formatted as\n%s", err, source, formatted)
		}
	})
}
