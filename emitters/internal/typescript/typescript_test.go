package typescript

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/crdbind/crdbind/generator/model"
)

func TestValue(t *testing.T) {
	value := map[string]any{"__proto__": []any{nil, int64(-1), 1e21, 0.5}, "a-b": "\u2028\"😀", "class": true, "empty": map[string]any{}}
	const want = `{ ["__proto__"]: [null, -1, 1e+21, 0.5], "a-b": "\u2028\"😀", class: true, empty: {} }`
	if got := Value(value); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestImportPath(t *testing.T) {
	for _, c := range [][3]string{
		{"a/v1/index.ts", "a/v1/Kind.ts", `"./Kind.js"`},
		{"a/v1/Kind.ts", "_runtime/index.ts", `"../../_runtime/index.js"`},
		{"a/v1/Kind.ts", "a/v2/Kind.ts", `"../v2/Kind.js"`},
	} {
		if got := ImportPath(c[0], c[1]); got != c[2] {
			t.Errorf("from %s to %s: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestTypes(t *testing.T) {
	text := &model.Schema{Type: model.String}
	maybe := &model.Type{Name: "Maybe", Schema: &model.Schema{Dialect: model.JSONSchema, Type: model.String, Nullable: true}}
	cases := map[string]*model.Schema{
		"(number | string | null)[]": {Type: model.Array, Items: &model.Schema{IntOrString: true, Nullable: true}},
		"{ [key: string]: string }":  {Type: model.Object, AdditionalProperties: text},
		"{ [key: string]: never }":   {Type: model.Object},
		`"a"`:                        {Type: model.String, Enum: []any{"a", int64(1)}, Nullable: true},
		"[string?, ...unknown[]]":    {Dialect: model.JSONSchema, Type: model.Array, PrefixItems: []*model.Schema{text}},
		"(Maybe & {})[]":             {Type: model.Array, Items: &model.Schema{Dialect: model.JSONSchema, Ref: maybe}},
		"unknown":                    {PreserveUnknownFields: true, Nullable: true},
	}
	types := Types{Name: func(t *model.Type) string { return t.Name }}
	for want, s := range cases {
		if got := types.Of(s, ""); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzTextStaysText(f *testing.F) {
	for _, seed := range []string{"a */ b", "*/", "**//", "// @ts-nocheck", "@deprecated\r\n\u2028", "\x00\U000E0001\\", "*"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var decoded string
		if err := json.Unmarshal([]byte(String(text)), &decoded); err != nil || utf8.ValidString(text) && decoded != text {
			t.Errorf("%s reads back as %q (%v)", String(text), decoded, err)
		}
		var b strings.Builder
		Describe(&model.Schema{Description: text}).Write(&b, "")
		inside := strings.TrimSuffix(b.String(), "*/\n")
		if strings.Contains(inside, "*/") || strings.Contains(inside, " @") || strings.ContainsAny(inside, "\r\u2028\u2029") {
			t.Errorf("the comment is not inert:\n%s", &b)
		}
	})
}
