package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/cdk8s"
	"github.com/crdbind/crdbind/emitters/cdktf"
	"github.com/crdbind/crdbind/emitters/cue"
	"github.com/crdbind/crdbind/emitters/golang"
	"github.com/crdbind/crdbind/emitters/jsonschema"
	"github.com/crdbind/crdbind/emitters/plugin"
	"github.com/crdbind/crdbind/emitters/zod"
	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/internal/words"
)

func builtInEmitters() []generator.Factory {
	return []generator.Factory{golang.Factory(), zod.Factory(), cue.Factory(), cdktf.Factory(), cdk8s.Factory(), jsonschema.Factory()}
}

// findEmitter gives the built-in emitter of that name, or else the plugin.
func findEmitter(ctx context.Context, name string) (generator.Factory, error) {
	var names []string
	for _, factory := range builtInEmitters() {
		if factory.Name == name {
			return factory, nil
		}
		names = append(names, factory.Name)
	}
	if factory, ok := plugin.Find(ctx, name); ok {
		return factory, nil
	}
	return generator.Factory{}, fmt.Errorf("there is no emitter %q, built in or on PATH as a plugin; %s", name, words.Suggest(name, names))
}

// parseEmit reads the NAME[=DIR] of an --emit.
func parseEmit(ctx context.Context, emit string) (generator.Factory, string, error) {
	name, dir, _ := strings.Cut(emit, "=")
	factory, err := findEmitter(ctx, name)
	switch {
	case strings.Contains(name, ","):
		err = usagef("--emit takes one emitter; repeat the flag, as in --emit %s", strings.ReplaceAll(emit, ",", " --emit "))
	case err != nil:
		err = usageError{err}
	case dir == "-":
		err = usagef("--emit %s: the output is several files, which cannot go to standard output; name a folder", emit)
	}
	return factory, dir, err
}

// parseTargets makes the targets that --emit NAME[=DIR] and --opt NAME.KEY=VALUE ask for.
func parseTargets(ctx context.Context, emits, opts []string) ([]generator.Target, error) {
	factories := make([]generator.Factory, len(emits))
	names, dirs := make([]string, len(emits)), make([]string, len(emits))
	for i, emit := range emits {
		var err error
		if factories[i], dirs[i], err = parseEmit(ctx, emit); err != nil {
			return nil, err
		}
		names[i] = factories[i].Name
	}
	options := map[string]map[string]string{}
	for _, opt := range opts {
		setting, value, hasValue := strings.Cut(opt, "=")
		name, key, hasKey := strings.Cut(setting, ".")
		if !hasValue || !hasKey {
			return nil, usagef("--opt %s is not of the form NAME.KEY=VALUE, as go.reuse=none is", opt)
		}
		if !slices.Contains(names, name) {
			return nil, usagef("--opt %s is for the emitter %q, which no --emit asks for; %s", opt, name, words.Suggest(name, names))
		}
		if options[name] == nil {
			options[name] = map[string]string{}
		}
		options[name][key] = value
	}
	targets := make([]generator.Target, len(emits))
	for i, factory := range factories {
		var err error
		if targets[i], err = factory.Target(dirs[i], options[names[i]]); err != nil {
			return nil, usageError{err}
		}
	}
	return targets, nil
}
