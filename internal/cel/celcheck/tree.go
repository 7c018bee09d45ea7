package celcheck

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/checker"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/decls"
	"cel.dev/cel-go/common/types"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/cellib"
	"github.com/crdbind/crdbind/internal/memo"
)

// A typedTree is an expression with its types. Its macros are expanded, and recorded in its source information.
// It holds no schema, only what the checker learnt of one, and so serves every schema that gives the same answers.
type typedTree struct {
	ast *ast.AST
	// Plan gives the program, or finds a constant that cannot be evaluated, such as int('x').
	Plan func() (cel.Program, error)

	selfType, oldType *types.Type
	lookups           []lookup
}

// latestTree spares the checker a rule that recurs, as most do in each version of a CRD and for each target.
var latestTree = memo.Of(func(string) *atomic.Pointer[typedTree] { return new(atomic.Pointer[typedTree]) })

func typed(text string, self *model.Schema, optionalOld bool) (*typedTree, error) {
	latest := latestTree(text)
	if known := latest.Load(); known != nil && known.fits(newProvider(self, optionalOld)) {
		return known, nil
	}
	p := newProvider(self, optionalOld)
	checked, err := runChecker(text, p)
	if err != nil {
		return nil, err
	}
	plan := sync.OnceValues(func() (cel.Program, error) { return cellib.Env().PlanProgram(checked, cellib.ProgramOptions()...) })
	fresh := &typedTree{checked, plan, p.selfType, p.oldType, p.lookups}
	latest.Store(fresh)
	return fresh, nil
}

// fits asks the checker's questions again, in their order, since each answer may declare the object of a later one.
func (t *typedTree) fits(p *provider) bool {
	differs := func(l lookup) bool { return !sameType(l.answer, p.fieldType(l.object, l.field)) }
	return sameType(t.selfType, p.selfType) && sameType(t.oldType, p.oldType) && !slices.ContainsFunc(t.lookups, differs)
}

func sameType(a, b *types.Type) bool { return a == b || a != nil && b != nil && a.IsExactType(b) }

// functions holds the declarations that all rules share, checked once.
var functions = sync.OnceValues(func() (*checker.Env, error) {
	env := cellib.Env()
	shared, err := checker.NewEnv(env.Container, env.CELTypeProvider())
	for _, function := range env.Functions() {
		if err == nil && !function.IsDeclarationDisabled() {
			err = shared.AddFunctions(function)
		}
	}
	return shared, errors.Join(err, shared.AddIdents(env.Variables()...))
})

func scope(p *provider) (*checker.Env, error) {
	shared, err := functions()
	if err != nil {
		return nil, err
	}
	env, err := checker.NewEnv(cellib.Env().Container, p, checker.ValidatedDeclarations(shared), checker.CrossTypeNumericComparisons(true))
	if err != nil {
		return nil, err
	}
	return env, env.AddIdents(decls.NewVariable(Self, p.selfType), decls.NewVariable(OldSelf, p.oldType))
}

var plainer = strings.NewReplacer(" (in container '')", "", "invalid matches argument", "its pattern is not valid in Go's syntax")

func runChecker(text string, p *provider) (*ast.AST, error) {
	tree, source, err := parse(text)
	if err != nil {
		return nil, err
	}
	if err := limitGrowth(tree); err != nil {
		return nil, err
	}
	env, err := scope(p)
	if err != nil {
		return nil, err
	}
	checked, problems := checker.Check(tree, source, env)
	if len(problems.GetErrors()) == 0 {
		issues := cel.NewIssuesWithSourceInfo(problems, checked.SourceInfo())
		for _, validator := range cellib.Env().Validators() {
			validator.Validate(cellib.Env(), mixedFormatArguments{}, checked, issues)
		}
	}
	if list := problems.GetErrors(); len(list) > 0 {
		return nil, errors.New(plainer.Replace(list[0].Message))
	}
	return checked, nil
}

// mixedFormatArguments lets the list that format takes hold several types, which no other literal may.
type mixedFormatArguments struct{}

func (mixedFormatArguments) GetOrDefault(name string, value any) any {
	if name == cel.HomogeneousAggregateLiteralExemptFunctions {
		return []string{"format"}
	}
	return value
}
