package celcheck

import (
	"errors"

	"cel.dev/cel-go/common/ast"
)

// asWritten gives a copy of a tree in which each macro is the call that the parser recorded for it.
func asWritten(tree *ast.AST) ast.Expr {
	factory := ast.NewExprFactory()
	written := factory.CopyExpr(tree.Expr())
	ast.PreOrderVisit(written, ast.NewExprVisitor(func(e ast.Expr) {
		if call, isMacro := tree.SourceInfo().GetMacroCall(e.ID()); isMacro {
			e.SetKindCase(factory.CopyExpr(call))
		}
	}))
	return written
}

// limitGrowth refuses a chain of macros that can double a type at each step, which the checker would never finish.
// A step can do that only with a map whose key and value both come from variables.
func limitGrowth(tree *ast.AST) error {
	const mostSteps = 12
	steps := 0
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		for _, entry := range e.AsMap().Entries() {
			if entry.AsMapEntry().Key().Kind() != ast.LiteralKind && entry.AsMapEntry().Value().Kind() != ast.LiteralKind {
				steps++
				break
			}
		}
	}))
	if steps > mostSteps {
		return errors.New("it builds a value whose type is too large")
	}
	return nil
}
