package templates

import "embed"

// Go holds the helper files that generated Go packages carry, under golang/internal/helpers.
//
//go:embed golang/internal/helpers/*_helpers.go
var Go embed.FS
