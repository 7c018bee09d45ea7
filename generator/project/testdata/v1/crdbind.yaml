# A config of version 1, with every key. It and its lock must always open, and give the same names and pins.
# Never edit them: a new key gets a fixture of its own.
version: 1
sources:
  - ../../../../fixtures/releases/1/coop.yaml
  - source: shop.json
    include: ["*"]
    exclude: [Unused]
    package: store
    root: Basket
    closed: true
    allowRemoteRefs: false
  - https://example.com/releases/download/v1.2.3/hen.yaml?ref=main
  - git:https://example.com/org/farm//config/crd@v1.2.3
  - go:example.com/org/farm//config/crd
  - helm:https://charts.example.com/farm@1.10#set=crds.enabled=true
  - oci://registry.example.com/charts/farm@1.2.3
  - cluster:staging//crds/example.com
include: [example.com/*]
exclude: "*/v1alpha1/*"
header: header.txt
targets:
  - names
  - emit: names
    dir: out
    options: {release: 1.30, quiet: true}
overrides:
  - {kind: Coop, path: "spec.perches[]", typeName: Roost}
  - {kind: example.com/v1/Coop, path: "spec.perches[].price", goType: example.com/money.Amount, fieldName: Cost}
  - {kind: "*Coop", path: spec.legacy, untyped: true}
accept:
  - {rule: field-removed, kind: Coop, path: spec.legacy, reason: We never set it.}
