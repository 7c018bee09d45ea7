// Package zod emits Zod schemas and TypeScript types.
package zod

import (
	"errors"

	"github.com/crdbind/crdbind/generator"
)

// Factory describes the emitter and its options.
func Factory() generator.Factory {
	return generator.Factory{
		Name:    "zod",
		Summary: "Zod schemas and TypeScript types",
		New: func(string, map[string]string) (generator.Emitter, error) {
			return nil, errors.New("the zod emitter is not built yet")
		},
	}
}
