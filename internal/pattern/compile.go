package pattern

import (
	"regexp"

	"github.com/crdbind/crdbind/internal/memo"
)

var compiled = memo.Of(func(source string) *regexp.Regexp {
	re, _ := regexp.Compile(source)
	return re
})

// Compile gives a pattern in Go's syntax as the API server runs it, or nil if it is not valid. Results are remembered.
func Compile(source string) *regexp.Regexp { return compiled(source) }
