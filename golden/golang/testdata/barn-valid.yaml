apiVersion: example.com/v1
kind: Barn
metadata: {name: bare}
---
apiVersion: example.com/v1
kind: Barn
metadata: {name: empty}
spec: {stalls: [], motto: null, rows: null, loft: {hay: null}}
status: {}
---
apiVersion: example.com/v1
kind: Barn
metadata: {name: full}
spec:
  motto: Dry
  pitch: 0.5
  loads: [1, 9.5]
  doors: 0
  built: "2020-01-02t03:04:05z"
  latch: 4294967296
  latches: {north: up, south: 2}
  tags: [old, red]
  rows: [[1, 7], [0]]
  signs: {front: Welcome}
  notes: [{any: [1]}]
  extra: [true]
  plan: {apiVersion: v1, kind: ConfigMap, metadata: {name: plan}, data: {}}
  heating: {wood-pile: 2}
  water: {well: false}
  loft: {straw: 0}
  store: {sacks: [], oats: 1}
  vane: {shape: arrow}
  stalls: [{name: a, bedding: [], resources: {limits: {memory: 2g, cpu: "1"}}}]
  tolerations: [{key: smoke}]
status:
  conditions: [{type: Dry, status: "True"}]
