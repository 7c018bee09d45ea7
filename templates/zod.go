package templates

import "embed"

// Zod holds, under zod/, the run-time helpers of generated Zod schemas. They import each other as "./name.js".
//
//go:embed zod/*.ts
var Zod embed.FS
