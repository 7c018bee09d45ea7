package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"cuelang.org/go/cue/format"
)

// Width is the length past which an expression is given several lines, if it can be.
const Width = 100

// A Struct collects the declarations of a struct or a file.
type Struct struct {
	declarations []declaration
	uses         []string
	arithmetic   bool
}

// A Field is a declaration with a label.
type Field struct {
	Comment []string
	// Label is a [Label], a definition's [Name], or a pattern in a [List].
	Label Expr
	// Marker is "?" for an optional field, and "!" for a required one.
	Marker     string
	Value      Expr
	Attributes []string
	// Apart asks for a blank line before and after the field.
	Apart bool
}

type declaration struct {
	comment []string
	// head is a field's label and colon, and empty for any other declaration.
	head, body string
	// aligned is set for a field whose value lines up with those of its neighbours.
	aligned bool
	// apart asks for blank lines on both sides, and opens for one before.
	apart, opens bool
}

// Field adds a field.
func (s *Struct) Field(f Field) {
	s.uses = merged(merged(s.uses, f.Label.uses), f.Value.uses)
	s.arithmetic = s.arithmetic || f.Value.arithmetic
	s.declarations = append(s.declarations, declaration{
		comment: f.Comment,
		head:    f.Label.text + f.Marker + ":",
		body:    strings.Join(append([]string{f.Value.text}, f.Attributes...), " "),
		aligned: !f.Value.bracketed,
		apart:   f.Apart || len(f.Attributes) > 0,
		opens:   len(f.Comment) > 0,
	})
}

// Within gives a field that holds f alone, and takes over its comment. It must stand apart.
func Within(label string, f Field) Field {
	outer := Field{Comment: f.Comment, Label: Name(label), Apart: true}
	if len(f.Attributes) == 0 {
		outer.Value = compose(f.Label.text+": "+f.Value.text, primary, f.Value)
		return outer
	}
	var inner Struct
	f.Comment = nil
	inner.Field(f)
	outer.Value = inner.Block()
	return outer
}

// Embed adds an embedded expression, "..." or an attribute.
func (s *Struct) Embed(e Expr) {
	s.uses = merged(s.uses, e.uses)
	s.declarations = append(s.declarations, declaration{body: e.text})
}

// When adds a field that is there only when the clauses hold.
func (s *Struct) When(clauses []Expr, f Field) {
	var inner Struct
	inner.Field(f)
	head, body := compose(join(clauses, " ", 0), primary, clauses...), inner.Block()
	if len(head.text) > Width {
		head.text = join(clauses, "\n", 0)
	}
	if head.arithmetic {
		head.text = formatClauses(head.text)
	}
	s.uses = merged(merged(s.uses, head.uses), body.uses)
	follows := len(s.declarations) > 0 && s.declarations[len(s.declarations)-1].head != ""
	s.declarations = append(s.declarations, declaration{body: head.text + " " + body.text, opens: follows})
}

// formatClauses leaves the spacing of arithmetic, which few checks have, to the formatter itself.
func formatClauses(text string) string {
	formatted, err := format.Source([]byte(text + " {}"))
	if err != nil {
		return text // cue reports it with its place
	}
	return strings.TrimSuffix(string(formatted), " {}\n")
}

// Line gives the struct on one line. Its declarations must have no comments.
func (s *Struct) Line() Expr {
	texts := make([]string, len(s.declarations))
	for i, d := range s.declarations {
		texts[i] = strings.TrimPrefix(d.head+" "+d.body, " ")
	}
	return s.literal("{" + strings.Join(texts, ", ") + "}")
}

// Block gives the struct with each declaration on a line of its own.
func (s *Struct) Block() Expr {
	if len(s.declarations) == 0 {
		return s.Line()
	}
	var b strings.Builder
	b.WriteString("{\n")
	s.write(&b, "\t")
	b.WriteString("}")
	return s.literal(b.String())
}

// Expr gives a short struct as a [Struct.Line], and any other as a [Struct.Block].
func (s *Struct) Expr() Expr {
	length := 0
	for _, d := range s.declarations {
		length += len(d.head) + len(d.body)
		if d.opens || d.apart || strings.Contains(d.body, "\n") || length > Width && len(s.declarations) > 1 {
			return s.Block()
		}
	}
	return s.Line()
}

func (s *Struct) literal(text string) Expr {
	return Expr{text: text, precedence: primary, uses: s.uses, bracketed: true, arithmetic: s.arithmetic}
}

// Aliased declares [Self] if the expression uses it. The result can only be the value of a field that stands apart.
func Aliased(e Expr) Expr {
	if !slices.Contains(e.uses, HelperPrefix+self) {
		return e
	}
	return compose(self+"="+e.text, primary, e)
}

// Uses lists the standard packages and the helpers that the declarations refer to.
func (s *Struct) Uses() []string { return s.uses }

// File gives the declarations as a file of the named package.
func (s *Struct) File(pkg string) []byte {
	var b strings.Builder
	b.WriteString(Preamble(pkg, s.uses))
	if len(s.declarations) > 0 {
		b.WriteString("\n")
	}
	s.write(&b, "")
	return []byte(b.String())
}

// Preamble gives the package clause, and the imports of the standard packages among uses.
func Preamble(pkg string, uses []string) string {
	imports := slices.DeleteFunc(slices.Sorted(slices.Values(uses)), func(use string) bool { return strings.HasPrefix(use, HelperPrefix) })
	imports = slices.Compact(imports)
	clause := "package " + pkg + "\n"
	switch len(imports) {
	case 0:
		return clause
	case 1:
		return clause + "\nimport \"" + imports[0] + "\"\n"
	}
	return clause + "\nimport (\n\t\"" + strings.Join(imports, "\"\n\t\"") + "\"\n)\n"
}

func (s *Struct) write(b *strings.Builder, indent string) {
	column := 0
	for i, d := range s.declarations {
		if s.blankBefore(i) {
			b.WriteString("\n")
		}
		for _, line := range d.comment {
			writeLine(b, indent, strings.TrimSuffix("// "+line, " "))
		}
		if !s.linesUp(i) {
			column = s.column(i)
		}
		line := d.body
		if d.head != "" {
			line = d.head + strings.Repeat(" ", 1+column-utf8.RuneCountInString(d.head)) + d.body
		}
		for line := range strings.SplitSeq(line, "\n") {
			writeLine(b, indent, line)
		}
	}
}

func writeLine(b *strings.Builder, indent, line string) {
	b.Grow(len(indent) + len(line) + 1) // doubles, whereas a write adds only a quarter to a large buffer
	if line != "" {
		b.WriteString(indent)
		b.WriteString(line)
	}
	b.WriteString("\n")
}

func (s *Struct) blankBefore(i int) bool {
	return i > 0 && (s.declarations[i].opens || s.declarations[i].apart || s.declarations[i-1].apart)
}

// linesUp reports whether declaration i shares its column with the one before it.
func (s *Struct) linesUp(i int) bool {
	return i > 0 && s.declarations[i].aligned && s.declarations[i-1].aligned && !s.blankBefore(i)
}

// column gives the width of the longest label among the declarations that line up from i on.
func (s *Struct) column(i int) int {
	width := utf8.RuneCountInString(s.declarations[i].head)
	for i++; i < len(s.declarations) && s.linesUp(i); i++ {
		width = max(width, utf8.RuneCountInString(s.declarations[i].head))
	}
	return width
}
