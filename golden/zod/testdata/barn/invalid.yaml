{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn_1"}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": ""}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"generateName": "barn."}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"generateName": "barn_-"}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"generateName": "shed-"}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn", "generateName": "X"}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn", "namespace": "a.b"}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn", "labels": {"a b": null}}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn", "labels": {"a": "1.2.3+build5"}}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn", "annotations": {"a/b/c": ""}}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn", "finalizers": [null]}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn", "ownerReferences": [{"name": "a"}]}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn", "ownerReferences": [null]}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn"}, "spec": {"stalls": [], "hands": -1}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn"}, "spec": {"stalls": []}, "status": {"hands": 2147483648}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn"}, "spec": {"stalls": []}, "status": {"hands": null}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn"}, "spec": {"stalls": []}, "status": {"hands": "1"}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn"}, "spec": {"stalls": []}, "status": {"selector": 1}}
