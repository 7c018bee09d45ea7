// Package plugin runs an executable named crdbind-emit-NAME as an emitter.
//
// The executable reads the shared model as JSON on standard input, with the user's options added, and prints its
// files and diagnostics as JSON. docs/plugins.md gives the protocol, whose version is [model.JSONVersion].
package plugin

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"regexp"
	"time"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/program"
)

const (
	prefix    = "crdbind-emit-"
	maxOutput = 256 << 20
)

// nameForm keeps a name from being a path, and from holding the "." and "=" that --opt splits at.
var nameForm = regexp.MustCompile(`^[A-Za-z0-9][\w-]*$`)

// Find looks for the plugin of that name on PATH. Cancelling ctx ends a running plugin.
func Find(ctx context.Context, name string) (generator.Factory, bool) {
	if !nameForm.MatchString(name) {
		return generator.Factory{}, false
	}
	path, err := exec.LookPath(prefix + name)
	if err != nil {
		return generator.Factory{}, false
	}
	return generator.Factory{
		Name: name, Summary: "the plugin " + prefix + name, AnyOptions: true,
		New: func(_ string, options map[string]string) (generator.Emitter, error) {
			timeout, err := program.TimeoutFrom("CRDBIND_PLUGIN_TIMEOUT", time.Minute)
			return emitter{ctx, name, options, program.Command{Name: path, Timeout: timeout, MaxOutput: maxOutput}}, err
		},
	}, true
}

type emitter struct {
	ctx     context.Context
	name    string
	options map[string]string
	command program.Command
}

func (e emitter) Emit(m *model.Model) ([]generator.File, []diag.Diagnostic, error) {
	var err error
	if e.command.Stdin, err = request(m, e.options); err != nil {
		return nil, nil, err
	}
	out, err := e.command.Output(e.ctx)
	if err != nil {
		return nil, nil, err
	}
	r, err := decodeReply(out)
	if err != nil {
		return nil, nil, fmt.Errorf("%s%s %w", prefix, e.name, err)
	}
	files, err := r.files(m)
	if err != nil {
		return nil, nil, fmt.Errorf("%s%s %w", prefix, e.name, err)
	}
	return files, r.diagnostics(e.name), nil
}

// request is what inspect prints with one more key, so that a plugin can be tried by piping inspect into it.
func request(m *model.Model, options map[string]string) ([]byte, error) {
	object, err := json.Marshal(m)
	if err != nil {
		return nil, err
	}
	if options == nil {
		options = map[string]string{}
	}
	encoded, err := json.Marshal(options)
	return fmt.Appendf(object[:len(object)-1], `,"options":%s}`+"\n", encoded), err
}
