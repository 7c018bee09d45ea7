{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"name": "a"}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"name": "xa"}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"name": "My_App"}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"name": ""}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"name": "a.b"}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"name": "abcdefghijk"}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"generateName": "ab-"}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"generateName": "xa-"}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"generateName": "abcdef-"}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"generateName": "A-"}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"name": "a", "generateName": "xabcdefgh-"}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"name": "a", "namespace": "A"}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"name": "a", "namespace": ""}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"name": "a"}, "spec": {"replicas": 0}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"name": "a"}, "spec": {"replicas": -1}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"name": "a"}, "spec": {"replicas": 2147483648}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"name": "a"}, "spec": {"replicas": null}}
---
{"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"name": "a"}, "status": {"replicas": -1}}
---
{"apiVersion": "example.com/v1", "kind": "Port"}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"namespace": "A"}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"name": "", "generateName": "a"}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"labels": {"a.b/c": "1.2.3"}}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"labels": {"a": "1.2.3+build5"}}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"labels": {"A.b/c": ""}}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"annotations": {"A.b/c": "+"}}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"annotations": {"a b": ""}}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"finalizers": ["a.b/c", "orphan"]}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"finalizers": ["a b"]}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"finalizers": ["orphan", "foregroundDeletion"]}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"ownerReferences": [{"apiVersion": "v1", "kind": "Pod", "name": "a", "uid": "1", "controller": true}, {"apiVersion": "v1", "kind": "Pod", "name": "a", "uid": "1"}]}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"ownerReferences": [{"apiVersion": "v1", "kind": "Pod", "name": "a", "uid": "1", "controller": true}, {"apiVersion": "v1", "kind": "Pod", "name": "a", "uid": "1", "controller": true}]}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"ownerReferences": [{"name": "a"}]}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"managedFields": [{"operation": "Apply"}]}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"managedFields": [{"operation": "Delete"}]}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"name": "a"}, "spec": {"size": {"wanted": 1}}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"name": "a"}, "spec": {"size": {"wanted": -1}}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"name": "a"}, "spec": {"size": {"wanted": "1"}}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"name": "a"}, "spec": {"size": 3}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"name": "a"}, "spec": {"size": null}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"name": "a"}, "status": {"size": 1, "selector": "a=b"}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"name": "a"}, "status": {"size": -1}}
---
{"apiVersion": "example.com/v1", "kind": "Port", "metadata": {"name": "a"}, "status": {"selector": 1}}
