package openapi

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator/model"
)

var others = []string{
	`Base: {type: object, required: [id], properties: {id: {type: string}}}`,
	`Cat: {type: object, required: [kind], properties: {kind: {const: cat}}}`,
	`Dog: {type: object, required: [kind], properties: {kind: {enum: [dog, puppy]}}}`,
	`Loose: {type: object, properties: {kind: {type: string}}}`,
	`Sealed: {type: object, properties: {a: {}}, additionalProperties: false}`,
}

func TestSchemasTakeTheirPlainestForm(t *testing.T) {
	for name, c := range map[string]struct{ schema, want string }{
		"anything":              {`{}`, `?`},
		"nothing":               {`false`, `(never)`},
		"only null":             {`{type: "null"}`, `?(never)`},
		"null without quotes":   {`{type: [string, null]}`, `string?`},
		"nullable":              {`{type: string, enum: [a], nullable: true}`, `string?(enum=[a])`},
		"nullable item":         {`{anyOf: [{items: {type: string, nullable: true}, type: array}]}`, `array(items=string?)`},
		"nullable reference":    {`{anyOf: [{$ref: "@Base"}, {type: "null"}], description: d}`, `Base?(description=d)`},
		"null in two of oneOf":  {`{oneOf: [{type: [string, "null"]}, {type: "null"}]}`, `string`},
		"type array":            {`{type: [integer, string], minimum: 1, maxLength: 2}`, `(anyOf=[integer(minimum=1), string(maxLength=2)])`},
		"integer within number": {`{type: [integer, number]}`, `number`},
		"const":                 {`{const: 1.5}`, `number(enum=[1.5])`},
		"mixed enum":            {`{enum: [a, 1, a, null]}`, `?(enum=[a, 1])`},
		"YAML 1.2":              {`{enum: [y, NO, on]}`, `string(enum=[y, NO, on])`},
		"described members":     {`{oneOf: [{const: a, title: A}, {const: b}]}`, `string(description=- "a": A enum=[a, b] members=[(name=A value=a)])`},
		"named members": {
			`{allOf: [{enum: [1, null, 2], x-enum-varnames: [One, None, Two], x-enum-descriptions: {"2": d}}, {maximum: 3}]}`,
			`integer?(enum=[1, 2] extra=(x-enum-descriptions=(2=d) x-enum-varnames=[One, None, Two]) maximum=3 members=[(name=One value=1), (description=d name=Two value=2)])`,
		},
		"reference as properties":   {`{properties: {$ref: "@Base/properties", n: {}}}`, `?(properties=[id: string, n: ?])`},
		"property called $ref":      {`{properties: {$ref: {type: string}}}`, `?(properties=[$ref: string])`},
		"stricter bound":            {`{type: number, minimum: 1, exclusiveMinimum: 1, maximum: 3, exclusiveMaximum: 9}`, `number(exclusiveMinimum maximum=3 minimum=1)`},
		"keywords of another type":  {`{type: string, items: {}, minimum: 1}`, `string`},
		"old tuple":                 {`{type: array, items: [{type: string}], additionalItems: false}`, `array(items=(never) prefixItems=[string])`},
		"old dependencies":          {`{dependencies: {a: [c, b], d: {minProperties: 2}}}`, `?(dependentRequired=(a=[b, c]) dependentSchemas=[d: ?(minProperties=2)])`},
		"wrapper":                   {`{type: object, allOf: [{$ref: "@Base"}, {description: d}]}`, `Base(description=d)`},
		"subtype":                   {`{allOf: [{$ref: "@Base"}, {properties: {id: {maxLength: 3}, n: {type: integer}}}]}`, `object(properties=[id: string(maxLength=3), n: integer] required=[id])`},
		"reference with siblings":   {`{$ref: "@Base", minProperties: 2}`, `object(minProperties=2 properties=[id: string] required=[id])`},
		"closed part":               {`{allOf: [{$ref: "@Sealed"}, {properties: {b: {}}}]}`, `object(closed properties=[a: ?])`},
		"two patterns":              {`{allOf: [{type: string, pattern: a}, {pattern: b}]}`, `string(allOf=[?(pattern=b)] pattern=a)`},
		"no common type":            {`{allOf: [{type: string}, {type: array}]}`, `(never)`},
		"unevaluated after allOf":   {`{$ref: "@Base", unevaluatedProperties: false}`, `object(closed properties=[id: string] required=[id])`},
		"implied discriminator":     {`{anyOf: [{$ref: "@Cat"}, {$ref: "@Dog"}]}`, `object(anyOf=[Cat, Dog] discriminator=(property=kind values=[[cat], [dog, puppy]]))`},
		"repeated tag":              {`{oneOf: [{$ref: "@Cat"}, {$ref: "@Dog"}, {$ref: "@Cat"}]}`, `(oneOf=[Cat, Dog, Cat])`},
		"declared but not enforced": {`{oneOf: [{$ref: "@Cat"}, {$ref: "@Loose"}], discriminator: {propertyName: kind}}`, `(hint=(property=kind values=[[cat], [Loose]]) oneOf=[Cat, Loose])`},
		"branches that only test":   {`{type: object, properties: {a: {}}, oneOf: [{required: [a]}, {required: [b]}]}`, `object(oneOf=[?(required=[a]), ?(required=[b])] properties=[a: ?])`},
		"shared property that is repeated": {
			`{type: object, properties: {kind: {type: string}}, oneOf: [{$ref: "@Cat"}, {$ref: "@Loose"}]}`, `object(oneOf=[Cat, Loose])`,
		},
		"shared property that is new": {
			`{properties: {n: {}}, oneOf: [{$ref: "@Base"}, {$ref: "@Loose"}]}`,
			`(oneOf=[object(properties=[id: string, n: ?] required=[id] title=Base), object(properties=[kind: string, n: ?] title=Loose)])`,
		},
		"int or string": {`{x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}`, `(intOrString)`},
	} {
		t.Run(name, func(t *testing.T) {
			r := loadText(t, components("3.1.0", append([]string{"It: " + c.schema}, others...)...))
			want(t, show(r.named(t, "api", "It").Schema), c.want)
		})
	}
}

