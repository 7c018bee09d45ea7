package main

import (
	"context"
	_ "embed"
	"slices"
	"strings"
	"text/template"

	"github.com/spf13/pflag"

	"github.com/crdbind/crdbind/internal/words"
)

//go:embed completion.tmpl
var completionScripts string

var shells = []string{"bash", "zsh", "fish", "powershell"}

func completionCommand() command {
	return command{
		name:    "completion",
		summary: "print a script that completes commands and flags in a shell",
		usage:   strings.Join(shells, "|"),
		examples: []string{
			"source <(crdbind completion bash)",
			`crdbind completion zsh > "${fpath[1]}/_crdbind"`,
			"crdbind completion fish > ~/.config/fish/completions/crdbind.fish",
			"crdbind completion powershell | Out-String | Invoke-Expression",
		},
		setup: func(*pflag.FlagSet) action { return printCompletion },
	}
}

// A completion is a command or a flag, with the words that may follow it.
type completion struct {
	Name       string
	TakesValue bool
	Values     []string
	Flags      []completion
}

func printCompletion(_ context.Context, c *console, args []string) error {
	if len(args) != 1 {
		return usagef("name one shell: %s", strings.Join(shells, ", "))
	}
	if !slices.Contains(shells, args[0]) {
		return usagef("there is no completion for %q; %s", args[0], words.Suggest(args[0], shells))
	}
	var all []completion
	for _, cmd := range commands() {
		entry := completion{Name: cmd.name}
		if cmd.name == "completion" {
			entry.Values = shells
		}
		flags, _ := cmd.flags()
		flags.VisitAll(func(f *pflag.Flag) {
			entry.Flags = append(entry.Flags, completion{Name: f.Name, TakesValue: f.NoOptDefVal == "", Values: flagValues(f)})
		})
		all = append(all, entry)
	}
	scripts := template.Must(template.New("").Funcs(template.FuncMap{"join": strings.Join}).Parse(completionScripts))
	return scripts.ExecuteTemplate(c.stdout, args[0], all)
}

func flagValues(f *pflag.Flag) []string {
	if c, ok := f.Value.(*choice); ok {
		return c.choices
	}
	var values []string
	for _, factory := range builtInEmitters() {
		if f.Name == "emit" {
			values = append(values, factory.Name)
		}
		for _, option := range factory.Options {
			for _, value := range option.Values {
				if f.Name == "opt" {
					values = append(values, factory.Name+"."+option.Key+"="+value)
				}
			}
		}
	}
	return values
}
