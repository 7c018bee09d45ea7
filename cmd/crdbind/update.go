package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/crdbind/crdbind/generator/diff"
	"github.com/crdbind/crdbind/generator/project"
	"github.com/crdbind/crdbind/internal/words"
)

// updateFlags holds the flags of update.
type updateFlags struct {
	dryRun  bool
	failOn  diff.Level
	config  string
	format  diff.Format
	objects []string
}

func updateCommand() command {
	return command{
		name:    "update",
		summary: "move to newer releases, regenerate, and summarise what changed",
		usage:   "[FLAG]... [SOURCE[@VERSION]]",
		details: "SOURCE is a source of crdbind.yaml, or a part of one such as its repository's name. With none, all sources move.\n" +
			"With no VERSION, a source moves to its newest release. Local sources are just read again.\n" +
			"The summary, on standard output, is Markdown for a pull request.",
		examples: []string{
			"crdbind update > summary.md",
			"crdbind update operator@v1.3.0",
			"crdbind update --dry-run --objects cluster: --fail-on breaking",
		},
		setup: func(flags *pflag.FlagSet) action {
			f := updateFlags{failOn: diff.FailOnNone, format: diff.Markdown}
			flags.BoolVar(&f.dryRun, "dry-run", false, "print the summary, and change no file")
			failOnFlag(flags, &f.failOn, "after updating, exit 1 on a finding at or above `LEVEL`: breaking, risky, any or none")
			choiceFlag(flags, &f.format, "format", "print the summary as `FORMAT`: markdown or json", diff.Markdown, diff.JSON)
			objectsFlag(flags, &f.objects)
			flags.StringVar(&f.config, "config", "", "read `FILE` in place of the nearest crdbind.yaml")
			return f.run
		},
	}
}

func (f *updateFlags) run(ctx context.Context, c *console, args []string) error {
	if len(args) > 1 {
		return usagef("name one SOURCE at most")
	}
	p, err := project.Open(f.config)
	if errors.Is(err, project.ErrNoConfig) {
		return fmt.Errorf("%w; `crdbind init SOURCE` writes one", err)
	}
	if err != nil {
		return err
	}
	options := projectOptions(ctx, c)
	options.Objects, options.Stdin = f.objects, c.stdin
	update, err := p.Update(ctx, strings.Join(args, ""), options)
	if err != nil {
		return err
	}
	c.report(update.Warnings)
	c.clearProgress()
	warnIfNoObjects(c, update.Report())
	writeSummary := update.WriteSummary
	if f.format == diff.JSON {
		writeSummary = update.WriteJSON
	}
	// The summary comes first: once the files have changed, a second run could not give it again.
	if err := writeSummary(c.stdout); err != nil {
		return err
	}
	if err := f.write(ctx, c, update); err != nil {
		return err
	}
	if update.Report().Reaches(f.failOn) {
		return errFound
	}
	return nil
}

func (f *updateFlags) write(ctx context.Context, c *console, update *project.Update) error {
	if f.dryRun {
		changes, err := update.Output.Check(update.WriteOptions)
		if err == nil {
			c.printf("crdbind: dry run; %s would change\n", words.Count(len(changes), "file"))
		}
		return err
	}
	changes, err := update.Output.Write(ctx, update.WriteOptions)
	if err == nil {
		update.Remember()
		printSummary(c, update.Output, changes)
	}
	return err
}
