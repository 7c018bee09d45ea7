{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn"}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"generateName": "barn-"}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"generateName": "barnaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-"}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn", "generateName": "x.-"}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn", "namespace": "", "labels": {"a.b/c": null, "d": ""}, "annotations": {"Example.COM/a": "+"}}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn", "finalizers": ["a/b"]}, "spec": {"stalls": []}}
---
{"apiVersion": "farm.example.com/v1", "kind": "Barn", "metadata": {"name": "barn"}, "spec": {"stalls": []}, "status": {"hands": 2147483647, "selector": "a"}}
