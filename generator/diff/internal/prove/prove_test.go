package prove_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/crdbind/crdbind/generator/diff/internal/prove"
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/trial"
	"github.com/crdbind/crdbind/generator/model"
)

func schema(isNew bool, rules ...model.Rule) *model.Schema {
	properties := map[string]*model.Schema{
		"n": {Type: model.Integer, Minimum: new(0.0), Maximum: new(3.0)},
		"s": {Type: model.String, Nullable: true},
		"l": {Type: model.Array, MaxItems: new(int64(2)), Items: &model.Schema{Type: model.Integer}},
	}
	if isNew {
		properties["added"], properties["filled"] = &model.Schema{Type: model.Integer}, &model.Schema{Type: model.Integer, Default: int64(2)}
	}
	return &model.Schema{Type: model.Object, Properties: shape.Properties(properties), Rules: rules}
}

func objects() []map[string]any {
	all := []map[string]any{{}}
	for key, values := range map[string][]any{
		"n": {int64(0), int64(1), int64(2), int64(3)},
		"s": {nil, "", "a", "bb"},
		"l": {[]any{}, []any{int64(1)}, []any{int64(5)}, []any{int64(0), int64(2)}},
	} {
		for _, base := range all {
			for _, v := range values {
				object := map[string]any{key: v}
				for k, member := range base {
					object[k] = member
				}
				all = append(all, object)
			}
		}
	}
	return all
}

// checkProof fails if the new rule is proved, and yet refuses an object that the old rule took.
func checkProof(t *testing.T, oldRule, newRule string) (proved bool) {
	rules := []model.Rule{{Rule: newRule}}
	before, after := schema(false, model.Rule{Rule: oldRule}), schema(true, rules...)
	checker := &trial.Checker{Budget: 1 << 20}
	if !prove.Implied(checker, before, after, &model.Schema{Rules: rules}) {
		return false
	}
	for _, object := range objects() {
		if _, problems := checker.Admit(before, object); len(problems) == 0 {
			if _, problems := checker.Admit(after, object); problems.Refused() {
				t.Fatalf("%s is proved from %s, but refuses %v", newRule, oldRule, object)
			}
		}
	}
	return true
}

var (
	oldAtoms = []string{
		"has(self.n)", "has(self.s)", "has(self.l)", "self.n < 2", "self.n <= 2", "self.n >= 0", "self.n == 1", "self.n in [1, 2]", "self.n + 1 <= 3",
		"self.s == ''", "self.s == 'a'", "self.s.size() > 1", "self.s.startsWith('b')", "self.?s.orValue('a') == 'a'", "size(self.l) < 2", "self.l[0] > 0",
		"self.l.all(x, x > 0)", "self.l.all(x, x >= 0)", "self.l.exists(x, x > 1)", "self.l.exists_one(x, x == self.n)", "size(self.l.filter(x, x > 1)) == 0",
	}
	newAtoms = append([]string{"has(self.added)", "self.added > 0", "self.filled > self.n", "self.filled == 2"}, oldAtoms...)
)

func formula(r *rand.Rand, atoms []string, depth int) string {
	if depth == 0 || r.IntN(4) == 0 {
		return atoms[r.IntN(len(atoms))]
	}
	forms := []string{"(%s || %s)", "(!(%s) || %s)", "(%s && %s)", "((%s) == (%s))", "(%s ? %s : true)", "[%s, %s].exists_one(b, b)"}
	return fmt.Sprintf(forms[r.IntN(len(forms))], formula(r, atoms, depth-1), formula(r, atoms, depth-1))
}

func TestProofsHold(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	const pairs = 1500
	proved := 0
	for range pairs {
		if checkProof(t, formula(r, oldAtoms, 2), formula(r, newAtoms, 2)) {
			proved++
		}
	}
	if t.Logf("%d of %d pairs proved", proved, pairs); proved < pairs/20 {
		t.Error("too few proofs to check")
	}
}

// FuzzImplied puts any text through the parser, the prover and the interpreter.
func FuzzImplied(f *testing.F) {
	f.Add("self.l.all(x, x > 1)", "!self.l.exists(y, y < 1)")
	f.Add("has(self)", "{'a': [?self.?n]}.all(k, v, v.min() > 0u) && quantity(b'').sign()")
	f.Fuzz(func(_ *testing.T, oldRule, newRule string) {
		rules := []model.Rule{{Rule: newRule}}
		checker := &trial.Checker{Budget: 1 << 16}
		prove.Implied(checker, schema(false, model.Rule{Rule: oldRule}), schema(true, rules...), &model.Schema{Rules: rules})
		checker.Admit(schema(true, rules...), map[string]any{"n": int64(1), "s": "a", "l": []any{int64(1)}})
	})
}
