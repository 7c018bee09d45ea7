// Package glob matches the patterns that choose kinds and schemas. They are those of [path.Match], except that a *
// also matches slashes, so that "*Route" and "example.com/*" both work.
package glob

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// Validate reports a malformed pattern.
func Validate(pattern string) error {
	if _, err := path.Match(pattern, ""); err != nil {
		return fmt.Errorf("%q is not a valid glob; write one such as 'example.com/v1/*'", pattern)
	}
	return nil
}

// Match reports whether pattern matches any of the names that a thing goes by.
func Match(pattern string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		ok, _ := path.Match(hideSlashes(pattern), hideSlashes(name)) // a malformed pattern matches nothing
		return ok
	})
}

func hideSlashes(text string) string { return strings.ReplaceAll(text, "/", "\x00") }
