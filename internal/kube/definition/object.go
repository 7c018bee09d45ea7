package definition

import (
	"encoding/base64"
	"math"
	"slices"

	"github.com/crdbind/crdbind/internal/kube/field"
)

// A node is a JSON value, read as the server's decoder reads it: null is no value, and the wrong type is a bad request.
type node struct {
	value any
	at    *field.Path
	errs  *field.Errors
	// lenient is set inside the keywords for which the server has a decoder of its own, which passes over unknown keys.
	lenient bool
}

func (n node) exists() bool { return n.value != nil }

func as[T any](n node, what string) T {
	typed, ok := n.value.(T)
	if !ok && n.exists() {
		n.errs.Addf(n.at, field.BadRequest, "must be %s, not %s", what, field.Describe(n.value))
	}
	return typed
}

func (n node) entries() map[string]any { return as[map[string]any](n, "an object") }

// object checks that n is an object with no other keys than the known ones.
func (n node) object(known ...string) node {
	for key := range n.entries() {
		if !slices.Contains(known, key) {
			n.unknown(key, known)
		}
	}
	return n
}

func (n node) unknown(key string, known []string) {
	if !n.lenient {
		*n.errs = append(*n.errs, field.UnknownField(n.at, key, known))
	}
}

func (n node) get(key string) node {
	entries, _ := n.value.(map[string]any)
	return node{entries[key], n.at.Child(key), n.errs, n.lenient}
}

func (n node) items() []node {
	var items []node
	for i, item := range as[[]any](n, "a list") {
		items = append(items, node{item, n.at.Index(i), n.errs, n.lenient})
	}
	return items
}

func (n node) text() string {
	text, ok := n.value.(string)
	if !ok && n.exists() {
		n.errs.Addf(n.at, field.BadRequest, "%s", field.NotAString(n.value))
	}
	return text
}

// statedText is text for a key whose empty value is not the same as none.
func (n node) statedText() string {
	if n.value == "" {
		return emptyText
	}
	return n.text()
}

func (n node) texts() []string {
	var texts []string
	for _, item := range n.items() {
		texts = append(texts, item.text())
	}
	return texts
}

func (n node) flag() bool { return as[bool](n, "true or false") }

func (n node) whole() int64 { return as[int64](n, "a whole number") }

func (n node) whole32() int64 {
	value := n.whole()
	if value < math.MinInt32 || value > math.MaxInt32 {
		n.errs.Addf(n.at, field.BadRequest, "must fit in 32 bits")
	}
	return value
}

func (n node) number() float64 {
	if whole, ok := n.value.(int64); ok {
		return float64(whole)
	}
	return as[float64](n, "a number")
}

func (n node) bytes() []byte {
	data, err := base64.StdEncoding.DecodeString(n.text())
	if err != nil {
		n.errs.Addf(n.at, field.BadRequest, "must be base64")
	}
	return data
}