func TestWhatIsNotEnforcedIsReported(t *testing.T) {
	r := loadText(t, components("3.0.3",
		`A: {properties: {b: {items: {maxlength: 1, x-mine: 1}}}}`,
		`B: {$ref: "@A", required: [b], description: fine, nullable: true}`,
		`C: {properties: {c: {required: true}, d: {type: int}}}`,
		`D: {type: string, enum: [1, a]}`,
		`E: {type: object, discriminator: {propertyName: kind}}`,
		`F: {x-kubernetes-validations: [{rule: "true"}]}`))
	want(t, r.said(), `api.yaml:4 warning[unknown-keyword] A.b[]
api.yaml:5 warning[keyword-ignored] B
api.yaml:6 warning[invalid-keyword] C.c
api.yaml:6 warning[invalid-keyword] C.d
api.yaml:7 warning[invalid-keyword] D
api.yaml:8 warning[discriminator-not-enforced] E
api.yaml:9 warning[keyword-ignored] F`)
	want(t, show(r.named(t, "api", "B").Schema), "A?(description=fine)")
}

func TestSubtypesMayReferToTheirUnion(t *testing.T) {
	r := loadText(t, components("3.0.3",
		`Pet: {type: object, required: [kind], properties: {kind: {type: string}}, oneOf: [{$ref: "@Cat"}, {$ref: "@Dog"}], discriminator: {propertyName: kind}}`,
		`Cat: {allOf: [{$ref: "@Pet"}, {properties: {kind: {enum: [cat]}, lives: {}}}]}`,
		`Dog: {allOf: [{$ref: "@Pet"}, {properties: {kind: {enum: [dog]}}}]}`))
	want(t, r.said(), "")
	want(t, show(r.named(t, "api", "Pet").Schema), "object(discriminator=(property=kind values=[[cat], [dog]]) oneOf=[Cat, Dog])")
	want(t, show(r.named(t, "api", "Dog").Schema), "object(properties=[kind: string(enum=[dog])] required=[kind])")
}

