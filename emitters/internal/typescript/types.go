package typescript

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
)

// Types prints the types of schemas. It names global types only through globalThis, so a schema may be called Record.
type Types struct {
	// Name gives the text that refers to a named type.
	Name func(*model.Type) string
	// Input asks for what may be written instead of what is stored: a field with a default is then optional.
	Input bool
	// NoNull leaves null out of every type.
	NoNull bool
	// Widen, if set, gives further types that a property, list item or map value takes.
	Widen func(*model.Schema) []string
	// Notes, if set, gives a further paragraph for the JSDoc of a property or named type.
	Notes func(*model.Schema) []string
}

// Declare writes t as a documented, exported alias.
func (p Types) Declare(b *strings.Builder, name string, t *model.Type) {
	p.annotated(DescribeType(t), t.Schema).Write(b, "")
	// Most of the output is plain structs, which need not be copied on their way.
	if s := t.Schema; len(s.Properties) > 0 && IsStruct(s) && !TakesNull(s) {
		write(b, "export type ", name, " = ")
		p.writeStruct(b, s, "")
		write(b, ";\n")
		return
	}
	alternatives := p.alternatives(t.Schema, "", TakesNull(t.Schema))
	const lineWidth = 100
	if text := union(alternatives); len(text) <= lineWidth || len(alternatives) == 1 || strings.Contains(text, "\n") {
		write(b, "export type ", name, " = ", text, ";\n")
		return
	}
	write(b, "export type ", name, " =\n  | ", strings.Join(alternatives, "\n  | "), ";\n")
}

// Of gives the type of a property, list item or map value. Lines after its first start with indent.
func (p Types) Of(s *model.Schema, indent string) string {
	return union(p.widened(s, indent))
}

// Member writes one documented property of the object that owner describes.
func (p Types) Member(b *strings.Builder, indent string, owner *model.Schema, property model.Property) {
	s := property.Schema
	p.annotated(Describe(s), s).Write(b, indent)
	alternatives, colon := p.widened(s, indent), ": "
	if p.Optional(owner, property) {
		alternatives, colon = append(alternatives, "undefined"), "?: "
		// A literal that leaves such a key out still inherits it, and TypeScript checks the inherited member.
		if slices.Contains(InheritedKeys, property.Name) {
			alternatives = append(alternatives, "globalThis.Object["+String(property.Name)+"]")
		}
	}
	write(b, indent, Key(property.Name), colon, union(alternatives), ";\n")
}

// InheritedKeys lists the members that TypeScript finds on every object.
var InheritedKeys = []string{"constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf"}

// Optional reports whether a property of the object that owner describes may be left out.
func (p Types) Optional(owner *model.Schema, property model.Property) bool {
	if HasDefault(property.Schema) {
		return p.Input
	}
	return !owner.Requires(property.Name)
}

func (p Types) annotated(doc Doc, s *model.Schema) Doc {
	if p.Notes != nil {
		doc.Add(p.Notes(s)...)
	}
	return doc
}

func (p Types) widened(s *model.Schema, indent string) []string {
	alternatives := p.alternatives(s, indent, TakesNull(s))
	if p.Widen != nil {
		alternatives = append(alternatives, p.Widen(s)...)
	}
	return alternatives
}

func (p Types) alternatives(s *model.Schema, indent string, null bool) []string {
	null = null && !p.NoNull && !IsTypelessStruct(s)
	var all []string
	if s.Ref == nil {
		all = p.nonNull(s, indent)
	} else {
		all = []string{p.Name(s.Ref)}
		if TakesNull(s.Ref.Schema) && !p.NoNull && !IsTypelessStruct(s) {
			if !null {
				all[0] += " & {}"
			}
			return all
		}
	}
	if null {
		all = append(all, "null")
	}
	return all
}

func (p Types) nonNull(s *model.Schema, indent string) []string {
	if IsLiterals(s) {
		var literals []string
		for _, member := range Members(s) {
			literals = append(literals, Value(member))
		}
		return literals
	}
	switch s.Form() {
	case model.NeverForm:
		return nil
	case model.IntOrStringForm:
		return []string{"number", "string"}
	case model.ScalarForm:
		if s.Type == model.Integer {
			return []string{"number"}
		}
		return []string{string(s.Type)}
	case model.ListForm:
		return []string{p.list(s.Items, indent)}
	case model.TupleForm:
		return []string{p.tuple(s, indent)}
	case model.MapForm, model.StructForm:
		return []string{p.object(s, indent)}
	case model.UnionForm:
		return p.variants(s, indent)
	}
	return []string{"unknown"}
}

func (p Types) list(items *model.Schema, indent string) string {
	if items == nil {
		return "unknown[]"
	}
	return operand(p.widened(items, indent)) + "[]"
}

func (p Types) tuple(s *model.Schema, indent string) string {
	var elements []string
	for _, item := range s.PrefixItems {
		if HasWholePrefix(s) {
			elements = append(elements, p.Of(item, indent))
		} else {
			elements = append(elements, operand(p.widened(item, indent))+"?")
		}
	}
	if !IsImpossible(s.Items) {
		elements = append(elements, "..."+p.list(s.Items, indent))
	}
	return "[" + strings.Join(elements, ", ") + "]"
}

func (p Types) object(s *model.Schema, indent string) string {
	if len(s.Properties) == 0 {
		values := "unknown"
		if s.AdditionalProperties != nil && len(s.PatternProperties) == 0 {
			values = p.Of(s.AdditionalProperties, indent)
		} else if s.Form() == model.StructForm {
			values = "never"
		}
		return "{ [key: string]: " + values + " }"
	}
	var b strings.Builder
	p.writeStruct(&b, s, indent)
	return b.String()
}

func (p Types) writeStruct(b *strings.Builder, s *model.Schema, indent string) {
	write(b, "{\n")
	inner := indent + "  "
	for _, property := range Fields(s) {
		p.Member(b, inner, s, property)
	}
	if InvitesOtherKeys(s) {
		write(b, inner, "[key: string]: unknown;\n")
	}
	write(b, indent, "}")
}

func (p Types) variants(s *model.Schema, indent string) []string {
	var all []string
	discriminated := IsDiscriminated(s)
	for i, variant := range s.Variants() {
		alternatives := p.alternatives(variant, indent, TakesNull(s) && variant.Ref != nil && TakesNull(variant.Ref.Schema))
		if d := s.Discriminator; discriminated && !variant.Resolved().Never && !Pins(variant, d.Property, d.Values[i]) {
			values := make([]string, len(d.Values[i]))
			for j, value := range d.Values[i] {
				values[j] = String(value)
			}
			alternatives = []string{operand(alternatives) + " & { " + Key(d.Property) + ": " + union(values) + " }"}
		}
		all = append(all, alternatives...)
	}
	return all
}

func union(alternatives []string) string {
	switch {
	case len(alternatives) == 0:
		return "never"
	case slices.Contains(alternatives, "unknown"):
		return "unknown"
	case len(alternatives) == 1:
		return alternatives[0]
	case len(alternatives) == 2 && alternatives[0] != alternatives[1]:
		return alternatives[0] + " | " + alternatives[1]
	}
	return strings.Join(distinct(alternatives), " | ")
}

func distinct(texts []string) []string {
	seen := make(map[string]bool, len(texts))
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool {
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}

// operand is union for a place where a postfix or an & follows.
func operand(alternatives []string) string {
	text := union(alternatives)
	if text != "unknown" && len(alternatives) > 1 || strings.Contains(text, " & ") {
		return "(" + text + ")"
	}
	return text
}
