// Command probe runs the rules on a kind's spec as the core does, and prints what no command shows: each one's cost.
// It reads a list of values. A test builds it as if it lay inside the main module.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celrun"
)

type outcome struct {
	Holds, Fails   bool
	Message        string
	Cost, Estimate uint64
}

func main() {
	m, _, err := generator.Load(context.Background(), os.Args[1:], generator.LoadOptions{})
	exitOn(err)
	spec := m.Packages[0].Kinds[0].Schema.Property("spec")
	var values []any
	decoder := json.NewDecoder(os.Stdin)
	decoder.UseNumber()
	exitOn(decoder.Decode(&values))
	stored := make([]any, len(values))
	for i, value := range values {
		stored[i] = spec.FillDefaults(spec.Prune(withNumbers(value), nil))
	}
	var outcomes [][]outcome
	for _, rule := range spec.Rules {
		outcomes = append(outcomes, run(rule, spec, stored))
	}
	exitOn(json.NewEncoder(os.Stdout).Encode(outcomes))
}

func run(rule model.Rule, spec *model.Schema, values []any) (outcomes []outcome) {
	program, err := celrun.Compile(rule, spec)
	if err != nil || program.WordingError != nil {
		log.Fatalf("%s %s: %v", rule.Rule, rule.MessageExpression, err)
	}
	estimate, err := program.Test.MaxCost()
	exitOn(err)
	if program.Wording != nil {
		more, err := program.Wording.MaxCost()
		exitOn(err)
		estimate += more
	}
	for _, value := range values {
		subject := celrun.Subject{Schema: spec, Value: value}
		if !program.Applies(subject) {
			outcomes = append(outcomes, outcome{Holds: true, Estimate: estimate})
			continue
		}
		holds, cost, err := program.Run(subject)
		o := outcome{Holds: holds, Fails: err != nil, Cost: cost, Estimate: estimate}
		if !holds && err == nil {
			o.Message, cost, _ = program.Explain(subject)
			o.Cost += cost
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}

func withNumbers(value any) any {
	switch value := value.(type) {
	case json.Number:
		if whole, err := value.Int64(); err == nil {
			return whole
		}
		n, _ := value.Float64()
		return n
	case []any:
		for i := range value {
			value[i] = withNumbers(value[i])
		}
	case map[string]any:
		for key := range value {
			value[key] = withNumbers(value[key])
		}
	}
	return value
}

func exitOn(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
