apiVersion: example.com/v1
kind: Test
metadata: {name: keys, namespace: default}
name: own
getName: getter
Name: unknown twin
Spec: [unknown, twin]
spec: {"a,b": [], "-": 0, "": false, 'say "hi"': hi, "back`tick\\": null, "line\nbreak": "", größe: 1, 名前: x, url: a, Url: b, URL: c}
open: {mode: declared, Mode: unknown, MODE: null, additionalProperties: 1, deep: {big: 9007199254740993, list: [null, 1.5]}}
---
apiVersion: example.com/v1
kind: Test
metadata: {name: values, namespace: default}
wide: {count: 9223372036854775807, small: -2147483648, bytes: 1099511627776, free: null}
nested:
  grid: [[], [null, 0]]
  maybe: null
  groups: {none: null, empty: [], some: [null, {}, {at: null}, {at: "2024-02-29T10:00:00.250+02:00", blob: aGk=}]}
  sizes: {none: null, number: 1024, text: 0.5Gi}
---
apiVersion: example.com/v1
kind: Nullable
metadata: {name: root}
value: null
