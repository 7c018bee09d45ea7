package model

import (
	"math"
	"strings"
)

// An Interval is the numbers between two limits, which are infinite where there is none.
type Interval struct {
	Low, High float64
	// OpenLow and OpenHigh leave the limit itself out.
	OpenLow, OpenHigh bool
}

// Contains reports whether n is within the limits.
func (i Interval) Contains(n float64) bool {
	return (n > i.Low || n == i.Low && !i.OpenLow) && (n < i.High || n == i.High && !i.OpenHigh)
}

// Bounds gives the minimum and maximum that a number with a fraction must meet. They are those that the schema states.
func (s *Schema) Bounds() Interval {
	s = s.Resolved()
	i := Interval{math.Inf(-1), math.Inf(1), s.ExclusiveMinimum, s.ExclusiveMaximum}
	if s.Minimum != nil {
		i.Low = *s.Minimum
	}
	if s.Maximum != nil {
		i.High = *s.Maximum
	}
	return i
}

// WholeBounds gives the minimum and maximum that a whole number must meet. The API server first converts each limit
// to an int64, so it takes 0 under a minimum of 0.5, and no whole number under a maximum of 1e19.
func (s *Schema) WholeBounds() Interval {
	i := s.Bounds()
	if s.Resolved().Dialect == Kubernetes {
		i.Low, i.High = asInt64(i.Low), asInt64(i.High)
	}
	return i
}

// asInt64 converts as amd64 does, where whatever does not fit becomes the least int64.
func asInt64(limit float64) float64 {
	switch {
	case math.IsInf(limit, 0):
		return limit
	case math.Abs(limit) >= 1<<63:
		return math.MinInt64
	}
	return math.Trunc(limit) + 0 // the sum turns -0 into 0
}

// Fits reports whether the API server's type for the schema can hold a number: an int32 or int64 for an integer,
// and a float32 for a number of format float. In JSON Schema every number fits.
func (s *Schema) Fits(n float64) bool {
	s = s.Resolved()
	switch {
	case s.Dialect != Kubernetes:
		return true
	case s.Type == Integer && s.Format == "int32":
		return n == math.Trunc(n) && math.MinInt32 <= n && n <= math.MaxInt32
	case s.Type == Integer:
		// The server prints a float in its shortest form, and those of ±2^63 lie outside the range.
		return n == math.Trunc(n) && math.Abs(n) < 1<<63
	case s.Type == Number && s.Format == "float":
		const roundsToInfinity = 1<<128 - 1<<103
		return math.Abs(n) <= roundsToInfinity
	}
	return true
}

// UnfitLimit finds a minimum, maximum or multipleOf that does not pass [Schema.Fits]. The API server then refuses every
// number.
func (s *Schema) UnfitLimit() (limit float64, found bool) {
	s = s.Resolved()
	for _, limit := range []*float64{s.Minimum, s.Maximum, s.MultipleOf} {
		if limit != nil && !s.Fits(*limit) {
			return *limit, true
		}
	}
	return 0, false
}

// MaxReplicas is the most that a count of the scale subresource may be.
const MaxReplicas = math.MaxInt32

// A ScaleField is a field that the scale subresource checks if it is present, beyond its schema. Null does not pass.
type ScaleField struct {
	// Path lists the keys from the root of the object.
	Path []string
	// Type is Integer for a count from 0 to [MaxReplicas], or String for the label selector.
	Type JSONType
	// OnCreate is false where the status subresource drops the field before it is checked.
	OnCreate bool
}

// ScaleFields lists the fields that the kind's scale subresource checks.
func (k *Kind) ScaleFields() []ScaleField {
	if k.Scale == nil {
		return nil
	}
	var fields []ScaleField
	add := func(jsonPath string, t JSONType) {
		if path := strings.Split(strings.TrimPrefix(jsonPath, "."), "."); jsonPath != "" {
			fields = append(fields, ScaleField{path, t, path[0] != "status" || !k.StatusSubresource})
		}
	}
	add(k.Scale.SpecReplicasPath, Integer)
	add(k.Scale.StatusReplicasPath, Integer)
	add(k.Scale.LabelSelectorPath, String)
	return fields
}
