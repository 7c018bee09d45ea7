package formats

import (
	"math"

	"github.com/crdbind/crdbind/generator/model"
)

// UnusableLimit finds a limit that is no value of the schema's own integer type. The server then refuses every number.
func UnusableLimit(s *model.Schema) (float64, bool) {
	if s.Dialect != model.Kubernetes || s.Type != model.Integer {
		return 0, false
	}
	size := math.Exp2(63)
	if s.Format == "int32" {
		size = math.Exp2(31)
	}
	for _, limit := range []*float64{s.Minimum, s.Maximum, s.MultipleOf} {
		if limit != nil && (*limit != math.Trunc(*limit) || *limit < -size || *limit >= size) {
			return *limit, true
		}
	}
	return 0, false
}
