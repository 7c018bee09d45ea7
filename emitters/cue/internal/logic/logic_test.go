package logic

import (
	"testing"

	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
)

func TestSpelling(t *testing.T) {
	a, b := Exists(syntax.Name("a")), Exists(syntax.Name("b"))
	positive := Guarded(a, Compare(syntax.Name("a"), ">", syntax.Int(0)))
	for want, c := range map[string]*Condition{
		"a != _|_ && b == _|_":                        And(a, Not(b), a),
		"true":                                        Or(And(a, a), Not(a)),
		"[if a != _|_ {a > 0}, false][0]":             positive,
		"[if a != _|_ {a > 0}, true][0]":              Or(Not(a), positive),
		"[if a != _|_ {a <= 0}, true][0]":             Not(positive),
		"a == _|_ || b != _|_":                        Choose(a, b, True),
		"(a != _|_) == (b != _|_)":                    Choose(a, b, Not(b)),
		"[if a != _|_ {a <= 0}, b == _|_][0]":         Not(Choose(a, positive, b)),
		"len([for x in l if b != _|_ {1}]) == 0":      Not(Some(syntax.For("", "x", syntax.Name("l")), b)),
		"[if a != _|_ if a > 0 {1}][0] != _|_":        Settled(positive),
		"[if a != _|_ if b != _|_ {a > 0}, false][0]": And(a, b, positive),
	} {
		if got := c.Expr().String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
