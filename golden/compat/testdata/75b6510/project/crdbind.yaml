# yaml-language-server: $schema=https://raw.githubusercontent.com/crdbind/crdbind/main/generator/project/config.schema.json
#
# `crdbind generate` reads this file from any folder below it, and paths here are relative to it.
# `crdbind update` moves the sources to newer releases. Commit crdbind.lock along with this file.
version: 1

# Each is a file, a folder, an archive, a Helm chart, or one of:
#   https://example.com/releases/download/v1.2.3/crds.yaml
#   git:https://example.com/org/repo//config/crd@v1.2.3
#   go:example.com/org/module//config/crd@v1.2.3
#   helm:https://charts.example.com/chart@1.2.3#set=crds.enabled=true
#   cluster:CONTEXT
sources:
  - new
  - other

# Globs for group/version/Kind. With no include, all is generated that is not excluded.
# include: ["example.com/v1/*"]
# exclude: ["*/v1alpha1/*"]

# A licence text to open each file with.
# header: hack/boilerplate.txt

# crdbind removes the files under these folders that it once generated and no longer does.
targets:
  - emit: go
    dir: gen/go
    # options:
    #   reuse: kubernetes  # kubernetes | none: use corev1.PodSpec, resource.Quantity and the like where the schema is theirs
    #   kubernetes: ""  # the release whose types may be reused, such as 1.34 (default: from the go.mod above DIR, else 1.37)
  - emit: zod
    dir: gen/zod
    # options:
    #   unknownFields: prune  # prune | strict: drop unknown fields as the API server does, or refuse them as kubectl does
    #   major: 4  # 4 | 3: the version of Zod to target
    #   prefix: ""  # starts every exported name: I gives IBundleSchema and IBundle
  - emit: cue
    dir: gen/cue
    # options:
    #   layout: flat  # flat | nested: nested puts a JSON Schema's definitions inside its root, as #: "full.name"
  - emit: cdktf
    dir: gen/cdktf
    # options:
    #   runtime: cdktf  # cdktf | cdktn: the archived original, or its maintained fork
    #   validate: false  # false | true: check each manifest at synth

# Changes to what is generated for a schema path, in which [] is a list's items and * a map's values.
# overrides:
#   - {kind: Widget, path: "spec.parts[]", typeName: Component}
#   - {kind: Widget, path: spec.url, fieldName: Address}
#   - {kind: Widget, path: spec.template, untyped: true}
#   - {kind: Widget, path: spec.price, goType: example.com/money.Amount}

# Findings of `crdbind diff` and `crdbind update` that must not fail a check.
# accept:
#   - {rule: field-removed, kind: Widget, path: spec.legacy, reason: We never set it.}
