package judge

import (
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
)

// listAsString reports whether value holds a list where s asks for a string. The server
// lets that through when the string has a format: a bug that no binding should copy.
func listAsString(value any, s *schema.Structural) bool {
	if s == nil {
		return false
	}
	switch value := value.(type) {
	case []any:
		return s.Type == "string" || slices.ContainsFunc(value, func(item any) bool { return listAsString(item, s.Items) })
	case map[string]any:
		for key, child := range value {
			if property, ok := s.Properties[key]; ok && listAsString(child, &property) {
				return true
			}
			if s.AdditionalProperties != nil && listAsString(child, s.AdditionalProperties.Structural) {
				return true
			}
		}
	}
	return false
}
