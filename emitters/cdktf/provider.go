package cdktf

import (
	"slices"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

// providerLimits warns of the values in a type that the API server takes, but kubernetes_manifest cannot send.
func providerLimits(t *model.Type) []diag.Diagnostic {
	var warnings []diag.Diagnostic
	warnOfNull := func(s *model.Schema, path string) {
		warnings = append(warnings, diag.Warnf(s.Pos, "cdktf-null-not-sent", path,
			"null has a meaning here, but kubernetes_manifest cannot send one; apply an object that needs it another way"))
	}
	t.Schema.Walk(t.Path, func(path string, s *model.Schema) {
		if s.Ref != nil {
			return
		}
		for _, p := range s.Properties {
			if keepsNull(s, p) {
				warnOfNull(p.Schema, model.JoinPath(path, p.Name))
			}
		}
		if s.Items != nil && typescript.TakesNull(s.Items) {
			warnOfNull(s.Items, model.JoinPath(path, "[]"))
		}
		if losesOtherKeys(s) {
			warnings = append(warnings, diag.Warnf(s.Pos, "cdktf-extra-keys-not-sent", path,
				"the API server keeps undeclared keys here, but kubernetes_manifest fails to plan them; set only the declared fields"))
		}
	})
	return warnings
}

// notes tells the reader of a type what only a plan or an apply would reveal.
func notes(s *model.Schema) []string {
	lines := typescript.RuleNotes(s)
	if losesOtherKeys(s.Resolved()) {
		lines = append(lines, "- The API server takes other keys too, but `kubernetes_manifest` fails to plan them.")
	}
	return lines
}

// losesOtherKeys reports whether the CRD itself declares properties beside the unknown fields that it preserves.
func losesOtherKeys(s *model.Schema) bool {
	declared := func(p model.Property) bool {
		return !s.EmbeddedResource || !slices.Contains(typescript.ObjectFields, p.Name)
	}
	return s.PreserveUnknownFields && slices.ContainsFunc(s.Properties, declared)
}

// statusLimit warns of a kind that cannot be created without a status.
func statusLimit(k *model.Kind) []diag.Diagnostic {
	status := k.Schema.Property("status")
	if status == nil || !k.Schema.Requires("status") || typescript.HasDefault(status) {
		return nil
	}
	return []diag.Diagnostic{diag.Warnf(status.Pos, "cdktf-status-required", "status",
		"%s requires a status, which kubernetes_manifest refuses to send; make it optional in the schema", k.Name)}
}

// keepsNull reports whether the server tells a null from a missing property: it refuses the latter, or fills it in.
func keepsNull(owner *model.Schema, p model.Property) bool {
	return typescript.TakesNull(p.Schema) && (owner.Requires(p.Name) || typescript.HasDefault(p.Schema))
}

// keysThatKeepNull lists the names of such properties anywhere in a manifest.
func keysThatKeepNull(manifest *model.Type) []string {
	var keys []string
	for _, t := range model.Reachable(manifest) {
		t.Schema.Walk("", func(_ string, s *model.Schema) {
			for _, p := range s.Properties {
				if keepsNull(s, p) {
					keys = append(keys, p.Name)
				}
			}
		})
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
