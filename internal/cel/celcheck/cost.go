package celcheck

import (
	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celfield"
	"github.com/crdbind/crdbind/internal/cel/cellib"
)

// requestBytes is the size of the largest request. It bounds whatever a schema does not.
const requestBytes = 3 << 20

// MaxCost gives the server's estimate of the most that one run can cost.
func (e *Expression) MaxCost() (uint64, error) {
	// The estimator takes only a cel.Ast, which cel-go would make of a tree by copying it twice.
	wrapper := cel.CheckedExprToAst(nil)
	*wrapper.NativeRep() = *e.ast
	estimate, err := cellib.Env().EstimateCost(wrapper, cellib.Estimator(e.maxSizeAt))
	return estimate.Max, err
}

// MaxCardinality gives how many values of a schema fit in one request.
func MaxCardinality(s *model.Schema) uint64 { return uint64(requestBytes / (leastBytes(s, 0) + 1)) }

// maxSizeAt takes any variable at the start of a path for self, as the server does.
func (e *Expression) maxSizeAt(path []string) (uint64, bool) {
	s := e.self
	for i, step := range path[1:] {
		switch s = s.Resolved(); step {
		case "@keys":
			// The server knows no limit for a key, and counts it as empty.
			return 0, Values(s) != nil && i == len(path)-2
		case "@items", "@values":
			if s.Type == model.Array {
				s = s.Items
			} else {
				s = Values(s)
			}
		default:
			name, readable := celfield.Property(step)
			if !readable || celfield.IsReserved(step) {
				return 0, false
			}
			s = Field(s, name)
		}
		if !Visible(s) {
			return 0, false
		}
	}
	return uint64(max(maxSize(s.Resolved()), 0)), true
}

// maxSize gives the most items, entries or bytes that a value can have.
func maxSize(s *model.Schema) int64 {
	const content = requestBytes - len(`""`)
	limit := func(stated *int64, factor, otherwise int64) int64 {
		if stated != nil {
			return *stated * factor
		}
		return otherwise
	}
	switch scalar := Scalar(s); {
	case s.Type == model.Array:
		return limit(s.MaxItems, 1, int64(content)/(leastBytes(s.Items, 0)+1))
	case s.Type == model.Object && Values(s) != nil:
		return limit(s.MaxProperties, 1, int64(content)/(leastBytes(Values(s), 0)+6))
	case scalar == types.BytesType:
		return limit(s.MaxLength, 1, int64(content))
	case scalar == types.TimestampType && s.Format == "date":
		return 12
	case scalar == types.TimestampType || scalar == types.DurationType:
		return 32
	case scalar == types.StringType && len(s.Enum) > 0:
		longest := 0
		for _, member := range s.Enum {
			text, _ := member.(string)
			longest = max(longest, len(text))
		}
		return limit(s.MaxLength, 4, int64(longest))
	case scalar == types.StringType || scalar == types.DynType:
		return limit(s.MaxLength, 4, int64(content))
	}
	return 0
}

var leastFormatBytes = map[string]int64{"duration": 3, "date": 12, "date-time": 21}

// leastBytes gives the length of the shortest JSON that the server expects of a value.
func leastBytes(s *model.Schema, depth int) int64 {
	switch s = s.Resolved(); {
	case s.IntOrString || s.Type == model.Integer || s.Type == model.Number:
		return 1
	case s.Type == model.Boolean:
		return int64(len("true"))
	case s.Type == model.String:
		return max(leastFormatBytes[s.Format], 2)
	}
	least := int64(len("{}"))
	for _, name := range s.Required {
		if field := Field(s, name); depth < model.MaxDepth && Visible(field) && field.Default == nil {
			least += int64(len(name)+len(`"":,`)) + leastBytes(field, depth+1)
		}
	}
	return least
}
