openapi: 3.1.0
info: {title: Zoo, version: "1"}
paths: {}
components:
  schemas:
    Cat:
      type: object
      required: [species]
      properties: {species: {type: string}, lives: {type: integer}}
    Dog:
      type: object
      required: [species]
      properties: {species: {type: string}, tricks: {type: array, items: {type: string}}}
    Animal:
      oneOf: [{$ref: "#/components/schemas/Cat"}, {$ref: "#/components/schemas/Dog"}]
      discriminator:
        propertyName: species
        mapping: {cat: "#/components/schemas/Cat", dog: "#/components/schemas/Dog"}
    Resident:
      anyOf: [{$ref: "#/components/schemas/Cat"}, {$ref: "#/components/schemas/Dog"}]
    Size: {type: string, enum: [small, large]}
    Portion:
      anyOf:
      - {type: number}
      - {type: integer}
      - {type: string}
      - {$ref: "#/components/schemas/Size"}
      - {type: array, items: {type: string}}
      - {type: array, items: {$ref: "#/components/schemas/Cat"}}
      - {type: "null"}
    All:
      type: object
      required: [op, of]
      properties: {op: {const: all}, of: {type: array, items: {$ref: "#/components/schemas/Filter"}}}
    Any:
      type: object
      required: [op, of]
      properties: {op: {const: any}, of: {type: array, items: {$ref: "#/components/schemas/Filter"}}}
    Filter:
      oneOf: [{$ref: "#/components/schemas/All"}, {$ref: "#/components/schemas/Any"}, {type: string}]
    Keeper:
      type: object
      required: [id, name]
      properties:
        id: {type: integer, readOnly: true}
        name: {type: string}
      additionalProperties: {type: integer}
    Place:
      type: array
      prefixItems: [{type: number, title: latitude}, {type: number, title: longitude}, {type: [string, "null"]}]
      minItems: 2
      items: {$ref: "#/components/schemas/Cat"}
    Pair:
      type: array
      prefixItems: [{type: string}, {$ref: "#/components/schemas/Pair"}]
      items: false
    Egg:
      type: object
      required: [hen]
      properties: {hen: {$ref: "#/components/schemas/Hen"}}
    Hen:
      type: object
      required: [egg]
      properties: {egg: {$ref: "#/components/schemas/Nest"}}
    Nest: {$ref: "#/components/schemas/Egg"}
    Tree: {type: object, additionalProperties: {$ref: "#/components/schemas/Tree"}}
    Anything: {}
    Sign: {properties: {text: {type: string}}}
    Nullable: {type: object, properties: {note: {type: [string, "null"]}}}
    SizeSmall: {type: boolean}
    Park:
      type: object
      properties:
        pens: {type: object, additionalProperties: {type: array, items: {$ref: "#/components/schemas/Animal"}}}
    Badge:
      type: object
      required: [colours, ratio, shape, worn]
      properties:
        colours: {type: array, items: {type: string}, const: [red]}
        ratio: {const: 0.5}
        shape: {const: {sides: 3}}
        worn: {const: true}
