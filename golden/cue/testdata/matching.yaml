# Schemas that the empty object or list does not fit, and some that nothing fits.
openapi: 3.1.0
info: {title: Matching, version: "1"}
components:
  schemas:
    Either:
      type: object
      additionalProperties: false
      properties: {a: {type: integer}, b: {type: integer}}
      anyOf: [{required: [a]}, {required: [b]}]
      not: {required: [a, b]}
    Negated: {type: object, properties: {a: {type: [integer, string]}}, not: {properties: {a: {type: string}}}}
    Counted:
      type: object
      properties: {a: {type: integer}, b: {type: integer}}
      oneOf: [{properties: {a: {minimum: 3}}}, {properties: {b: {minimum: 3}}}]
    Conditional: {type: object, properties: {a: {type: boolean}}, if: {properties: {a: {const: true}}}, then: false}
    Dependent:
      type: object
      required: [a]
      properties: {a: {type: string}, b: {type: string}, c: {type: string}}
      dependentRequired: {a: [b]}
      dependentSchemas: {b: {not: {required: [c]}}}
    Containing: {type: array, items: {type: integer}, contains: {minimum: 3}}
    Mixed: {type: array, items: {type: [integer, string]}, not: {items: {type: string}}}
    Holder:
      type: object
      required: [list, either]
      properties:
        list: {type: array, items: {type: [integer, string]}, not: {items: {type: string}}}
        either: {oneOf: [{$ref: "#/components/schemas/Either"}, {$ref: "#/components/schemas/Dependent"}]}
        other: {anyOf: [{$ref: "#/components/schemas/Negated"}, {$ref: "#/components/schemas/Counted"}]}
    Impossible: {const: x, not: {type: string}}
    Indivisible: {enum: [1, 3], multipleOf: 2}
