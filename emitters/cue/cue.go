// Package cue emits CUE definitions.
package cue

import (
	"errors"

	"github.com/crdbind/crdbind/generator"
)

// Factory describes the emitter and its options.
func Factory() generator.Factory {
	return generator.Factory{
		Name:    "cue",
		Summary: "CUE definitions",
		New: func(string, map[string]string) (generator.Emitter, error) {
			return nil, errors.New("the cue emitter is not built yet")
		},
	}
}
