package project

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/textfile"
)

// Options holds what a run needs from the program around it.
type Options struct {
	// FindEmitter gives the emitter that a target names.
	FindEmitter func(name string) (generator.Factory, error)
	// Progress, if set, is called after each file that is read, never twice at once.
	Progress func(done, total int)
	// Objects lists sources of manifests that an update is tried on, in place of the config's. Stdin is read for "-".
	Objects []string
	Stdin   io.Reader
}

// A Result is a run that has not touched the project yet. Give WriteOptions to the Check or Write of Output.
type Result struct {
	Output *generator.Output
	// WriteOptions holds the lock and, after an update, the config.
	WriteOptions generator.WriteOptions
	Warnings     []diag.Diagnostic

	project *Project
	inputs  []input
}

// Generate renders each source as it is pinned, and pins those that are not yet.
func (p *Project) Generate(ctx context.Context, options Options) (*Result, error) {
	r, err := p.start(options)
	if err != nil {
		return nil, err
	}
	inputs := r.pinnedInputs()
	if err := r.open(ctx, inputs); err != nil {
		return nil, err
	}
	r.onlyShares = len(p.config.overrides) == 0
	m, warnings, err := r.loadForOutput(ctx, inputs, r.lock.references)
	if err != nil {
		return nil, err
	}
	return r.finish(inputs, m, warnings)
}

// A run is what Generate and Update read before they fetch anything, so that a mistake in it is found at once.
type run struct {
	*Project
	lock     lock
	targets  []generator.Target
	header   string
	progress func(done, total int)
	// onlyShares is set when nothing reads or changes the loaded model before it is shared.
	onlyShares bool
	// references holds the pins of the remote $refs that loadForOutput followed.
	references map[string]string
}

func (p *Project) start(options Options) (*run, error) {
	r := &run{Project: p, progress: options.Progress}
	var problems []diag.Diagnostic
	if len(p.config.sources) == 0 || len(p.config.targets) == 0 {
		problems = append(problems, diag.Errorf(p.config.pos, "config", "", "list at least one entry under each of `sources` and `targets`"))
	}
	for _, t := range p.config.targets {
		target, pos, err := p.target(t, options)
		if err != nil {
			problems = append(problems, diag.Errorf(pos, "config", "", "%v", err))
		}
		r.targets = append(r.targets, target)
	}
	if _, err := diag.Split(problems); err != nil {
		return nil, err
	}
	if p.config.header != "" {
		header, err := textfile.Read(p.locate(p.config.header))
		if err != nil {
			return nil, fmt.Errorf("%s: cannot read the header: %w", p.path, err)
		}
		r.header = string(header)
	}
	var err error
	r.lock, err = readLock(p.lockPath())
	return r, err
}

// target makes a target, or gives the place of the mistake in it.
func (p *Project) target(t targetConfig, options Options) (generator.Target, diag.Position, error) {
	factory, err := options.FindEmitter(t.emit)
	if err != nil {
		return generator.Target{}, t.pos, err
	}
	dir := p.locate(cmp.Or(t.dir, path.Join("gen", t.emit)))
	target, err := factory.Target(dir, t.options)
	if err == nil {
		return target, t.pos, nil
	}
	for _, key := range slices.Sorted(maps.Keys(t.options)) {
		if _, alone := factory.Target(dir, map[string]string{key: t.options[key]}); alone != nil && alone.Error() == err.Error() {
			return target, t.optionPos[key], err
		}
	}
	return target, t.pos, err
}

// finish applies the overrides to m, renders it, and makes the new lock.
func (r *run) finish(inputs []input, m *model.Model, warnings []diag.Diagnostic) (*Result, error) {
	if _, err := diag.Split(applyOverrides(m, r.config.overrides)); err != nil {
		return nil, err
	}
	out, more, err := r.render(m, r.targets)
	if err != nil {
		return nil, err
	}
	if err := r.checkBarren(warnings, out.Names); err != nil {
		return nil, err
	}
	next := newLock()
	next.names, next.references = out.Names, r.references
	for _, in := range inputs {
		if in.spec.IsRemote() {
			next.pins[in.spec.String()] = in.pin
		}
	}
	text, err := next.encode()
	if err != nil {
		return nil, err
	}
	options := generator.WriteOptions{
		OwnsDirs: true,
		Also:     map[string][]byte{r.lockPath(): text},
		Read:     map[string][]byte{r.lockPath(): r.lock.text, r.path: r.text},
	}
	return &Result{Output: out, WriteOptions: options, Warnings: r.config.unaccepted(append(warnings, more...)), project: r.Project, inputs: inputs}, nil
}

func (r *run) render(m *model.Model, targets []generator.Target) (*generator.Output, []diag.Diagnostic, error) {
	return generator.Generate(m, targets, generator.GenerateOptions{Header: r.header, Names: r.lock.names})
}
