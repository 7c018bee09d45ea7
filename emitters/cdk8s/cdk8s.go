// Package cdk8s is the cdk8s target.
package cdk8s

import (
	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

// Factory describes the emitter and its options.
func Factory() generator.Factory {
	return generator.Factory{Name: "cdk8s", New: func(string, map[string]string) (generator.Emitter, error) { return emitter{}, nil }}
}

type emitter struct{}

func (emitter) Emit(*model.Model) ([]generator.File, []diag.Diagnostic, error) { return nil, nil, nil }
