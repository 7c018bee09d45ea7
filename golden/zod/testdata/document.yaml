openapi: 3.1.0
info: {title: Kennel, version: "1"}
components:
  schemas:
    Pet:
      oneOf: [{$ref: "#/components/schemas/Cat"}, {$ref: "#/components/schemas/Dog"}, {$ref: "#/components/schemas/Litter"}]
      discriminator:
        propertyName: species
        mapping: {cat: "#/components/schemas/Cat", dog: "#/components/schemas/Dog", hound: "#/components/schemas/Dog", litter: "#/components/schemas/Litter"}
    Cat:
      type: object
      required: [species]
      properties:
        species: {const: cat}
        lives: {type: integer, minimum: 1, default: 9}
    Dog:
      type: [object, "null"]
      required: [species, bark]
      minProperties: 3
      properties:
        species: {type: string, enum: [dog, hound]}
        bark: {type: boolean}
    Litter:
      type: object
      required: [species, young]
      additionalProperties: false
      properties:
        species: {const: litter}
        young: {type: array, items: {$ref: "#/components/schemas/Pet"}}
    Shape:
      required: [form]
      oneOf:
      - {type: object, required: [radius], properties: {form: {const: circle}, radius: {type: number}}}
      - {type: object, required: [side], properties: {form: {const: square}, side: {type: number}}}
    Toy:
      oneOf: [{$ref: "#/components/schemas/Ball"}, {$ref: "#/components/schemas/Rope"}]
      discriminator: {propertyName: sort}
    Ball: {type: object, properties: {sort: {type: string}, size: {type: integer}}}
    Rope: {type: object, properties: {sort: {type: string}, length: {type: integer}}}
    Puppy: {$ref: "#/components/schemas/Dog"}
    Kitten: {$ref: "#/components/schemas/Cat"}
    Tree:
      anyOf: [{type: string}, {type: array, items: {$ref: "#/components/schemas/Tree"}}]
    Contact:
      oneOf:
      - {type: object, required: [phone], properties: {phone: {type: string}}}
      - {type: object, required: [mail], properties: {mail: {type: string}}}
    Point: {type: array, minItems: 2, prefixItems: [{type: number}, {type: number}], items: false}
    Row: {type: array, prefixItems: [{type: string}, {type: [integer, "null"]}], items: {type: boolean}}
    Headers:
      type: object
      properties: {host: {type: string}}
      patternProperties: {"^x-": {type: integer}}
      additionalProperties: {type: boolean}
    Price: {type: number, multipleOf: 0.01}
    Untyped: {required: [name], properties: {name: {type: string}}}
    # Unions and cycles whose TypeScript type is a plain string, enum, number or list.
    Collar:
      type: object
      properties:
        tag: {anyOf: [{type: string, maxLength: 2}, {type: string, pattern: ^x}]}
        colour: {oneOf: [{const: red}, {const: blue}]}
        size: {oneOf: [{type: integer, maximum: 3}, {type: number, minimum: 9}]}
        bells: {anyOf: [{type: array, maxItems: 1, items: {type: string}}, {type: array, items: {type: string, maxLength: 1}}]}
        spare: {oneOf: [{$ref: "#/components/schemas/Dog"}, {type: "null"}]}
        owner: {$ref: "#/components/schemas/Untyped"}
    Pack: {type: array, items: {$ref: "#/components/schemas/Wolf"}}
    Wolf: {type: object, properties: {cubs: {$ref: "#/components/schemas/Pack"}, dens: {$ref: "#/components/schemas/Dens"}}}
    Dens: {type: object, additionalProperties: {$ref: "#/components/schemas/Pack"}}
    Branch: {anyOf: [{type: "null"}, {type: string}, {type: array, items: {$ref: "#/components/schemas/Branch"}}]}
    # Names that TypeScript, or the names that are derived from others, already use.
    Array: {type: array, items: {$ref: "#/components/schemas/Record"}}
    Record: {type: object, additionalProperties: {$ref: "#/components/schemas/Object"}}
    Object: {type: object, properties: {toString: {type: string}}}
    CatInput: {type: string}
    CatBase: {type: boolean}
    CatSchema: {type: integer}
