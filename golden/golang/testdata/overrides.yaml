version: 1
sources: [input.yaml]
targets: [{emit: go, dir: api}]
overrides:
  - {kind: Fence, path: spec.posts, fieldName: Stakes, goType: math/big.Int}
  - {kind: Fence, path: "spec.visitors[]", goType: net.IP}
