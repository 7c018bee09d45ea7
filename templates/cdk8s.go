package templates

import "embed"

// CDK8s holds, under cdk8s/, the run-time helpers of generated cdk8s classes.
//
//go:embed cdk8s/*.ts
var CDK8s embed.FS
