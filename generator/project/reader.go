package project

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/internal/textfile"
	"github.com/crdbind/crdbind/internal/words"
)

// A reader reads a config or a lock strictly, and gathers every mistake with its place.
// Scalars are taken as they are written, so that a release such as 1.30 keeps its zero.
type reader struct {
	file string
	// id is that of the diagnostics, and remedy ends those that have none of their own.
	id, remedy string
	// typed says that people write the file, so that a no-break space is a slip and not part of a name.
	typed    bool
	problems diag.Errors
}

// A field reads the value of one key.
type field func(value *yaml.Node)

func (r *reader) position(n *yaml.Node) diag.Position {
	return diag.Position{File: r.file, Line: n.Line, Column: n.Column}
}

func (r *reader) errorf(n *yaml.Node, format string, args ...any) {
	r.problems = append(r.problems, diag.Errorf(r.position(n), r.id, "", format, args...))
}

func (r *reader) err() error {
	_, err := diag.Split(r.problems)
	return err
}

var (
	syntaxErrorForm = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)
	// bareGlob finds a value that starts with a *, outside comments and quotes.
	bareGlob = regexp.MustCompile(`(?m)^(?:[^#"'\n]|"[^"\n]*"|'[^'\n]*')*?(?:[-:] +|[\[,] *)(\*[^\s,\]}]*)`)
)

// syntaxError explains the usual slips: those of any YAML file, and a glob that YAML takes for an alias.
func (r *reader) syntaxError(text []byte, err error) {
	parts := syntaxErrorForm.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	for _, at := range bareGlob.FindAllSubmatchIndex(text, -1) {
		value := text[at[2]:at[3]]
		if anchor := append([]byte("&"), value[1:]...); len(value) == 1 || !bytes.Contains(text, anchor) {
			r.errorf(&yaml.Node{Line: 1 + bytes.Count(text[:at[2]], []byte("\n"))}, "YAML takes a value that starts with * for an alias; quote it, as in %q", value)
			return
		}
	}
	// A merge conflict has its own remedy here.
	if cause, ok := document.UsualCause(r.file, text, line); ok && cause.ID == "syntax" && !bytes.Contains(text, []byte("\n=======")) {
		r.errorf(&yaml.Node{Line: cause.Pos.Line, Column: cause.Pos.Column}, "%s", cause.Message)
		return
	}
	r.errorf(&yaml.Node{Line: max(line, 1)}, "this is not valid YAML (%s); %s", parts[2], r.remedy)
}

// document reads a file's one document. Its version comes first, as another version may have other keys.
func (r *reader) document(text []byte, version int, fields map[string]field, required ...string) {
	text = textfile.Decode(text)
	if bad, ok := errors.AsType[diag.Errors](textfile.Check(r.file, text, 0)); ok {
		r.problems = append(r.problems, bad...)
		return
	}
	root := r.root(text)
	if root == nil || r.typed && r.findNoBreakSpace(root) {
		return
	}
	for i := 0; root.Kind == yaml.MappingNode && i < len(root.Content); i += 2 {
		if value := root.Content[i+1]; root.Content[i].Value == "version" && value.Value != strconv.Itoa(version) {
			r.errorf(value, "this crdbind reads version %d of the format, not %q; upgrade crdbind, or correct the version", version, value.Value)
			return
		}
	}
	fields["version"] = func(*yaml.Node) {}
	r.object(root, fields, append(required, "version")...)
}

// misplacedSpace matches a value that a no-break space has made of indentation, a list's item or a key.
var misplacedSpace = regexp.MustCompile(`^(?:-|\w+:)?\x{A0}`)

// findNoBreakSpace reports the first one that stands for a plain space, which need not be a syntax error.
func (r *reader) findNoBreakSpace(n *yaml.Node) bool {
	if match := misplacedSpace.FindString(n.Value); match != "" && n.Style == 0 {
		r.errorf(&yaml.Node{Line: n.Line, Column: n.Column + utf8.RuneCountInString(match) - 1}, "%s", document.NoBreakSpaceRemedy)
		return true
	}
	return slices.ContainsFunc(n.Content, r.findNoBreakSpace)
}

func (r *reader) root(text []byte) *yaml.Node {
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var parsed yaml.Node
		switch err := decoder.Decode(&parsed); {
		case errors.Is(err, io.EOF):
			if root == nil {
				r.errorf(&yaml.Node{Line: 1}, "the file is empty; %s", r.remedy)
			}
			return root
		case err != nil:
			r.syntaxError(text, err)
			return nil
		case isNull(parsed.Content[0]):
		case root != nil:
			r.errorf(parsed.Content[0], "this is a second document; the file must have just one")
			return nil
		default:
			root = parsed.Content[0]
		}
	}
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

func unaliased(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// entries visits the keys of a mapping. A key with no value, as when its items are commented out, is empty.
func (r *reader) entries(n *yaml.Node, visit func(key, value *yaml.Node)) {
	if n.Kind != yaml.MappingNode {
		if !isNull(n) {
			r.errorf(n, "expected keys and values here, as in `key: value`")
		}
		return
	}
	seen := make(map[string]bool, len(n.Content)/2)
	for pair := range slices.Chunk(n.Content, 2) {
		if seen[pair[0].Value] {
			r.errorf(pair[0], "the key %q is given twice; keep one", pair[0].Value)
		}
		seen[pair[0].Value] = true
		visit(pair[0], unaliased(pair[1]))
	}
}

func (r *reader) object(n *yaml.Node, fields map[string]field, required ...string) {
	given, before := map[string]bool{}, len(r.problems)
	r.entries(n, func(key, value *yaml.Node) {
		if read, known := fields[key.Value]; !known {
			r.errorf(key, "unknown key %q; %s", source.Redact(key.Value), words.Suggest(key.Value, slices.Sorted(maps.Keys(fields))))
		} else if !isNull(value) {
			given[key.Value] = value.Value != "" || len(value.Content) > 0
			read(value)
		}
	})
	// A key that seems missing is most often the one that was just reported as mistyped.
	if len(r.problems) > before {
		return
	}
	for _, key := range required {
		if !given[key] {
			r.errorf(n, "%q is missing or empty; %s", key, r.remedy)
		}
	}
}

// list reads each item of a sequence. A lone scalar counts as a list of one.
func (r *reader) list(item field) field {
	return func(n *yaml.Node) {
		switch n.Kind {
		case yaml.SequenceNode:
			for _, member := range n.Content {
				item(unaliased(member))
			}
		case yaml.ScalarNode:
			item(n)
		default:
			r.errorf(n, "expected a list here; start each item with `- `")
		}
	}
}

func (r *reader) text(to *string) field {
	return func(n *yaml.Node) {
		if n.Kind != yaml.ScalarNode {
			r.errorf(n, "expected text here; quote it if it starts with a bracket or holds a colon and a space")
		} else if !isNull(n) {
			*to = n.Value
		}
	}
}

func (r *reader) texts(to *[]string) field {
	return r.list(func(n *yaml.Node) {
		*to = append(*to, "")
		r.text(&(*to)[len(*to)-1])(n)
	})
}

func (r *reader) flag(to *bool) field {
	return func(n *yaml.Node) {
		if n.Decode(to) != nil {
			r.errorf(n, "expected true or false here")
		}
	}
}
