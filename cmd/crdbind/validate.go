package main

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/project"
	"github.com/crdbind/crdbind/generator/validate"
	"github.com/crdbind/crdbind/generator/vet"
)

// validateFlags holds the flags of validate.
type validateFlags struct {
	vet.Options
	schemas                               []string
	format                                vet.Format
	unknownFields, missingSchemas, config string
	strict                                bool
}

func validateCommand() command {
	return command{
		name:    "validate",
		summary: "check manifests as the API server would, with no cluster",
		usage:   "[FLAG]... SOURCE...",
		details: "Each SOURCE holds objects of any kinds; - is standard input. Built-in kinds need no flag. Other schemas come from\n" +
			"the CRDs among the manifests and from --schemas or, without it, from the sources of crdbind.yaml.\n" +
			"With --old or --base, an object of the same group, kind, namespace and name is judged as an update.\n" +
			"The exit code is 1 if an object is invalid or a file does not parse, and 2 if nothing was checked.",
		examples: []string{
			"crdbind validate --schemas config/crd deploy/",
			"helm template ./chart | crdbind validate --kubernetes 1.34 -",
			"crdbind validate --base origin/main --format github deploy/",
		},
		setup: func(flags *pflag.FlagSet) action {
			f := &validateFlags{format: vet.Text, unknownFields: "error", missingSchemas: "error"}
			flags.StringArrayVar(&f.schemas, "schemas", nil, "take CRDs from `SOURCE`; repeatable")
			flags.StringVar(&f.Kubernetes, "kubernetes", "", "use the built-in kinds of `VERSION`, such as 1.34 (default newest)")
			flags.StringVar(&f.Old, "old", "", "judge objects as updates of those in `SOURCE`")
			flags.StringVar(&f.Base, "base", "", "judge objects as updates of what each SOURCE held at a git `REVISION`")
			choiceFlag(flags, &f.format, "format", "print results as `FORMAT`: text, json, github, sarif or junit", vet.Text, vet.JSON, vet.GitHub, vet.SARIF, vet.JUnit)
			choiceFlag(flags, &f.unknownFields, "unknown-fields", "refuse a field that the schema lacks, or let it be pruned", "error", "ignore")
			choiceFlag(flags, &f.missingSchemas, "missing-schemas", "refuse an object of an unknown kind, or skip it", "error", "skip")
			flags.StringArrayVar(&f.Include, "include", nil, "check only the objects whose group/version/Kind matches `GLOB`; repeatable")
			flags.StringArrayVar(&f.Exclude, "exclude", nil, "skip those that match `GLOB`; repeatable")
			flags.StringArrayVar(&f.IgnoreFields, "ignore-field", nil, "leave out the field at `PATH`, such as sops or spec.rules[].host; repeatable")
			flags.BoolVar(&f.strict, "strict", false, "exit 1 on a warning")
			flags.StringVar(&f.config, "config", "", "take CRDs from the sources of `FILE`, in place of the nearest crdbind.yaml")
			return f.run
		},
	}
}

func (f *validateFlags) run(ctx context.Context, c *console, sources []string) error {
	if err := f.checkUsage(sources); err != nil {
		return err
	}
	var err error
	if f.Schemas, err = f.openSchemas(ctx, c); err != nil {
		return err
	}
	f.Stdin, f.IgnoreUnknownFields, f.SkipMissingSchemas = c.stdin, f.unknownFields == "ignore", f.missingSchemas == "skip"
	report, err := vet.Run(ctx, sources, f.Options)
	if err != nil {
		return err
	}
	out := c.stdout
	if f.format == vet.GitHub {
		out = c.annotations
	}
	if err := report.Write(out, vet.WriteOptions{Format: f.format, Root: os.Getenv("GITHUB_WORKSPACE")}); err != nil {
		return err
	}
	c.report(report.Diagnostics)
	if report.Count(validate.Skipped) == len(report.Results) {
		// A wrong path, or a pipe from a command that failed, must not pass for success.
		return errors.New(report.Summary())
	}
	c.printf("%s\n", report.Summary())
	fails := func(d diag.Diagnostic) bool { return f.strict || d.Severity == diag.Error }
	if report.Count(validate.Invalid) > 0 || slices.ContainsFunc(report.Diagnostics, fails) {
		return errFound
	}
	return nil
}

func (f *validateFlags) checkUsage(sources []string) error {
	all := slices.Concat(sources, f.schemas, []string{f.Old})
	first := slices.Index(all, "-")
	switch {
	case len(sources) == 0:
		return usagef("name a SOURCE of manifests: a file, a folder, or - for standard input")
	case f.Old != "" && f.Base != "":
		return usagef("give either --old or --base")
	case f.schemas != nil && f.config != "":
		return usagef("give either --schemas or --config: a config lists its own sources")
	case first >= 0 && slices.Contains(all[first+1:], "-"):
		return usagef("standard input can be read only once")
	case f.Base != "" && slices.Contains(sources, "-"):
		return usagef("standard input has no history; render the base revision to a file, and give that with --old")
	}
	return nil
}

func (f *validateFlags) openSchemas(ctx context.Context, c *console) (*vet.Schemas, error) {
	if f.schemas != nil {
		return vet.OpenSchemas(ctx, f.schemas, c.stdin)
	}
	p, err := project.Open(f.config)
	if errors.Is(err, project.ErrNoConfig) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return p.Schemas(ctx)
}
