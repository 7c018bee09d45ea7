{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, keys: {__proto__: a}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, keys: {__proto__: {stray: 1}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, maps: {bare: {__proto__: a}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, maps: {texts: {__proto__: 1}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, neededKeys: {constructor: b, anything: 0}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, neededKeys: {__proto__: a, anything: 0}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, neededKeys: {__proto__: a, constructor: b}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, neededKeys: {__proto__: a, constructor: b, anything: null}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, maps: {texts: {gone: null}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, maps: {needsKey: {key: null}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, maps: {untyped: {a: [{b: 1}]}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, maps: {closed: {a: 1}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, maps: {closed: {a: null}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, maps: {bare: {a: null}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, lists: {sets: [{a: 1}, {b: 0, a: 1}]}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, lists: {sets: [{a: 1}, {a: 1, stray: 1}]}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, lists: {ports: [{port: 80}, {port: 80, protocol: TCP}]}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, nulls: {member: null}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, nulls: {defaultMember: null}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, nulls: {checked: web}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, numbers: {small: 2147483648}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, numbers: {large: 1.0e+19}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, numbers: {single: 1.0e+39}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, numbers: {aboveHalf: 2}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, numbers: {aboveHalf: 0.4}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, numbers: {belowHalf: -2}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, numbers: {cents: 1}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, numbers: {cents: 0.015}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, numbers: {strides: 5}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, numbers: {unreachable: 1}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, numbers: {port: 0}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, texts: {two: 😀}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, texts: {member: bb}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, texts: {listMember: [2, 1]}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, untyped: a}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, untyped: {size: a}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, untyped: {inner: {stray: 1}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, choice: {size: 2}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, choice: {mode: a, size: 2}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, choice: {mode: manual, size: 3}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, choice: {tags: [null]}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, choice: {size: 1, note: null}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, range: {least: 10}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, range: {most: 100}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: taken}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: far-too-long-a-name}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a, stray: 1}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a, labels: {a: 1}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a, creationTimestamp: soon}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: a/b/c, kind: Pod}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: "", kind: Pod}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: A_b}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: null}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {stray: 1}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {name: a/b}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {name: ".."}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {generateName: "%"}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {namespace: A}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {generation: -1}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {labels: {a: "not a value"}}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {labels: {a/b/c: d}}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {labels: {A.b/c: d}}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {annotations: {"not a key": a}}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {finalizers: [null]}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {finalizers: [orphan, foregroundDeletion]}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {creationTimestamp: "2023-02-29T00:00:00Z"}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {ownerReferences: [{apiVersion: v1, kind: Pod, name: a}]}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {ownerReferences: [{apiVersion: v1, kind: Event, name: a, uid: b}]}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {ownerReferences: [{apiVersion: a/, kind: Pod, name: a, uid: b}]}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {ownerReferences: [{apiVersion: v1, kind: Pod, name: a, uid: b, controller: true}, {apiVersion: v1, kind: Pod, name: a, uid: b, controller: true}]}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {managedFields: [{manager: a}]}}}
---
{apiVersion: example.com/v1, kind: Corner, metadata: {name: a}, payload: {apiVersion: v1, kind: Pod, metadata: {managedFields: [{operation: Apply, manager: "a\tb"}]}}}
