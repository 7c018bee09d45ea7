swagger: "2.0"
info: {title: Aviary, version: "1", description: Kinds as an API server describes those that were made from Go types.}
paths:
  /apis/birds.example.com/v1/perches:
    get:
      x-kubernetes-group-version-kind: {group: birds.example.com, version: v1, kind: Perch}
      responses: {"200": {description: OK}}
  /apis/birds.example.com/v1/namespaces/{namespace}/perches/{name}/status:
    put:
      operationId: replacePerchStatus
      x-kubernetes-group-version-kind: {group: birds.example.com, version: v1, kind: Perch}
      parameters:
        - {name: body, in: body, schema: {$ref: "#/definitions/com.example.api.birds.v1.Perch"}}
      responses:
        "200":
          description: OK
          schema: {type: object, properties: {changed: {type: boolean}}}
  /api/v1/flocks/{name}:
    get:
      x-kubernetes-group-version-kind: {group: "", version: v1, kind: Flock}
      responses: {"200": {description: OK}}
definitions:
  com.example.api.birds.v1.Perch:
    description: A Perch is a place to sit.
    type: object
    x-kubernetes-group-version-kind: [{group: birds.example.com, version: v1, kind: Perch}]
    properties:
      apiVersion: {type: string}
      kind: {type: string}
      metadata: {$ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"}
      spec:
        default: {}
        allOf: [{$ref: "#/definitions/com.example.api.birds.v1.Spec"}]
      status: {type: object, properties: {taken: {type: boolean}}}
  com.example.api.birds.v1.Spec:
    type: object
    required: [wood]
    properties:
      wood: {type: string, default: ""}
      side: {type: string, default: south}
      load: {$ref: "#/definitions/io.k8s.apimachinery.pkg.api.resource.Quantity"}
      slot: {$ref: "#/definitions/io.k8s.apimachinery.pkg.util.intstr.IntOrString"}
      decoration: {$ref: "#/definitions/io.k8s.apimachinery.pkg.runtime.RawExtension"}
      visitors: {type: array, items: {type: string}, x-kubernetes-list-type: set}
      owner: {type: string, x-nullable: true}
  com.example.api.core.v1.Flock:
    type: object
    x-kubernetes-group-version-kind: [{group: "", version: v1, kind: Flock}]
    properties:
      metadata: {$ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"}
      spec: {$ref: "#/definitions/com.example.api.core.v1.Spec"}
  com.example.api.core.v1.Spec:
    type: object
    properties:
      perches: {type: array, items: {$ref: "#/definitions/com.example.api.birds.v1.Perch"}}
  io.k8s.apimachinery.pkg.api.resource.Quantity: {type: string}
  io.k8s.apimachinery.pkg.util.intstr.IntOrString: {type: string, format: int-or-string}
  io.k8s.apimachinery.pkg.runtime.RawExtension: {type: object}
  io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta:
    type: object
    properties:
      name: {type: string}
      namespace: {type: string}
      labels: {type: object, additionalProperties: {type: string}}
