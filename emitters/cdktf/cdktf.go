// Package cdktf emits typed cdktf constructs.
package cdktf

import (
	"errors"

	"github.com/crdbind/crdbind/generator"
)

// Factory describes the emitter and its options.
func Factory() generator.Factory {
	return generator.Factory{
		Name:    "cdktf",
		Summary: "typed cdktf constructs",
		New: func(string, map[string]string) (generator.Emitter, error) {
			return nil, errors.New("the cdktf emitter is not built yet")
		},
	}
}
