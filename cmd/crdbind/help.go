package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/pflag"
)

func printOverview(w io.Writer) {
	fmt.Fprint(w, `crdbind turns Kubernetes CRDs and OpenAPI documents into Go, Zod, CUE, cdktf, cdk8s and
JSON Schema that agree with the API server. It also checks manifests with no cluster, and says
what an upstream release changed and which of your objects it breaks.

Usage:
  crdbind COMMAND [FLAG]... [ARGUMENT]...

Commands:
`)
	for _, cmd := range commands() {
		fmt.Fprintf(w, "  %-11s %s\n", cmd.name, cmd.summary)
	}
	fmt.Fprint(w, `
Examples:
  crdbind generate --emit go=api --emit zod=web/schemas config/crd
  crdbind validate --schemas config/crd deploy/
  crdbind diff --objects deploy/ old/ new/

Exit codes: 0 done, 1 found something, 2 could not run.
Run 'crdbind COMMAND --help' for a command's flags.
`)
}

func (cmd command) printHelp(w io.Writer, flags *pflag.FlagSet) {
	fmt.Fprintf(w, "crdbind %s: %s.\n\nUsage:\n  %s\n", cmd.name, cmd.summary, strings.TrimSpace("crdbind "+cmd.name+" "+cmd.usage))
	if cmd.details != "" {
		fmt.Fprintf(w, "\n%s\n", strings.TrimSpace(cmd.details))
	}
	if flags.HasFlags() {
		fmt.Fprintf(w, "\nFlags:\n%s", flags.FlagUsagesWrapped(120))
	}
	if len(cmd.examples) > 0 {
		fmt.Fprintf(w, "\nExamples:\n  %s\n", strings.Join(cmd.examples, "\n  "))
	}
}

// emitterHelp lists the built-in emitters and their options.
func emitterHelp() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Emitters, and their options with the default first:")
	for _, factory := range builtInEmitters() {
		fmt.Fprintf(table, "  %s\t%s\n", factory.Name, factory.Summary)
		for _, option := range factory.Options {
			values := strings.Join(option.Values, "|")
			if values == "" {
				values = "VALUE"
			}
			fmt.Fprintf(table, "    %s.%s=%s\t%s\n", factory.Name, option.Key, values, option.Help)
		}
	}
	fmt.Fprintln(table, "  NAME\tthe program crdbind-emit-NAME on your PATH")
	table.Flush()
	return text.String()
}
