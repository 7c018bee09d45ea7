package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/pflag"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/words"
)

func inspectCommand() command {
	return command{
		name:     "inspect",
		summary:  "list the kinds and versions that sources define",
		usage:    "[FLAG]... SOURCE...",
		examples: []string{"crdbind inspect install.yaml", "crdbind inspect --format json config/crd"},
		setup: func(flags *pflag.FlagSet) action {
			var options generator.LoadOptions
			format := "text"
			choiceFlag(flags, &format, "format", "json prints the whole model, as plugins get it", "text", "json")
			filterFlags(flags, &options)
			documentFlags(flags, &options)
			return func(ctx context.Context, c *console, sources []string) error {
				return inspect(ctx, c, sources, options, format)
			}
		},
	}
}

func inspect(ctx context.Context, c *console, sources []string, options generator.LoadOptions, format string) error {
	if len(sources) == 0 {
		return usagef("name a SOURCE to inspect")
	}
	options.Stdin, options.Progress = c.stdin, c.progress()
	m, warnings, err := generator.Load(ctx, sources, options)
	if err != nil {
		return err
	}
	c.clearProgress()
	c.report(warnings)
	if format == "text" {
		return printContents(c.stdout, m)
	}
	out, _, err := generator.Generate(m, nil, generator.GenerateOptions{})
	if err != nil {
		return err
	}
	encoded, err := json.MarshalIndent(out.Model, "", "  ")
	if err == nil {
		_, err = fmt.Fprintln(c.stdout, jsonvalue.Printable(string(encoded)))
	}
	return err
}

func printContents(w io.Writer, m *model.Model) error {
	kinds := slices.Clone(m.Unserved)
	var documents []*model.Package
	for _, p := range m.Packages {
		if kinds = append(kinds, p.Kinds...); p.Document != nil {
			documents = append(documents, p)
		}
	}
	slices.SortFunc(kinds, func(a, b *model.Kind) int {
		return slices.Compare([]string{a.Group, a.Name, a.Version}, []string{b.Group, b.Name, b.Version})
	})
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if len(kinds) > 0 {
		fmt.Fprintln(table, "APIVERSION\tKIND\tSCOPE\tSTATE\tSOURCE")
	}
	for _, k := range kinds {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", k.APIVersion(), k.Name, k.Scope, state(k), words.Printable(k.Pos.String()))
	}
	for i, p := range documents {
		if i > 0 || len(kinds) > 0 {
			fmt.Fprintln(table)
		}
		fmt.Fprintf(table, "%s: %s in %s\n", p.Path, words.Count(len(p.Types), "schema"), words.Printable(p.Document.Pos.File))
		for _, t := range p.Types {
			if t.SourceName == t.Name || t.SourceName == "" {
				fmt.Fprintf(table, "  %s\n", t.Name)
			} else {
				fmt.Fprintf(table, "  %s (%s)\n", t.Name, words.Printable(t.SourceName))
			}
		}
	}
	return table.Flush()
}

func state(k *model.Kind) string {
	states := []string{"served"}
	if !k.Served {
		states[0] = "not served"
	}
	if k.Storage {
		states = append(states, "storage")
	}
	if k.Deprecated {
		states = append(states, "deprecated")
	}
	return strings.Join(states, ", ")
}
