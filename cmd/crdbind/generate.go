package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/internal/textfile"
	"github.com/crdbind/crdbind/internal/words"
)

// generateFlags holds the flags of generate.
type generateFlags struct {
	emits, opts    []string
	load           generator.LoadOptions
	check, strict  bool
	header, config string
}

func generateCommand() command {
	return command{
		name:    "generate",
		summary: "write code for CRDs and OpenAPI documents",
		usage:   "[FLAG]... [SOURCE]...",
		details: "A SOURCE is a file, a folder, - for standard input, or a remote source.\n" +
			"With no SOURCE, the nearest crdbind.yaml says what to do.\n\n" + emitterHelp(),
		examples: []string{
			"crdbind generate --emit go=api config/crd",
			"crdbind generate --emit zod --opt zod.unknownFields=strict --include '*/v1/*' install.yaml",
			"kubectl get crd -o yaml | crdbind generate --emit cue -",
			"crdbind generate --check",
		},
		setup: func(flags *pflag.FlagSet) action {
			var f generateFlags
			flags.StringArrayVar(&f.emits, "emit", nil, "run the emitter `NAME[=DIR]`, into gen/NAME unless DIR is given; repeatable")
			flags.StringArrayVar(&f.opts, "opt", nil, "set an emitter's option, as `NAME.KEY=VALUE`; repeatable")
			filterFlags(flags, &f.load)
			flags.BoolVar(&f.check, "check", false, "write nothing; name each stale, missing or extra file, show what is stale, and exit 1 if there is one")
			flags.BoolVar(&f.strict, "strict", false, "if there is a warning, write nothing and exit 1")
			flags.StringVar(&f.header, "header", "", "open each file with the licence text in `FILE`")
			flags.IntVar(&f.load.Edition, "edition", 0, "use the names and field types of edition `N`, 1 or 2; the default is 1")
			flags.StringVar(&f.config, "config", "", "read `FILE` in place of the nearest crdbind.yaml")
			documentFlags(flags, &f.load)
			return f.run
		},
	}
}

func (f *generateFlags) run(ctx context.Context, c *console, sources []string) error {
	if len(sources) == 0 || f.config != "" {
		return f.fromConfig(ctx, c, sources)
	}
	if len(f.emits) == 0 {
		return usagef("say what to generate with --emit go, zod, cue, cdktf, cdk8s or jsonschema")
	}
	targets, err := parseTargets(ctx, f.emits, f.opts)
	if err != nil {
		return err
	}
	var header []byte
	if f.header != "" {
		if header, err = textfile.Read(f.header); err != nil {
			return fmt.Errorf("--header: %w", err)
		}
	}
	f.load.Stdin, f.load.Progress = c.stdin, c.progress()
	out, warnings, err := generator.LoadAndGenerate(ctx, sources, f.load, targets, generator.GenerateOptions{Header: string(header)})
	if err != nil {
		c.report(warnings)
		return err
	}
	return f.deliver(ctx, c, out, warnings, generator.WriteOptions{})
}

// deliver reports the warnings, and then checks or writes the output.
func (f *generateFlags) deliver(ctx context.Context, c *console, out *generator.Output, warnings []diag.Diagnostic, options generator.WriteOptions) error {
	c.report(warnings)
	refused := f.strict && len(warnings) > 0
	if refused {
		c.printf("crdbind: %s under --strict; no file was changed\n", words.Count(len(warnings), "warning"))
	}
	if f.check {
		if err := check(c, out, options); err != nil {
			return err
		}
	}
	if refused {
		return errFound
	}
	if f.check {
		return nil
	}
	changes, err := out.Write(ctx, options)
	if err == nil {
		printSummary(c, out, changes)
	}
	return err
}

func printSummary(c *console, out *generator.Output, changes []generator.Change) {
	kinds, types, removed := 0, 0, 0
	for _, p := range out.Model.Packages {
		kinds, types = kinds+len(p.Kinds), types+len(p.Types)
	}
	for _, change := range changes {
		if change.State == generator.Extra {
			removed++
		}
	}
	contents := words.Count(types, "type")
	if kinds > 0 {
		contents = words.Count(kinds, "kind") + " and " + contents
	}
	outcome := words.Count(len(changes)-removed, "file") + " written"
	if removed > 0 {
		outcome += fmt.Sprintf(", %d removed", removed)
	} else if len(changes) == 0 {
		outcome = "all files are up to date"
	}
	c.printf("crdbind: %s in %s; %s\n", contents, words.Count(len(out.Model.Packages), "package"), outcome)
	for _, t := range out.Targets {
		line := fmt.Sprintf("  %s: %s in %s", t.Name, words.Count(len(t.Files), "file"), t.Dir)
		if len(t.Requires) > 0 {
			line += ", importing " + strings.Join(t.Requires, ", ")
		}
		c.printf("%s\n", words.Printable(line))
		// An emitter may know what the module around its folder still lacks.
		if adviser, ok := t.Emitter.(interface {
			Advice(requires []string) string
		}); ok {
			if advice := adviser.Advice(t.Requires); advice != "" {
				c.printf("    %s\n", words.Printable(advice))
			}
		}
	}
}
