{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, keys: {}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, keys: {__proto__: {}, constructor: a, toString: 1, then: b, "": true}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, keys: {__proto__: null, constructor: null, valueOf: null}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, neededKeys: {__proto__: a, constructor: b, anything: 0}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, maps: {texts: {__proto__: a, constructor: b, gone: null}, nullable: {a: null}, defaulted: {a: null}, needsKey: {key: a}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, maps: {untyped: {a: null, b: [1, {}]}, free: {a: null, b: {c: null}}, kept: {a: null, __proto__: {b: 1}}, bare: {}, closed: {}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, lists: {defaulted: [null, {size: 1}], free: [null, 1], kept: [{name: a, other: 1}], sets: [{a: 1}, {a: 1, b: 1}]}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, lists: {ports: [{port: 80}, {port: "80"}, {port: 80, protocol: UDP}]}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, nulls: {member: a, struct: null, free: null, checked: null}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, defaults: {}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, numbers: {small: -2147483648, large: 9223372036854775807, single: 3.4e+38, open: 1, aboveHalf: 0, belowHalf: 0}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, numbers: {large: -9223372036854775808, even: -4, cents: 19.99, strides: 4, port: abc, aboveHalf: 2.4, belowHalf: -2.4}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, numbers: {large: 9007199254740993, cents: 0.3, strides: 7.5, port: 1000}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, texts: {two: 😀😀, member: a, listMember: [1, 2], structMember: {}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, untyped: {other: 1, inner: {name: a}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, untyped: [{a: 1}]}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, untyped: ab}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, choice: {mode: null, size: 1, tags: [a]}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, choice: {mode: manual, size: 2}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, choice: {tags: [null], note: null}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, range: {least: 1, team: a}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a, creationTimestamp: null, annotations: null, labels: {a: null}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: a/b, kind: Some-Kind, spec: {a: null}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {name: "", namespace: "", generation: 0, labels: {}, finalizers: [], creationTimestamp: null, deletionGracePeriodSeconds: 0}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {name: A_b, generateName: "..", namespace: a, labels: {a.b/c: null}, annotations: {A.B/c: "any thing"}, finalizers: [orphan]}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {deletionTimestamp: "2024-03-01T00:30:00.9+02:00", creationTimestamp: "0001-01-01T00:00:00Z"}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {ownerReferences: [{apiVersion: v1, kind: Pod, name: a, uid: b, controller: true}, {apiVersion: v1, kind: Pod, name: a, uid: b, controller: false}]}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {managedFields: [{operation: Apply, manager: "", time: "2024-03-01T00:30:00-01:00", fieldsV1: {"f:a": {}}}]}}}
