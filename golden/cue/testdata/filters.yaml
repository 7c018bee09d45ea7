openapi: 3.1.0
info: {title: Filters, version: "1"}
components:
  schemas:
    Is: {type: object, required: [is], properties: {op: {type: string}, is: {type: string}}}
    Closed:
      oneOf:
      - {type: object, required: [not], additionalProperties: false, properties: {op: {type: string}, not: {$ref: "#/components/schemas/Closed"}}}
      - {$ref: "#/components/schemas/Is"}
    Open:
      anyOf:
      - {type: object, required: [not], properties: {not: {$ref: "#/components/schemas/Open"}}}
      - {$ref: "#/components/schemas/Is"}
    Tagged:
      oneOf:
      - {type: object, required: [op], properties: {op: {const: not}, not: {$ref: "#/components/schemas/Tagged"}}}
      - {type: object, required: [op], properties: {op: {const: is}, is: {type: string}}}
    Listed:
      anyOf:
      - {type: object, required: [all], properties: {all: {type: array, items: {$ref: "#/components/schemas/Listed"}}}}
      - {$ref: "#/components/schemas/Is"}
    Loose:
      anyOf:
      - {type: object, properties: {not: {$ref: "#/components/schemas/Loose"}}}
      - {$ref: "#/components/schemas/Is"}
