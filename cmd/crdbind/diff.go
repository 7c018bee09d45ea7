package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/diff"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/generator/project"
)

// diffFlags holds the flags of diff.
type diffFlags struct {
	write                  diff.WriteOptions
	failOn                 diff.Level
	load                   generator.LoadOptions
	config, base, versions string
}

func diffCommand() command {
	return command{
		name:    "diff",
		summary: "say what changed between two releases, and whether it breaks anything",
		usage:   "[FLAG]... OLD NEW | --base REVISION SOURCE | --versions A:B SOURCE",
		details: "OLD and NEW are any sources. Each change is breaking, risky, safe or cosmetic, and a breaking one comes with\n" +
			"a witness where it can: an object that worked before and no longer does.\n" +
			"The exit code is 1 if a finding is at or above --fail-on, unless crdbind.yaml accepts it.",
		examples: []string{
			"crdbind diff v1.2/crds v1.3/crds",
			"crdbind diff --base origin/main --format github config/crd",
			"crdbind diff --versions v1beta1:v1 widgets.yaml",
		},
		setup: func(flags *pflag.FlagSet) action {
			f := diffFlags{write: diff.WriteOptions{Format: diff.Text}, failOn: diff.FailOnRisky}
			choiceFlag(flags, &f.write.Format, "format", "print findings as `FORMAT`: text, json, markdown or github", diff.Text, diff.JSON, diff.Markdown, diff.GitHub)
			failOnFlag(flags, &f.failOn, "exit 1 on a finding at or above `LEVEL`: breaking, risky, any or none")
			flags.BoolVar(&f.write.All, "all", false, "list cosmetic findings, and every path of a change that repeats")
			flags.StringVar(&f.base, "base", "", "compare SOURCE as it was at a git `REVISION` with the working tree")
			flags.StringVar(&f.versions, "versions", "", "compare the versions `A:B` within each kind of SOURCE")
			filterFlags(flags, &f.load)
			flags.StringVar(&f.config, "config", "", "take the accepted findings from `FILE`, in place of the nearest crdbind.yaml")
			documentFlags(flags, &f.load)
			return f.run
		},
	}
}

func (f *diffFlags) run(ctx context.Context, c *console, sources []string) error {
	if err := f.checkUsage(sources); err != nil {
		return err
	}
	p, err := project.Open(f.config)
	if err != nil && !errors.Is(err, project.ErrNoConfig) {
		return err
	}
	findings, err := f.compare(ctx, c, sources)
	if err != nil {
		return err
	}
	if p != nil {
		diff.Accept(findings, p.Acceptances())
	}
	if workspace := os.Getenv("GITHUB_WORKSPACE"); workspace != "" && f.write.Format == diff.GitHub {
		placeWithin(workspace, findings)
	}
	if err := diff.Write(c.stdout, findings, f.write); err != nil {
		return err
	}
	if f.failOn.ReachedBy(findings) {
		return errFound
	}
	return nil
}

// placeWithin names files from the root of the checkout, which is how GitHub finds the line of an annotation.
func placeWithin(workspace string, findings []diff.Finding) {
	for i, f := range findings {
		file, _ := filepath.Abs(f.Pos.File)
		if inside, err := filepath.Rel(workspace, file); err == nil && f.Pos.File != "" && filepath.IsLocal(inside) {
			findings[i].Pos.File = inside
		}
	}
}

func (f *diffFlags) checkUsage(sources []string) error {
	from, to, _ := strings.Cut(f.versions, ":")
	switch {
	case f.base != "" && f.versions != "":
		return usagef("give either --base or --versions")
	case f.versions != "" && (from == "" || to == ""):
		return usagef("--versions takes two versions, such as v1beta1:v1")
	case f.base+f.versions != "" && len(sources) != 1:
		return usagef("name one SOURCE with --base or --versions")
	case f.base+f.versions == "" && len(sources) != 2:
		return usagef("name two sources, OLD and NEW; or one, with --base or --versions")
	case f.versions == "" && sources[0] == "-" && sources[len(sources)-1] == "-":
		return usagef("standard input can be only one side")
	}
	return nil
}

func (f *diffFlags) compare(ctx context.Context, c *console, sources []string) ([]diff.Finding, error) {
	f.load.Stdin, f.load.Progress = c.stdin, c.progress()
	after, warnings, err := generator.Load(ctx, sources[len(sources)-1:], f.load)
	if err != nil {
		return nil, err
	}
	if from, to, ok := strings.Cut(f.versions, ":"); ok {
		c.report(warnings)
		c.clearProgress()
		return diff.CompareVersions(after, from, to)
	}
	f.load.Revision, f.load.AllowEmpty = f.base, f.base != ""
	before, oldWarnings, err := generator.Load(ctx, sources[:1], f.load)
	if f.base != "" && errors.Is(err, fs.ErrNotExist) {
		before, err = &model.Model{}, nil // the source is new since the revision
	}
	if err != nil {
		return nil, err
	}
	c.report(joinWarnings(oldWarnings, warnings))
	c.clearProgress()
	if len(before.Packages)+len(before.Unserved)+len(after.Packages)+len(after.Unserved) == 0 {
		return nil, errors.New("the filters leave nothing to compare")
	}
	return diff.Compare(before, after), nil
}

// joinWarnings drops a filter's warning unless both sides have it: a kind that one side lacks is a finding.
func joinWarnings(before, after []diag.Diagnostic) []diag.Diagnostic {
	return diag.Sort(slices.DeleteFunc(slices.Concat(before, after), func(d diag.Diagnostic) bool {
		return d.ID == "filter-unmatched" && (!slices.Contains(before, d) || !slices.Contains(after, d))
	}))
}
