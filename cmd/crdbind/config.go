package main

import (
	"context"
	"errors"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/project"
)

// fromConfig runs generate as a crdbind.yaml says.
func (f *generateFlags) fromConfig(ctx context.Context, c *console, sources []string) error {
	if len(sources) > 0 {
		return usagef("give either --config or a SOURCE: a config lists its own sources")
	}
	p, err := project.Open(f.config)
	if errors.Is(err, project.ErrNoConfig) {
		return usagef("name a SOURCE, or run `crdbind init SOURCE`: %w", err)
	}
	if err != nil {
		return err
	}
	// Such a run owns its folders and its lock, so one with other settings would undo the last.
	if flag := f.settingGiven(); flag != "" {
		return usagef("%s is for a run with a SOURCE; name one, or put the setting in the config", flag)
	}
	result, err := p.Generate(ctx, projectOptions(ctx, c))
	if err != nil {
		return err
	}
	if err := f.deliver(ctx, c, result.Output, result.Warnings, result.WriteOptions); err != nil {
		return err
	}
	if !f.check {
		result.Remember()
	}
	return nil
}

// settingGiven names a flag that was given and that a config has a key for.
func (f *generateFlags) settingGiven() string {
	for _, flag := range []struct {
		name  string
		given bool
	}{
		{"--emit", f.emits != nil}, {"--opt", f.opts != nil}, {"--include", f.load.Include != nil}, {"--exclude", f.load.Exclude != nil},
		{"--header", f.header != ""}, {"--edition", f.load.Edition != 0}, {"--package", f.load.Package != ""}, {"--root", f.load.Root != ""},
		{"--closed", f.load.Closed}, {"--allow-remote-refs", f.load.AllowRemoteRefs},
	} {
		if flag.given {
			return flag.name
		}
	}
	return ""
}

func projectOptions(ctx context.Context, c *console) project.Options {
	return project.Options{
		FindEmitter: func(name string) (generator.Factory, error) { return findEmitter(ctx, name) },
		Progress:    c.progress(),
	}
}
