package templates

import "embed"

// CDKTF holds the run-time helpers of constructs, in the folder cdktf. They import the original cdktf packages.
//
//go:embed cdktf/*.ts
var CDKTF embed.FS
