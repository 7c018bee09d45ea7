// Package golang emits Go structs for controller-runtime.
package golang

import (
	"errors"

	"github.com/crdbind/crdbind/generator"
)

// Factory describes the emitter and its options.
func Factory() generator.Factory {
	return generator.Factory{
		Name:    "go",
		Summary: "Go structs for controller-runtime",
		New: func(string, map[string]string) (generator.Emitter, error) {
			return nil, errors.New("the go emitter is not built yet")
		},
	}
}
