package zod

import (
	"strings"
	"unicode"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
)

// pure lets a bundler drop a schema that goes unused. The arguments of the call that follows must be free of calls.
const pure = "/* @__PURE__ */ "

func (p *printer) declareTypes(t *model.Type) {
	names := p.namesOf(t)
	p.printf("\n")
	p.parsed.Declare(&p.body, names.parsed, t)
	if p.layout.defaulted[t] {
		p.printf("\n")
		p.input.Declare(&p.body, names.input, t)
	} else {
		p.printf("export type %s = %s;\n", names.input, names.parsed)
	}
	p.printf("\n")
}

func (p *printer) declareSchemas(t *model.Type) {
	s, name := t.Schema, p.namesOf(t).schema
	if typescript.IsStruct(s) {
		p.declareStruct(t)
		return
	}
	var expression string
	if t.Recursive && !isEagerInCycle(t) {
		if expression = p.k("lazy", thunk(p.nonNull(s, t.Path))); typescript.TakesNull(s) {
			expression += ".nullable()"
		}
	} else {
		expression = p.schema(s, t.Path, typescript.TakesNull(s))
	}
	expression = p.described(expression, s)
	p.documentSchema(t)
	if typescript.IsLiterals(s) {
		// The inferred type is cheap, and has the enum's options.
		p.printf("export const %s = %s%s;\n", name, pure, p.k("define", thunk(expression)))
		return
	}
	p.declare(name, "k.SchemaOf"+p.typeArguments(t, ""), p.k("typed", thunk(expression)))
}

// declareStruct declares the base, which is a plain object, and the schema, which adds what concerns the whole value.
func (p *printer) declareStruct(t *model.Type) {
	s, names := t.Schema, p.namesOf(t)
	wrapped := isWrapped(t)
	annotation := "k.ObjectSchema" + p.typeArguments(t, "")
	if wrapped {
		annotation = "k.ObjectSchema" + p.typeArguments(t, " & {}")
	}

	var base, whole string
	if s.Ref != nil {
		base = p.k("typed", thunk(p.namesOf(s.Ref).base))
		whole = p.k("typed", thunk(p.reference(s.Ref, typescript.TakesNull(s))))
	} else {
		base = p.object(s, t.Path, t.Kind, typescript.TakesNull(s))
		if whole = p.refined(names.base, s, t.Path, t.Kind); wrapped {
			whole = p.k("typed", thunk(p.described(whole+".nullable()", s)))
		}
	}
	if whole == names.base {
		p.documentSchema(t)
		p.declare(names.schema, annotation, base)
		p.printf("export const %s = %s;\n", names.base, names.schema)
		return
	}

	p.printf("/** The fields of `%s`, without the checks of the whole. */\n", names.schema)
	p.declare(names.base, annotation, base)
	p.printf("\n")
	if wrapped {
		annotation, p.usesZod = "z.ZodNullable<"+annotation+">", true
	}
	p.documentSchema(t)
	p.declare(names.schema, annotation, whole)
}

// isWrapped reports whether a struct's schema is a nullable one around its object.
func isWrapped(t *model.Type) bool {
	return typescript.IsStruct(t.Schema) && typescript.TakesNull(t.Schema) && !typescript.IsTypelessStruct(t.Schema)
}

func (p *printer) declare(name, annotation, expression string) {
	p.printf("export const %s: %s = %s%s;\n", name, annotation, pure, expression)
}

func (p *printer) typeArguments(t *model.Type, suffix string) string {
	names := p.namesOf(t)
	if p.layout.defaulted[t] {
		return "<" + names.parsed + suffix + ", " + names.input + suffix + ">"
	}
	return "<" + names.parsed + suffix + ">"
}

func (p *printer) documentSchema(t *model.Type) {
	if t.Kind == nil && !t.Schema.Deprecated {
		return
	}
	var doc typescript.Doc
	for _, tag := range typescript.DescribeType(t).Tags {
		if tag.Name == "deprecated" {
			doc.Tags = append(doc.Tags, tag)
		}
	}
	if t.Kind != nil {
		doc.Add("Checks " + p.namesOf(t).parsed + " objects as the API server does on a create, and gives what it would store.")
	}
	doc.Write(&p.body, "")
}

// described adds a schema's description to its expression, if descriptions are kept at run time.
func (p *printer) described(expression string, s *model.Schema) string {
	if text := p.description(s); text != "" {
		return expression + ".describe(" + text + ")"
	}
	return expression
}

// description gives a string literal, or "".
func (p *printer) description(s *model.Schema) string {
	if !p.options.Describe {
		return ""
	}
	if text := strings.TrimSpace(typescript.Description(s)); text != "" {
		return typescript.String(text)
	}
	return ""
}

func (p *printer) declareAliases(t *model.Type) {
	names := p.namesOf(t)
	for _, alias := range p.layout.names[t][1:] {
		p.printf("\n/** An earlier name of {@link %s}. */\n", names.parsed)
		p.printf("export type %s = %s;\nexport type %s = %s;\n", alias.parsed, names.parsed, alias.input, names.input)
		p.printf("export const %s = %s;\n", alias.schema, names.schema)
		if alias.base != "" {
			p.printf("export const %s = %s;\n", alias.base, names.base)
		}
	}
}

// exportKind adds to a kind's file the exports that its declarations do not give.
func (p *printer) exportKind(k *model.Kind) {
	names, from := p.layout.names[k.Schema.Ref][0], ""
	// A kind that another kind holds is declared with the shared types.
	if home := p.layout.home[k.Schema.Ref]; home != p.module {
		from = " from " + typescript.ImportPath(p.module.path, home.path)
		p.printf("export type { %s, %s }%s;\n", names.parsed, names.input, from)
		p.printf("export { %s, %s }%s;\n", names.schema, names.base, from)
	}
	// Code that goes by an object's kind field needs a kind such as "postgresql" under that spelling too.
	if p.options.Prefix == "" && typescript.IsIdentifier(k.Name) && unicode.IsLower(rune(k.Name[0])) {
		p.printf("\nexport type { %s as %s, %s as %[2]sInput }%[4]s;\n", names.parsed, k.Name, names.input, from)
		p.printf("export { %s as %sSchema, %s as %[2]sBaseSchema }%[4]s;\n", names.schema, k.Name, names.base, from)
	}
}
