package definition

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// The most that the server lets one expression, and all those of a version, be estimated to cost on one object.
const (
	ruleBudget   = 10_000_000
	schemaBudget = 100_000_000
)

const costAdvice = "simplify it, or put maxItems, maxProperties and maxLength on the lists, maps and strings that it reads or stands in"

// A budget adds up the estimated costs of one version's expressions.
type budget struct {
	*checker
	version *model.Kind
	total   uint64
	charges []charge
}

type charge struct {
	at   *field.Path
	cost uint64
}

func (b *budget) charge(at *field.Path, cost uint64) {
	b.total, b.charges = plus(b.total, cost), append(b.charges, charge{at, cost})
	if cost > ruleBudget && !b.keepsSchema() {
		b.Addf(at, field.Forbidden, "its estimated cost is %s the limit for one rule; %s", ratio(cost, ruleBudget), costAdvice)
	}
}

// keepsSchema reports whether an update leaves the version's schema alone. A newer server's estimate may be higher,
// so it does not then hold each rule to the limit.
func (b *budget) keepsSchema() bool {
	return b.old != nil && b.old.version(b.version.Version) != nil && sameSchema(b.old.version(b.version.Version).Schema, b.version.Schema)
}

// checkTotal also names the four dearest expressions, of those that take a hundredth of the budget.
func (b *budget) checkTotal(root *field.Path) {
	if b.total <= schemaBudget {
		return
	}
	b.Addf(root, field.Forbidden, "the estimated cost of all the rules is %s the limit for one version", ratio(b.total, schemaBudget))
	slices.SortStableFunc(b.charges, func(a, b charge) int { return cmp.Compare(b.cost, a.cost) })
	for _, c := range b.charges[:min(4, len(b.charges))] {
		if c.cost >= schemaBudget/100 {
			b.Addf(c.at, field.Forbidden, "is among the dearest rules, which together cost more than a version may")
		}
	}
}

func ratio(cost, limit uint64) string {
	switch factor := float64(cost) / float64(limit); {
	case factor > 100:
		return "over 100 times"
	case factor < 1.1:
		return "a little over"
	default:
		return fmt.Sprintf("%.1f times", factor)
	}
}

// unbounded is a count that the schema does not limit. Sums and products that overflow stop just short of it.
const unbounded = math.MaxUint64

func plus(a, b uint64) uint64 { return min(a, unbounded-1-min(b, unbounded-1)) + min(b, unbounded-1) }

func times(a, b uint64) uint64 {
	switch {
	case a == unbounded || b == unbounded:
		return unbounded
	case a != 0 && b > (unbounded-1)/a:
		return unbounded - 1
	}
	return a * b
}

// mostParts gives how many values of each schema directly inside it one value of s may hold.
func mostParts(s *model.Schema) uint64 {
	limit := new(int64(1))
	if s.Type == model.Array {
		limit = s.MaxItems
	} else if s.Type == model.Object && (s.AdditionalProperties != nil || s.Closed) {
		limit = s.MaxProperties
	}
	if limit == nil {
		return unbounded
	}
	return uint64(max(0, *limit))
}
