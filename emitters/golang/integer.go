package golang

import (
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
)

// integerType gives a type that holds all that the bounds allow. Edition 1 goes by the format, and warns if that is less.
func (p *plan) integerType(s *model.Schema, path string) *goType {
	byFormat := integerByFormat(s)
	wide := widened(byFormat, s)
	if p.edition >= 2 {
		return wide
	}
	if wide != byFormat {
		p.diagnostics = append(p.diagnostics, diag.Warnf(s.Pos, "go-narrow-integer", path,
			"the bounds allow integers that do not decode into %s; edition 2 gives this field %s, and so can a goType override", byFormat, wide))
	}
	return byFormat
}

func integerByFormat(s *model.Schema) *goType {
	beyond32Bits := func(member any) bool { n, ok := member.(int64); return ok && n != int64(int32(n)) }
	switch {
	case s.Format == "int32" && !slices.ContainsFunc(s.Enum, beyond32Bits):
		return basic("int32")
	case s.Format == "uint64" && s.Dialect == model.JSONSchema && s.Minimum != nil && *s.Minimum >= 0 && len(s.Enum) == 0:
		return basic("uint64")
	}
	return basic("int64")
}

// widened gives typ itself if it holds the bounds that the schema states. As a bound is a float64, the greatest int64
// arrives as 1<<63.
func widened(typ *goType, s *model.Schema) *goType {
	bounds := s.Bounds()
	// The API server keeps every integer in an int64.
	passes64Bits := s.Dialect == model.JSONSchema && (s.Maximum != nil && bounds.High > 1<<63 || s.Minimum != nil && bounds.Low < -1<<63)
	switch {
	case len(s.Enum) > 0:
	case passes64Bits && (bounds.Low < 0 || bounds.High > 1<<64):
		return jsonNumber
	case passes64Bits && typ.name != "uint64":
		return basic("uint64")
	case typ.name == "int32" && kubetypes.BoundsPass32Bits(s):
		return basic("int64")
	}
	return typ
}
