package cel_test

import (
	"slices"
	"strings"
	"testing"

	celgo "github.com/google/cel-go/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apimachinery/pkg/util/version"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// TestEveryFunctionIsCompared holds testdata to the functions, forms and macros that Kubernetes declares, so that a
// release with a new one fails here.
func TestEveryFunctionIsCompared(t *testing.T) {
	base := environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion())
	used := map[string]bool{}
	for _, g := range loadGroups(t) {
		env := ruleEnvironment(t, base, g)
		for _, expression := range lines(g.Tests + g.Prints) {
			checked, problems := env.Compile(expression)
			harness.Must(t, problems.Err())
			for _, reference := range checked.NativeRep().ReferenceMap() {
				for _, id := range reference.OverloadIDs {
					used[id] = used[id] || len(reference.OverloadIDs) == 1
				}
			}
			for _, call := range checked.NativeRep().SourceInfo().MacroCalls() {
				used[macroID(call.AsCall().FunctionName(), len(call.AsCall().Args()))] = true
			}
		}
	}
	declared := declarations(base.StoredExpressionsEnv())
	if missing := slices.DeleteFunc(slices.Clone(declared), func(id string) bool { return used[id] }); len(missing) > 0 {
		t.Errorf("no expression in testdata uses %s", strings.Join(missing, ", "))
	}
	t.Logf("Kubernetes declares %d forms of functions and macros", len(declared))
}

func macroID(name string, arguments int) string { return name + "/" + string(rune('0'+arguments)) }

func declarations(env *celgo.Env) []string {
	var ids []string
	for _, function := range env.Functions() {
		for _, overload := range function.OverloadDecls() {
			// A CRD's rules have no authorizer to call these on.
			needsAuthorizer := slices.ContainsFunc(overload.ArgTypes(), func(t *celgo.Type) bool {
				return strings.HasPrefix(t.TypeName(), "kubernetes.authorization.")
			})
			if !needsAuthorizer && !function.IsDeclarationDisabled() {
				ids = append(ids, overload.ID())
			}
		}
	}
	for _, macro := range env.Macros() {
		ids = append(ids, macroID(macro.Function(), macro.ArgCount()))
	}
	slices.Sort(ids)
	return ids
}

func ruleEnvironment(t *testing.T, base *environment.EnvSet, g *group) *celgo.Env {
	t.Helper()
	s := structural(t, &g.Schema)
	self := model.SchemaDeclType(s, s.XEmbeddedResource).MaybeAssignTypeName("Self")
	set, err := base.Extend(environment.VersionedOptions{
		IntroducedVersion: version.MajorMinor(1, 0),
		DeclTypes:         []*apiservercel.DeclType{self},
		EnvOptions: []celgo.EnvOption{
			celgo.Variable(cel.ScopedVarName, self.CelType()),
			celgo.Variable(cel.OldScopedVarName, celgo.OptionalType(self.CelType())),
			celgo.EnableMacroCallTracking(),
		},
	})
	harness.Must(t, err)
	return set.StoredExpressionsEnv()
}
