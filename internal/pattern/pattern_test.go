package pattern

import (
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator/model"
)

func TestGoPatternsStayReadable(t *testing.T) {
	for source, want := range map[string]string{
		``:                                `/(?:)/u`,
		`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`: `/^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/u`,
		`^(http|https)://[^/]+$`:          `/^(http|https):\/\/[^/]+$/u`,
		`^(\d+(ns|µs|ms|s|m))+$`:          `/^(\d+(ns|µs|ms|s|m))+$/u`,
		`^\-\_{$`:                         `/^-_\{$/u`,
		`^([\t ]?[!-~]+)*$`:               `/^(?:[!-~]|[\t ][!-~])*$/u`,
		`^a.+$`:                           `/^a[^\n]+$/u`,
		`(?s)a.`:                          `/a[\s\S]/u`,
		`^\S\s$`:                          `/^[^\t\n\f\r ][\t\n\f\r ]$/u`,
		`^(?i)(amber|jade)[a-z]$`:         `/^(amber|jade)[a-z]$/iu`,
		`^T(?i:kt)-(?P<serial>[0-9]+)$`:   `/^T[Kk\u{212A}][Tt]-(\d+)$/u`,
		`\A[[:alpha:]]+\z`:                `/^[A-Za-z]+$/u`,
		`^\p{Lu}\pL*$`:                    `/^\p{Lu}\p{L}*$/u`,
		`[^\pL\pN_]\p{Greek}\PL`:          `/[^\p{L}\p{N}_]\p{Script=Greek}\P{L}/u`,
		`(?m)^a$`:                         `/(?<=^|\n)a(?=\n|$)/u`,
		`\Q*/\E\x{1F600}`:                 `/\*\/\u{1F600}/u`,
		"\u2028\n":                        `/\u{2028}\n/u`,
	} {
		if got, err := JavaScript(source, model.Kubernetes); got != want {
			t.Errorf("%s: got %s, %v; want %s", source, got, err, want)
		}
	}
}

func TestECMAScriptPatterns(t *testing.T) {
	for _, c := range []struct{ source, javaScript, goSyntax string }{
		{`^\p{Letter}+$`, `/^\p{Letter}+$/u`, `^\p{L}+$`},
		{`^[\w-.]\_a{,2}]$`, `/^[\w\-.]_a\{,2\}\]$/u`, `^[\w\-.]_a\{,2\}\]$`},
		{`a.\cJ\u00e9\uD83D\uDE00`, `/a.\né\u{1F600}/u`, `a[^\n\r\x{2028}\x{2029}]\né\x{1F600}`},
		{`(?<year>\d{04})[^]`, `/(\d{4})[\s\S]/u`, `(\d{4})[\s\S]`},
		{`(?i)\Aabc\z`, `/^abc$/iu`, `(?i)\Aabc\z`},
		{`^(?!a)`, `/^(?!a)/u`, ``},
		{`(?<q>a)\k<q>0`, `/(a)(?:\1)0/u`, ``},
		{`\p{Emoji}`, `/\p{Emoji}/u`, ``},
		{`a{1001}`, `/a{1001}/u`, ``},
	} {
		if got, err := JavaScript(c.source, model.JSONSchema); got != c.javaScript {
			t.Errorf("%s: got %s, %v; want %s", c.source, got, err, c.javaScript)
		}
		if got, err := Go(c.source, model.JSONSchema); got != c.goSyntax || (err == nil) != (got != "") {
			t.Errorf("%s: got %s, %v; want %s", c.source, got, err, c.goSyntax)
		}
	}
}

func TestErrorsSayWhy(t *testing.T) {
	for _, c := range []struct {
		source  string
		dialect model.Dialect
		want    string
	}{
		{`(?!a)`, model.Kubernetes, "not valid in Go's syntax"},
		{strings.Repeat("a", maxLength+1), model.Kubernetes, "longer than"},
		{`(a`, model.JSONSchema, "not closed"},
		{`a++`, model.JSONSchema, "nothing to repeat"},
		{`[z-a]`, model.JSONSchema, "out of order"},
		{`(a)\2`, model.JSONSchema, "no group 2"},
		{`\p{Nonsense}`, model.JSONSchema, "not a known Unicode property"},
		{`a\Z`, model.JSONSchema, `\Z is not an escape`},
	} {
		if _, err := JavaScript(c.source, c.dialect); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.20s: got %v, want %q", c.source, err, c.want)
		}
	}
}
