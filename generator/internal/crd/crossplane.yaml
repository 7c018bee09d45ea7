# The fields that Crossplane adds to the CRDs that it makes from an XRD, in the groups that xrd.go combines.
selection:
  compositionRef:
    description: The Composition that this resource is made from.
    type: object
    required: [name]
    properties: {name: {type: string, description: The name of the Composition.}}
  compositionSelector:
    description: Picks the Composition by its labels.
    type: object
    required: [matchLabels]
    properties:
      matchLabels: &labels {type: object, additionalProperties: {type: string}}
  compositionRevisionRef:
    description: The revision of the Composition that is in use.
    type: object
    required: [name]
    properties: {name: {type: string, description: The name of the CompositionRevision.}}
  compositionRevisionSelector:
    description: Picks the revision of the Composition by its labels.
    type: object
    required: [matchLabels]
    properties: {matchLabels: *labels}
  compositionUpdatePolicy:
    description: Whether the resource moves to new revisions of its Composition by itself.
    type: string
    enum: [Automatic, Manual]
composite:
  resourceRefs:
    description: The resources that this one is composed of.
    type: array
    x-kubernetes-list-type: atomic
    items:
      type: object
      required: [apiVersion, kind]
      properties: {apiVersion: &text {type: string}, kind: *text, name: *text, namespace: *text}
legacyComposite:
  claimRef:
    description: The claim that this resource is bound to.
    type: object
    required: [apiVersion, kind, name, namespace]
    properties: {apiVersion: *text, kind: *text, name: *text, namespace: *text}
  writeConnectionSecretToRef:
    description: The Secret that receives the connection details.
    type: object
    required: [name, namespace]
    properties: {name: *text, namespace: *text}
claim:
  compositeDeletePolicy:
    description: How the composite resource is deleted along with this claim.
    type: string
    enum: [Background, Foreground]
  resourceRef:
    description: The composite resource that this claim is bound to.
    type: object
    required: [apiVersion, kind, name]
    properties: {apiVersion: *text, kind: *text, name: *text}
  writeConnectionSecretToRef:
    description: The Secret in the claim's namespace that receives the connection details.
    type: object
    required: [name]
    properties: {name: *text}
legacy:
  publishConnectionDetailsTo:
    description: The secret store that receives the connection details. Crossplane 2 has no such stores.
    type: object
    required: [name]
    properties:
      name: *text
      configRef: {type: object, default: {name: default}, properties: {name: *text}}
      metadata: {type: object, properties: {annotations: *labels, labels: *labels, type: *text}}
status:
  conditions:
    description: What Crossplane has observed of the resource.
    type: array
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [type]
    items:
      type: object
      required: [lastTransitionTime, reason, status, type]
      properties:
        lastTransitionTime: &time {type: string, format: date-time}
        message: *text
        observedGeneration: {type: integer, format: int64}
        reason: *text
        status: *text
        type: *text
legacyStatus:
  claimConditionTypes:
    description: The types of the conditions that are copied to the claim.
    type: array
    x-kubernetes-list-type: set
    items: *text
  connectionDetails:
    description: When the connection details were last published.
    type: object
    properties: {lastPublishedTime: *time}
