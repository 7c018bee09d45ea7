package zod

import (
	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
)

// metadata adds the server's rules for names, labels and annotations to the schema of a kind's metadata.
func (p *printer) metadata(schema string, k *model.Kind) string {
	var options []string
	if k.Scope == model.Namespaced {
		options = append(options, "namespaced: true")
	}
	// Such a kind may be a role, whose name can hold a colon.
	if k.FromDocument {
		options = append(options, "anyName: true")
	}
	if options == nil {
		return p.k("metadata", schema)
	}
	return p.k("metadata", schema, objectLiteral(options))
}

func (p *printer) scaleChecks(k *model.Kind) []string {
	var checks []string
	for _, field := range k.ScaleFields() {
		function := "scaleReplicas"
		if field.Type == model.String {
			function = "scaleSelector"
		}
		if field.OnCreate {
			checks = append(checks, p.k(function, typescript.Strings(field.Path)))
		}
	}
	return checks
}
