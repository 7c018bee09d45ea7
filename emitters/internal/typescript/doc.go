package typescript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/describe"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// A Doc is a JSDoc comment. None of its strings may hold a line break.
type Doc struct {
	// Text is prose, in which nothing is read as a tag. An empty line parts paragraphs.
	Text []string
	// Tags follow the text.
	Tags []Tag
}

// A Tag is a block tag such as @default, named without the @.
type Tag struct{ Name, Text string }

// Description gives the text that explains a schema. A use of a named type without one of its own gets that of the type.
func Description(s *model.Schema) string {
	r := s.Resolved()
	return cmp.Or(s.Description, s.Title, r.Description, r.Title)
}

// Describe documents a schema: its description, limits, pattern, format and default.
func Describe(s *model.Schema) Doc {
	r := s.Resolved()
	doc := Doc{Text: describe.Lines(Description(s))}
	if limits := strings.Join(describe.Limits(r), ", "); limits != "" {
		doc.Add(strings.ToUpper(limits[:1]) + limits[1:] + ".")
	}
	if r.Pattern != "" {
		doc.Tags = append(doc.Tags, Tag{"pattern", words.Printable(r.Pattern)})
	}
	if r.Format != "" && r.Type == model.String {
		doc.Tags = append(doc.Tags, Tag{"format", words.Printable(r.Format)})
	}
	if s.Default != nil {
		doc.Tags = append(doc.Tags, Tag{"default", describe.Value(s.Default)})
	}
	if s.Deprecated {
		doc.Tags = append(doc.Tags, Tag{Name: "deprecated"})
	}
	return doc
}

// DescribeType documents a named type, with the deprecation notice of its kind.
func DescribeType(t *model.Type) Doc {
	doc := Describe(t.Schema)
	if t.Kind != nil && t.Kind.Deprecated && !t.Schema.Deprecated {
		doc.Tags = append(doc.Tags, Tag{"deprecated", describe.Deprecation(t.Kind)})
	}
	return doc
}

// Add appends a paragraph, if there are any lines.
func (d *Doc) Add(lines ...string) {
	if len(d.Text) > 0 && len(lines) > 0 {
		d.Text = append(d.Text, "")
	}
	d.Text = append(d.Text, lines...)
}

// Write writes the comment and a line break, or nothing if the comment is empty.
func (d Doc) Write(b *strings.Builder, indent string) {
	lines := d.Text
	if len(lines) > 0 && len(d.Tags) > 0 {
		lines = append(slices.Clip(lines), "")
	}
	tagLine := func(tag Tag) string { return strings.TrimSpace("@" + tag.Name + " " + commentText(tag.Text)) }
	switch {
	case len(lines)+len(d.Tags) == 0:
	case len(lines) == 1:
		write(b, indent, "/** ", commentText(lines[0]), " */\n")
	case len(lines) == 0 && len(d.Tags) == 1:
		write(b, indent, "/** ", tagLine(d.Tags[0]), " */\n")
	default:
		write(b, indent, "/**\n")
		for _, line := range lines {
			if line == "" {
				write(b, indent, " *\n")
			} else {
				write(b, indent, " * ", commentText(line), "\n")
			}
		}
		for _, tag := range d.Tags {
			write(b, indent, " * ", tagLine(tag), "\n")
		}
		write(b, indent, " */\n")
	}
}

// commentText keeps a line from ending the comment, and from holding a tag or a directive such as @ts-ignore.
func commentText(line string) string {
	if !strings.Contains(line, "*") && !strings.Contains(line, "#") && !strings.Contains(line, "@") {
		return line
	}
	line = strings.ReplaceAll(line, "*/", `*\/`)
	// Bundlers read these annotations anywhere in a comment.
	line = strings.ReplaceAll(strings.ReplaceAll(line, "#__", `#\__`), "@__", `@\__`)
	if !strings.Contains(line, "@") {
		return line
	}
	var b strings.Builder
	for i := range len(line) {
		if line[i] == '@' && (i == 0 || strings.IndexByte(" */{", line[i-1]) >= 0) {
			b.WriteByte('\\')
		}
		b.WriteByte(line[i])
	}
	return b.String()
}

func write(b *strings.Builder, parts ...string) {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	b.Grow(size) // doubles, whereas a write adds only a quarter to a large buffer
	for _, part := range parts {
		b.WriteString(part)
	}
}
