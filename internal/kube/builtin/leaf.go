package builtin

import (
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/crdbind/crdbind/internal/kube/field"
	"github.com/crdbind/crdbind/internal/kube/quantity"
)

// leafProblem says why the server cannot decode a value other than null into one of its leaf types, or gives "".
func leafProblem(sort string, value any) string {
	text, isText := value.(string)
	whole, isWhole := value.(int64)
	_, isFraction := value.(float64)
	fits32 := isWhole && math.MinInt32 <= whole && whole <= math.MaxInt32
	unless := func(ok bool, what string) string {
		if ok {
			return ""
		}
		return fmt.Sprintf("must be %s, not %s", what, field.Describe(value))
	}
	switch sort {
	case "string":
		if !isText {
			return field.NotAString(value)
		}
	case "bool":
		return unless(value == true || value == false, "true or false")
	case "int32":
		if isWhole {
			return unless(fits32, "a whole number that fits in 32 bits")
		}
		return unless(false, "a whole number")
	case "int64":
		return unless(isWhole, "a whole number")
	case "number":
		return unless(isWhole || isFraction, "a number")
	case "intorstring":
		return unless(isText || fits32, "a string, or a whole number that fits in 32 bits")
	case "quantity":
		return unless(isWhole || isFraction || isText && succeeds(quantity.Parse(strings.TrimSpace(text))), quantity.Words)
	case "time":
		return unless(succeeds(time.Parse(time.RFC3339, text)), "a time such as 2024-01-01T00:00:00Z")
	case "microtime":
		return unless(succeeds(time.Parse("2006-01-02T15:04:05.000000Z07:00", text)), "a time with microseconds, such as 2024-01-01T00:00:00.000000Z")
	case "duration":
		return unless(succeeds(time.ParseDuration(text)), "a duration such as 1h30m")
	case "bytes":
		return unless(isText && succeeds(base64.StdEncoding.DecodeString(text)) || isByteList(value), "base64")
	}
	return ""
}

func succeeds[T any](_ T, err error) bool { return err == nil }

// isByteList reports whether a value is the other form in which Go's decoder takes bytes.
func isByteList(value any) bool {
	items, ok := value.([]any)
	return ok && !slices.ContainsFunc(items, func(item any) bool {
		whole, isWhole := item.(int64)
		return item != nil && (!isWhole || whole < 0 || whole > math.MaxUint8)
	})
}
