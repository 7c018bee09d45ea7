package templates

import _ "embed"

// CUEHelpers is a CUE file of hidden definitions, each a paragraph of its own. A package gets those that it uses.
//
//go:embed cue/helpers.cue
var CUEHelpers string
