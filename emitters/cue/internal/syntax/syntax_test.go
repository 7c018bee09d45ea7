package syntax

import (
	"testing"
	"unicode/utf8"

	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/literal"

	"github.com/crdbind/crdbind/emitters/internal/describe"
)

func TestParenthesesFollowPrecedence(t *testing.T) {
	a, b, c := Name("a"), Name("b"), Name("c")
	for want, e := range map[string]Expr{
		"(a | b) & c":   Unify(Chain("|", a, b), Top, c),
		"a & b | c":     Chain("|", Unify(a, b), c),
		"a - (b - c)":   Binary(a, "-", Binary(b, "-", c)),
		"(a == b) == c": Binary(Binary(a, "==", b), "==", c),
		"<(-1)":         Unary("<", Int(-1)),
		"[...(a | b)]":  List(Rest(Chain("|", a, b))),
		`a["list"].b`:   Select(Select(a, "list"), "b"),
	} {
		if e.String() != want {
			t.Errorf("got %s, want %s", e, want)
		}
	}
}

func TestNamesShadowNothing(t *testing.T) {
	for want, got := range map[string]string{
		"xlen": Variable("len", nil), "x_a": Variable("_a", nil), "item3": Variable("item", []string{"item", "item2"}),
		"list": PackageName("list"), "xif": PackageName("if"), "v1_beta": PackageName("v1-beta"),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// Any text stays text in each place, and the file around it is as cue fmt leaves it.
func FuzzText(f *testing.F) {
	for _, seed := range []string{"", "a", "self", `\d`, `a\`, `"\d"`, `\#(x)`, `\("#`, "a\n// b\r", "é😀\u2028\x00", "_a", "#a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		if back, err := literal.Unquote(String(text).String()); err != nil || back != text {
			t.Fatalf("%s reads as %q: %v", String(text), back, err)
		}
		var inner, file Struct
		inner.Field(Field{Label: Label(text), Marker: "?", Value: Unary("=~", String(text))})
		inner.Field(Field{Label: Label("longerName"), Value: Call("strings.MinRunes", Int(1))})
		inner.Field(Field{Label: Label("b"), Value: Value(map[string]any{text: []any{text, 1e-9}})})
		inner.Field(Field{Comment: describe.Lines(text), Label: Label("c"), Value: Top, Attributes: []string{Attribute("cel", "rule", text)}})
		inner.When([]Expr{If(Binary(Binary(Select(Self, text), "+", Int(1)), ">", Int(-1)))}, Field{Label: Quoted(text), Marker: "!", Value: Top})
		file.Field(Field{Comment: describe.Lines(text), Label: Name("#A"), Value: Aliased(inner.Block()), Apart: true})
		source := file.File("a")
		if formatted, err := format.Source(source); err != nil || string(formatted) != string(source) {
			t.Fatalf("%v\n%s\nis formatted as\n%s", err, source, formatted)
		}
	})
}
