package cel_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/judge"
)

type outcome struct {
	Holds, Fails   bool
	Message        string
	Cost, Estimate uint64
}

// The core has the CEL library of Kubernetes 1.38, and the judge that of 1.37. These are the differences that follow.
var (
	// Sizes are known for more values, which can only lower an estimate.
	lowerEstimate = regexp.MustCompile(`\.(getScheme|getHost|getHostname|getPort|getEscapedPath|getQuery|split|findAll)\(|type\(.* [!=]= `)
	// An index into an optional or a constant counts one unit more, and a negative depth has no bound.
	higherEstimate = regexp.MustCompile(`\[\]\[0\]|\[\?0\]|\?inner\.list\[0\]|flatten\(-1\)`)
	// A comparison with NaN is false, where it was an error. The named formats' problems are in our own words.
	otherOutcome = regexp.MustCompile(`self\.a / self\.b <|\.validate\(.*\)\.(value|orValue)\(`)
	// Bytes are read as standard base64, where they were read in the alphabet for URLs.
	standardBase64 = regexp.MustCompile(`"data":"[^"]*[+/]`)
	// The cost of a run is not compared where an error may hide, since the two stop at different points, nor for
	// optionals, which are sized differently, nor for a search of a map, whose order is random, or of untyped data.
	otherCost = regexp.MustCompile(`\|\||&&|\.(all|exists)\(|\?.* [!=]= optional|groups\.indexOf`)
)

// excuse takes the known differences out of an outcome.
func excuse(rule v1.ValidationRule, value any, got, want outcome) outcome {
	text := rule.Rule + " " + rule.MessageExpression
	if lowerEstimate.MatchString(text) && got.Estimate < want.Estimate || higherEstimate.MatchString(text) {
		got.Estimate = want.Estimate
	}
	if otherOutcome.MatchString(text) || standardBase64.MatchString(fmt.Sprintf("%#v", value)) {
		want.Estimate = got.Estimate
		return want
	}
	wordingFailed := rule.MessageExpression != "" && (want.Message == rule.Message || strings.HasPrefix(want.Message, "failed rule"))
	if want.Fails || wordingFailed || otherCost.MatchString(text) {
		got.Cost = want.Cost
	}
	return got
}

// TestTheCoreRunsRulesAsKubernetesDoes compares each rule's outcome, message and cost on each value, and its estimate.
func TestTheCoreRunsRulesAsKubernetesDoes(t *testing.T) {
	probe, compared := buildProbe(t), 0
	for _, g := range loadGroups(t) {
		if !harness.Full() {
			// The mixtures try the printers' logic, which in the core is cel-go's own.
			g.Schema.XValidations = slices.Delete(g.Schema.XValidations, len(lines(g.Tests+g.Differs)), len(lines(g.Tests+g.Differs))+g.Mixtures)
		}
		t.Run(g.Kind, func(t *testing.T) {
			crd := filepath.Join(t.TempDir(), "crd.json")
			writeJSON(t, crd, g.definition(g.Schema))
			values, err := json.Marshal(g.Values)
			harness.Must(t, err)
			command := exec.Command(probe, crd)
			command.Stdin = bytes.NewReader(values)
			run := harness.Try(t, command)
			var ours [][]outcome
			if err := json.Unmarshal([]byte(run.Stdout), &ours); err != nil {
				t.Fatal(run.Stderr)
			}
			s, stored := structural(t, &g.Schema), storedValues(t, g)
			for i, rule := range g.Schema.XValidations {
				single := *s
				single.XValidations = s.XValidations[i : i+1]
				for j, want := range serverOutcomes(t, &single, stored) {
					got := ours[i][j]
					if got != want {
						got = excuse(rule, stored[j], got, want)
					}
					if compared++; got != want {
						t.Errorf("%s %s on %#v:\nKubernetes %+v\n   crdbind %+v", rule.Rule, rule.MessageExpression, stored[j], want, got)
						break
					}
				}
			}
		})
	}
	t.Logf("compared %d outcomes and costs", compared)
}

func buildProbe(t *testing.T) string {
	dir := harness.WorkDir(t, filepath.Join("cel", "probe"))
	overlay, probe := filepath.Join(dir, "overlay.json"), filepath.Join(dir, "probe")
	writeJSON(t, overlay, map[string]any{"Replace": map[string]string{
		harness.Repo("internal", "probe", "main.go"): harness.Repo("golden", "cel", "testdata", "probe", "main.go"),
	}})
	harness.Run(t, harness.Repo(), "go", "build", "-overlay", overlay, "-o", probe, "./internal/probe")
	return probe
}

func storedValues(t *testing.T, g *group) (stored []any) {
	plain := g.Schema
	plain.XValidations = nil
	crd := g.definition(plain)
	server, err := judge.NewServer(crd, crd.Spec.Versions[0])
	harness.Must(t, err)
	for _, value := range g.Values {
		stored = append(stored, server.Create(g.object(value)).Stored.(map[string]any)["spec"])
	}
	return stored
}

func serverOutcomes(t *testing.T, s *schema.Structural, values []any) (outcomes []outcome) {
	base := environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion())
	compiled, err := cel.Compile(s, model.SchemaDeclType(s, s.XEmbeddedResource), celconfig.PerCallLimit, base, cel.StoredExpressionsEnvLoader())
	harness.Must(t, err)
	validator := cel.NewValidator(s, s.XEmbeddedResource, celconfig.PerCallLimit)
	for _, value := range values {
		errs, left := validator.Validate(t.Context(), nil, s, value, nil, math.MaxInt64)
		o := outcome{Holds: len(errs) == 0, Cost: uint64(math.MaxInt64 - left), Estimate: compiled[0].MaxCost + compiled[0].MessageExpressionMaxCost}
		if !o.Holds {
			o.Message = strings.TrimSpace(errs[0].Detail)
			if o.Fails = errorMessage.MatchString(o.Message); o.Fails {
				o.Message = ""
			}
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}
