package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diff"
	"github.com/crdbind/crdbind/internal/words"
)

// filterFlags declares --include and --exclude.
func filterFlags(flags *pflag.FlagSet, options *generator.LoadOptions) {
	flags.StringArrayVar(&options.Include, "include", nil, "keep only the kinds (group/version/Kind) and schemas that match `GLOB`; repeatable")
	flags.StringArrayVar(&options.Exclude, "exclude", nil, "leave out those that match `GLOB`; repeatable")
}

// documentFlags declares the flags for OpenAPI and JSON Schema documents.
func documentFlags(flags *pflag.FlagSet, options *generator.LoadOptions) {
	flags.StringVar(&options.Package, "package", "", "call a document's package `NAME`, in place of its file's name")
	flags.StringVar(&options.Root, "root", "", "call a JSON Schema's root `NAME`, in place of Root")
	flags.BoolVar(&options.Closed, "closed", false, "refuse unknown keys in a document's objects, unless they say otherwise")
	flags.BoolVar(&options.AllowRemoteRefs, "allow-remote-refs", false, "follow a document's $ref to a URL")
}

// failOnFlag declares --fail-on, whose default is what level holds.
func failOnFlag(flags *pflag.FlagSet, level *diff.Level, usage string) {
	choiceFlag(flags, level, "fail-on", usage, diff.FailOnBreaking, diff.FailOnRisky, diff.FailOnAny, diff.FailOnNone)
}

// choiceFlag declares a flag that takes one of a few values. Its default is what value holds.
func choiceFlag[T ~string](flags *pflag.FlagSet, value *T, name, usage string, choices ...T) {
	c := &choice{value: string(*value), set: func(text string) { *value = T(text) }}
	for _, text := range choices {
		c.choices = append(c.choices, string(text))
	}
	flags.Var(c, name, usage)
}

type choice struct {
	value   string
	choices []string
	set     func(string)
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.choices, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.choices, value) {
		return errors.New(words.Suggest(value, c.choices))
	}
	c.value = value
	c.set(value)
	return nil
}
