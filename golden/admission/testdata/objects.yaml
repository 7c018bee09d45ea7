apiVersion: example.com/v1
kind: Scale
metadata: {name: a}
spec: {beyondFloat: 1.5}
---
apiVersion: example.com/v1
kind: Scale
metadata: {name: a}
spec: {beyondInt64: 5}
---
apiVersion: example.com/v1
kind: Scale
metadata: {name: a}
spec: {beyondInt64: 5.5, cut: 0, halves: 1.5, cents: 0.3, thirds: 3}
---
apiVersion: example.com/v1
kind: Scale
metadata: {name: a}
spec: {halves: 2, cents: 19.99, level: 1.5}
---
apiVersion: example.com/v1
kind: Scale
metadata: {name: a}
spec: {letter: 65, nothing: {}, anything: {a: null, b: [1]}, count: 3}
status: {count: 2, selector: a=b}
---
apiVersion: example.com/v1
kind: Scale
metadata: {name: a}
spec: {count: null, maybe: null, nothing: {a: {b: 1}}, address: 7}
---
apiVersion: example.com/v1
kind: Ratchet
metadata: {name: a}
spec: {near: 4, plain: [0]}
---
apiVersion: example.com/v1
kind: Ratchet
metadata: {name: a}
spec: {far: away, tags: [b, c], limits: {a: 1, b: 3}}
status: {phase: Up}
---
apiVersion: example.com/v1
kind: Ratchet
metadata: {name: a}
spec: {plain: [2, 4], keyed: [{name: a, weight: 2}, {name: a, port: 2, weight: 3}], loose: {size: 1, other: [1]}}
---
apiVersion: example.com/v1
kind: Ratchet
metadata: {name: a}
spec: {near: 12, plain: [1, -2], loose: {size: 0, other: 1}, limits: {a: 7, b: 2}}
status: {phase: Lost}
---
apiVersion: example.com/v1
kind: Ratchet
metadata: {name: a}
spec: {near: 4, tags: [a, b, b], keyed: [{name: a, port: 1, weight: 0}, {name: a, port: 1}]}
---
apiVersion: example.com/v1
kind: Wrapper
metadata: {name: a}
spec: {loose: {apiVersion: v1, kind: Pod, metadata: {name: A_b, labels: {a: null}}, x: 1}, byName: {a.b: {apiVersion: v1, kind: Pod, metadata: {name: p, labels: {a: b}}}}}
---
apiVersion: example.com/v1
kind: Wrapper
metadata: {name: a}
spec: {loose: {apiVersion: a/b/c, kind: 9x, metadata: {name: a/b, namespace: A, generation: -1, nmae: x}}}
---
apiVersion: example.com/v1
kind: Wrapper
metadata: {name: a}
spec: {byName: {a: {apiVersion: v1, kind: Pod, metadata: {labels: {a: long}}}, b: {kind: null}}}
---
apiVersion: example.com/v1
kind: Wrapper
metadata: {name: a}
spec: {loose: {apiVersion: null, kind: Pod}}
---
apiVersion: example.com/v1
kind: Wrapper
metadata:
  generateName: a.-
  finalizers: [orphan, foregroundDeletion]
  ownerReferences: [{apiVersion: v1, kind: Event, name: e, uid: u, controller: true}, {apiVersion: a/, controller: true}]
  managedFields: [{fieldsType: V2}, {operation: Patch, manager: "a\tb"}]
