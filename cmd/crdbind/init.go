package main

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/crdbind/crdbind/generator/project"
)

func initCommand() command {
	return command{
		name:    "init",
		summary: "write a commented crdbind.yaml",
		usage:   "[--emit NAME[=DIR]]... SOURCE...",
		details: "The config goes in the working folder. Nothing is fetched or generated until `crdbind generate`.",
		examples: []string{
			"crdbind init config/crd",
			"crdbind init --emit go=api --emit zod git:https://example.com/org/operator//config/crd@v1.2.3",
		},
		setup: func(flags *pflag.FlagSet) action {
			emits := flags.StringArray("emit", []string{"go"}, "list the emitter `NAME[=DIR]` as a target; repeatable")
			return func(ctx context.Context, c *console, sources []string) error { return runInit(ctx, c, *emits, sources) }
		},
	}
}

func runInit(ctx context.Context, c *console, emits, sources []string) error {
	if len(sources) == 0 {
		return usagef("name a SOURCE: a file, a folder or a remote source")
	}
	var targets []project.InitTarget
	for _, emit := range emits {
		factory, dir, err := parseEmit(ctx, emit)
		if err != nil {
			return err
		}
		targets = append(targets, project.InitTarget{Factory: factory, Dir: dir})
	}
	warnings, err := project.Init(".", sources, targets)
	if err != nil {
		return err
	}
	c.report(warnings)
	c.printf("crdbind: wrote crdbind.yaml; now run `crdbind generate`, and commit crdbind.lock with the generated files\n")
	return nil
}
