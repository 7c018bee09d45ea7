// Package cellib is the CEL environment in which the API server runs a CRD's rules: its syntax, its functions, and
// what they cost. Where releases differ it follows Kubernetes 1.38, which takes all that the earlier ones do.
package cellib

import (
	"slices"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/cost"
	"cel.dev/cel-go/ext"
)

// Env gives the environment. It is made on first use, since most runs meet no rule.
var Env = sync.OnceValue(func() *cel.Env {
	language := []cel.EnvOption{
		cel.HomogeneousAggregateLiterals(), cel.DefaultUTCTimeZone(true), cel.CrossTypeNumericComparisons(true),
		cel.StrictTimestampParsing(false), cel.OptionalTypes(cel.OptionalTypesVersion(2)),
		cel.CostModelVersion(0), cel.CostEstimatorOptions(cost.PresenceTestHasCost(false)),
		cel.ASTValidators(cel.ValidateDurationLiterals(), cel.ValidateTimestampLiterals(), cel.ValidateRegexLiterals()),
		ext.Strings(ext.StringsVersion(2)), ext.Sets(), ext.TwoVarComprehensions(), ext.Lists(ext.ListsVersion(3)),
	}
	env, err := cel.NewEnv(slices.Concat(language, lists(), regexps(), urls(), addresses(), quantities(), versions(), namedFormats())...)
	if err != nil {
		panic(err) // the declarations are constant
	}
	return env
})

// MaxCost is what one run of one expression may cost.
const MaxCost = 1_000_000

// ProgramOptions makes a program count its cost as the server does, and stop at [MaxCost].
func ProgramOptions() []cel.ProgramOption {
	return []cel.ProgramOption{
		cel.EvalOptions(cel.OptOptimize), cel.OptimizeRegex(checkedPattern("find"), checkedPattern("findAll")),
		cel.CostTracking(callCosts{}), cel.CostLimit(MaxCost), cel.CostTrackerOptions(cost.TrackerPresenceTestHasCost(false)),
	}
}
