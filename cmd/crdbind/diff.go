package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/diff"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/generator/project"
	"github.com/crdbind/crdbind/internal/github"
)

// diffFlags holds the flags of diff.
type diffFlags struct {
	write                  diff.WriteOptions
	failOn                 diff.Level
	load                   generator.LoadOptions
	config, base, versions string
	objects                []string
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
			"crdbind diff --objects deploy/ v1.2/crds v1.3/crds",
			"crdbind diff --base origin/main --format github config/crd",
			"crdbind diff --versions v1beta1:v1 widgets.yaml",
		},
		setup: func(flags *pflag.FlagSet) action {
			f := diffFlags{write: diff.WriteOptions{Format: diff.Text}, failOn: diff.FailOnRisky}
			choiceFlag(flags, &f.write.Format, "format", "print findings as `FORMAT`: text, json, markdown or github", diff.Text, diff.JSON, diff.Markdown, diff.GitHub)
			failOnFlag(flags, &f.failOn, "exit 1 on a finding at or above `LEVEL`: breaking, risky, any or none")
			flags.BoolVar(&f.write.All, "all", false, "list every finding and every path, where they are otherwise counted")
			objectsFlag(flags, &f.objects)
			flags.StringVar(&f.base, "base", "", "compare SOURCE as it was at a git `REVISION` with the working tree")
			flags.StringVar(&f.versions, "versions", "", "compare the versions `A:B` within each kind of SOURCE")
			filterFlags(flags, &f.load)
			flags.StringVar(&f.config, "config", "", "take the accepted findings and the objects from `FILE`, in place of the nearest crdbind.yaml")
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
	before, after, err := f.loadSides(ctx, c, sources)
	if err != nil {
		return err
	}
	report, unread, err := f.compare(ctx, c, before, after, p.ObjectSources(f.objects))
	if err != nil {
		return err
	}
	if p != nil {
		diff.Accept(report.Findings, p.Acceptances())
	}
	out := c.stdout
	if f.write.Format == diff.GitHub {
		out = c.annotations
		placeWithin(os.Getenv("GITHUB_WORKSPACE"), report)
	}
	if err := report.Write(out, f.write); err != nil {
		return err
	}
	// The answer is given for the objects that could be read, but it cannot pass for the whole.
	if _, err := diag.Split(unread); err != nil {
		return err
	}
	if warnIfNoObjects(c, report); report.Reaches(f.failOn) {
		return errFound
	}
	return nil
}

func objectsFlag(flags *pflag.FlagSet, sources *[]string) {
	flags.StringArrayVar(sources, "objects", nil, "say which of the objects in `SOURCE` are affected, and fail only for those; may be repeated")
}

// warnIfNoObjects keeps a wrong path from passing a check in silence.
func warnIfNoObjects(c *console, report diff.Report) {
	if report.Objects != nil && len(report.Objects) == 0 && len(report.Findings) > 0 {
		c.report([]diag.Diagnostic{diag.Warnf(diag.Position{}, "no-objects", "", "none of your objects is of a kind that was compared, so no change to a schema counts")})
	}
}

// placeWithin names files from the root of the checkout, which is how GitHub finds the line of an annotation.
func placeWithin(workspace string, report diff.Report) {
	for i, f := range report.Findings {
		report.Findings[i].Pos.File = github.Within(workspace, f.Pos.File)
	}
	for _, impact := range report.Objects {
		for i, reason := range impact.Reasons {
			impact.Reasons[i].Pos.File = github.Within(workspace, reason.Pos.File)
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
	case slices.Contains(sources, "-") && slices.Contains(f.objects, "-"):
		return usagef("standard input can hold either CRDs or objects")
	}
	return nil
}

// loadSides gives the same model twice under --versions.
func (f *diffFlags) loadSides(ctx context.Context, c *console, sources []string) (before, after *model.Model, err error) {
	f.load.Stdin, f.load.Progress = c.stdin, c.progress()
	defer c.clearProgress()
	after, warnings, err := generator.Load(ctx, sources[len(sources)-1:], f.load)
	if err != nil || f.versions != "" {
		c.report(warnings)
		return after, after, err
	}
	f.load.Revision, f.load.AllowEmpty = f.base, f.base != ""
	before, oldWarnings, err := generator.Load(ctx, sources[:1], f.load)
	if f.base != "" && errors.Is(err, fs.ErrNotExist) {
		before, err = &model.Model{}, nil // the source is new since the revision
	}
	if err != nil {
		return nil, nil, err
	}
	c.report(joinWarnings(oldWarnings, warnings))
	if len(before.Packages)+len(before.Unserved)+len(after.Packages)+len(after.Unserved) == 0 {
		return nil, nil, errors.New("the filters leave nothing to compare")
	}
	return before, after, nil
}

// compare also gives the problems of the objects that could not be read.
func (f *diffFlags) compare(ctx context.Context, c *console, before, after *model.Model, sources project.ObjectSources) (report diff.Report, unread []diag.Diagnostic, err error) {
	from, to, acrossVersions := strings.Cut(f.versions, ":")
	if acrossVersions {
		report.Findings, err = diff.CompareVersions(after, from, to)
	} else {
		report.Findings = diff.Compare(before, after)
	}
	if err != nil || len(sources.Sources) == 0 {
		return report, nil, err
	}
	kinds := slices.DeleteFunc(diff.ChangedKinds(before, after, report.Findings), func(k *model.Kind) bool { return acrossVersions && k.Version != from })
	objects, unread, err := sources.Read(ctx, c.stdin, kinds)
	if acrossVersions {
		report.Objects = diff.TryVersions(after, from, to, report.Findings, objects)
	} else {
		report.Objects = diff.Try(before, after, report.Findings, objects)
	}
	return report, unread, err
}

// joinWarnings drops a filter's warning unless both sides have it: a kind that one side lacks is a finding.
func joinWarnings(before, after []diag.Diagnostic) []diag.Diagnostic {
	return diag.Sort(slices.DeleteFunc(slices.Concat(before, after), func(d diag.Diagnostic) bool {
		return d.ID == "filter-unmatched" && (!slices.Contains(before, d) || !slices.Contains(after, d))
	}))
}