func TestFlatteningEndsInARecursion(t *testing.T) {
	r := loadText(t, components("3.1.0", `Tree: {type: object, properties: {child: {$ref: "@Tree", required: [name]}}}`))
	want(t, show(r.named(t, "api", "Tree").Schema), "object(properties=[child: TreeChild])")
	want(t, show(r.named(t, "api", "TreeChild").Schema), "object(properties=[child: TreeChild] required=[name])")
}

func TestADenseWebStaysSmall(t *testing.T) {
	const levels = 60
	for name, next := range map[string]string{
		"properties": `{type: object, properties: {a: {$ref: "@A%[1]d", required: [x]}, b: {$ref: "@B%[1]d", required: [y]}}}`,
		"diamonds":   `{allOf: [{$ref: "@A%[1]d"}, {$ref: "@B%[1]d"}, {properties: {p: {pattern: "%[1]d"}}, not: {required: [z]}}]}`,
		"tests":      `{anyOf: [{$ref: "@A%[1]d"}, {$ref: "@B%[1]d", not: {const: %[1]d}}]}`,
		"unions":     `{properties: {p%[1]d: {}}, oneOf: [{$ref: "@A%[1]d"}, {$ref: "@B%[1]d"}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			schemas := []string{"A0: {properties: {a: {}}}", "B0: {properties: {b: {}}}"}
			for i := range levels {
				schemas = append(schemas, fmt.Sprintf("A%d: ", i+1)+fmt.Sprintf(next, i), fmt.Sprintf("B%d: ", i+1)+fmt.Sprintf(next, i))
			}
			size := 0
			for _, named := range loadText(t, components("3.1.0", schemas...)).pkg(t, "api").Types {
				named.Schema.Walk("", func(string, *model.Schema) { size++ })
			}
			if t.Logf("%d schemas", size); size > 4*levels*maxCopy {
				t.Errorf("the model has %d schemas", size)
			}
		})
	}
}

func TestNestingIsLimited(t *testing.T) {
	nested := func(depth int) string {
		return components("3.1.0", "A: "+strings.Repeat("{items: ", depth)+"{}"+strings.Repeat("}", depth))
	}
	want(t, loadText(t, nested(maxDepth)).said(), "")
	want(t, loadText(t, nested(maxDepth+1)).said(), "api.yaml:4 error[limit]")
}

func TestClosed(t *testing.T) {
	text := components("3.1.0", append([]string{
		`Sub: {allOf: [{$ref: "@Base"}, {properties: {inner: {type: object, properties: {a: {}}}}}]}`,
		`Open: {type: object, properties: {a: {}}, additionalProperties: true}`,
		`Free: {type: object}`,
		`Tested: {type: object, properties: {a: {}}, if: {properties: {a: {const: 1}}}, then: {properties: {b: {}}}}`,
	}, others...)...)
	r := loadFiles(t, files{"api.yaml": text}, Options{Closed: true}, "api.yaml")
	for name, expected := range map[string]string{
		"Sub":    "object(closed properties=[id: string, inner: object(closed properties=[a: ?])] required=[id])",
		"Open":   "object(additionalProperties=? properties=[a: ?])",
		"Free":   "object",
		"Tested": "object(if=?(properties=[a: integer(enum=[1])]) properties=[a: ?] then=?(properties=[b: ?]) unevaluatedProperties=(never))",
	} {
		want(t, show(r.named(t, "api", name).Schema), expected)
	}
}

func TestKeywordsFollowTheDraft(t *testing.T) {
	const (
		keywords = `prefixItems: [false], dependentRequired: {a: [b]}, if: false, then: false, const: 1`
		all      = `integer(enum=[1] if=(never) then=(never))`
	)
	api := func(dialect, own string) string {
		return dialect + "\n" + components("3.1.0", "Root: {"+own+"prefixItems: [false], dependentRequired: {a: [b]}}")
	}
	for name, c := range map[string]struct {
		document, want string
		ignored        int
	}{
		"draft 4":           {`{$schema: "http://json-schema.org/draft-04/schema#", ` + keywords + `}`, `?`, 5},
		"draft 6":           {`{$schema: "http://json-schema.org/draft-06/schema#", ` + keywords + `}`, `integer(enum=[1])`, 4},
		"draft 7":           {`{$schema: "http://json-schema.org/draft-07/schema#", ` + keywords + `}`, all, 2},
		"2019-09":           {`{$schema: "https://json-schema.org/draft/2019-09/schema", ` + keywords + `}`, all, 1},
		"2020-12":           {`{$schema: "https://json-schema.org/draft/2020-12/schema", ` + keywords + `}`, all, 0},
		"jsonSchemaDialect": {api(`jsonSchemaDialect: "http://json-schema.org/draft-07/schema#"`, ""), `?`, 2},
		"a schema's own": {
			api(`jsonSchemaDialect: "http://json-schema.org/draft-07/schema#"`, `$schema: "https://json-schema.org/draft/2019-09/schema", `),
			`?(dependentRequired=(a=[b]))`, 1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := loadText(t, c.document)
			want(t, show(r.named(t, "api", "Root").Schema), c.want)
			if got := strings.Count(r.said(), "keyword-ignored"); got != c.ignored {
				t.Errorf("want %d keywords ignored, got:\n%s", c.ignored, r.said())
			}
		})
	}
}

func TestAMapOfPropertiesMayReferToItself(t *testing.T) {
	r := loadText(t, `{x-fields: {size: {type: integer}, next: {properties: {$ref: "#/x-fields"}}}, properties: {$ref: "#/x-fields"}}`)
	want(t, show(r.named(t, "api", "Root").Schema), `?(extra=(x-fields=(next=(properties=($ref=#/x-fields)) size=integer)) properties=[next: XFieldsNext?, size: integer])`)
	want(t, show(r.named(t, "api", "XFieldsNext").Schema), `?(properties=[next: XFieldsNext?, size: integer])`)
}

func TestAnEnumOfItemsOnAListTakesNoList(t *testing.T) {
	for edition, expected := range map[int]string{1: `(never)`, 2: `array(items=string not=())`} {
		r := loadFiles(t, files{"api.yaml": `{type: array, items: {type: string}, enum: [a]}`}, Options{Edition: edition, Package: "api"}, "api.yaml")
		want(t, show(r.named(t, "api", "Root").Schema), expected)
		if !strings.Contains(fmt.Sprint(r.diagnostics), "belongs on items") {
			t.Errorf("the warnings do not say where the enum belongs: %v", r.diagnostics)
		}
	}
}

func TestTypesKnowWhichWayTheyTravel(t *testing.T) {
	body := func(name string) string {
		return `{content: {application/json: {schema: {$ref: "#/components/schemas/` + name + `"}}}}`
	}
	r := loadText(t, `paths:
  /a:
    parameters: [{name: q, in: query, schema: {type: array, items: {$ref: "#/components/schemas/Query"}}}]
    post:
      requestBody: `+body("Both")+`
      responses: {"200": `+body("Both")+`, "404": `+body("Fault")+`}
      callbacks: {done: {url: {post: {requestBody: `+body("Event")+`, responses: {"200": `+body("Receipt")+`}}}}}
`+components("3.1.0",
		`Both: {allOf: [{$ref: "@Parent"}], properties: {id: {$ref: "@ID", readOnly: true}, key: {$ref: "@Key"}}}`, `Key: {writeOnly: true}`,
		`Fault: {discriminator: {propertyName: kind}}`, `Timeout: {allOf: [{$ref: "@Fault"}]}`,
		`Parent: {}`, `ID: {}`, `Query: {}`, `Event: {}`, `Receipt: {}`, `Unused: {}`))
	var sent, received []string
	for _, named := range r.pkg(t, "api").Types {
		if named.InRequests {
			sent = append(sent, named.Name)
		}
		if named.InResponses {
			received = append(received, named.Name)
		}
	}
	want(t, strings.Join(sent, " "), "Both Key Parent Query Receipt")
	want(t, strings.Join(received, " "), "Both Event Fault ID Parent Timeout")
}
