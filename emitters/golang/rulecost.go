package golang

import (
	"cmp"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
)

// The API server refuses a CRD in which a rule, times the number of values that it may run on, costs more than
// ruleCostLimit, or all rules more than ten times that. One tenth is left to the user's own rules.
const (
	ruleCostLimit  = 1e7
	totalCostLimit = 9 * ruleCostLimit
)

// ruleUses gives, for each kind, how many values the server reckons with at each place that has some rule.
type ruleUses map[*model.Kind][]float64

// planPresenceRules gives structs the rules that every kind which uses them can afford, the least used first.
func (p *plan) planPresenceRules() {
	var candidates []*declaration
	uses, values := map[*model.Schema]ruleUses{}, map[*model.Schema]float64{}
	for _, d := range p.declarations {
		if d.form == structForm && d.Kind == nil && p.writesMarkers(d.Schema) {
			if d.presenceRules = p.presenceRules(d); d.presenceRules != nil {
				candidates, uses[d.Schema] = append(candidates, d), ruleUses{}
			}
		}
	}
	if candidates == nil {
		return
	}
	spent := map[*model.Kind]float64{}
	for _, k := range p.pkg.Kinds {
		total := 0.0
		visitUses(k.Schema, 1, func(s *model.Schema, count float64) {
			if uses[s] != nil {
				uses[s][k], values[s], total = append(uses[s][k], count), values[s]+count, total+count
			}
		})
		// Estimating the kind's own rules means compiling them, which a few values are not worth.
		if total > ruleCostLimit/1000 {
			spent[k] = ownRulesCost(k)
		}
	}
	slices.SortStableFunc(candidates, func(a, b *declaration) int { return cmp.Compare(values[a.Schema], values[b.Schema]) })
	for _, d := range candidates {
		d.presenceRules = slices.DeleteFunc(d.presenceRules, func(r presenceRule) bool { return !spend(spent, uses[d.Schema], r.cost) })
	}
}

// spend adds a rule's cost to that of each kind, if all of them can afford it.
func spend(spent map[*model.Kind]float64, uses ruleUses, cost float64) bool {
	totals := map[*model.Kind]float64{}
	for k, counts := range uses {
		for _, count := range counts {
			if totals[k] += count * cost; count*cost > ruleCostLimit || spent[k]+totals[k] > totalCostLimit {
				return false
			}
		}
	}
	for k, total := range totals {
		spent[k] += total
	}
	return true
}

// ownRulesCost gives the server's estimate for the rules in a kind's schema.
func ownRulesCost(k *model.Kind) (total float64) {
	costs := map[*model.Schema]float64{}
	visitUses(k.Schema, 1, func(s *model.Schema, count float64) {
		if _, known := costs[s]; !known {
			for _, rule := range s.Rules {
				// A rule that does not compile has the server refuse the CRD at any cost.
				if checked, err := celcheck.Check(rule, s); err == nil {
					cost, _ := checked.Test.MaxCost()
					costs[s] += float64(cost)
				}
			}
		}
		total += count * costs[s]
	})
	return total
}

// unbounded is the count inside a list or map that has no limit.
const unbounded = -1

// visitUses visits each use of a schema, with the most values that one object can have there.
func visitUses(use *model.Schema, count float64, visit func(s *model.Schema, count float64)) {
	if use.Ref != nil && use.Ref.Recursive {
		return
	}
	s := use.Resolved()
	switch {
	case len(s.Rules) == 0 && len(s.Properties) == 0:
	case count == unbounded:
		visit(s, float64(celcheck.MaxCardinality(s)))
	default:
		visit(s, count)
	}
	for _, property := range s.Properties {
		visitUses(property.Schema, count, visit)
	}
	switch element, most := cmp.Or(s.Items, s.AdditionalProperties), cmp.Or(s.MaxItems, s.MaxProperties); {
	case element == nil:
	case count != unbounded && most != nil:
		visitUses(element, count*float64(*most), visit)
	default:
		visitUses(element, unbounded, visit)
	}
}
