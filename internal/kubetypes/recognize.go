// Package kubetypes knows Kubernetes' own API types, and recognises the schemas that were made from them.
package kubetypes

import "github.com/crdbind/crdbind/generator/model"

// Recognize names the Kubernetes type that s was made from, such as "io.k8s.api.core.v1.Container", or returns "".
// s is an object or an int-or-string as loaded. It is the value of property, or an item or map value inside that,
// and parent is what Recognize returned for the object that has the property.
func Recognize(_ *model.Schema, _, _ string) string {
	return ""
}
