package language

import (
	"math"
	"testing"

	"github.com/crdbind/crdbind/internal/pattern"
	"unicode/utf8"
)

func TestFind(t *testing.T) {
	const unbounded = math.MaxInt64
	for _, c := range []struct {
		match, avoid string
		least, most  int64
		want         string
		outcome      Outcome
	}{
		{`^[a-z]+$`, `^[a-y]+$`, 0, unbounded, "z", Found},
		{`^[a-z]*$`, `^[a-z]+$`, 0, unbounded, "", Found},
		{`^[0-9]+$`, `\d`, 0, unbounded, "", None},
		{`^a+$`, `^a{1,3}$`, 0, 3, "", None},
		{`^a+$`, `^a{1,3}$`, 0, 4, "aaaa", Found},
		{`^(ab)+$`, ``, 5, unbounded, "ababab", Found},
		{`(?i)^k$`, `^[kK]$`, 0, unbounded, "\u212a", Found},
		{`(?m)^a$`, `^a$`, 0, 2, "a\n", Found},
		{`^a\b`, `^a($|\W)`, 0, unbounded, "", None},
		{`a[ab]{24}$`, `a[ab]{12}[ab]{12}$`, 0, unbounded, "", Undecided},
		{`(?=a)`, `b`, 0, unbounded, "", Undecided},
	} {
		if got, outcome := Find(Query{[]string{c.match}, c.avoid, c.least, c.most}); got != c.want || outcome != c.outcome {
			t.Errorf("%+v: got %q, %d", c, got, outcome)
		}
	}
}

// FuzzFind holds the automata to package regexp: what is found is in the set, and a set with a member is not empty.
func FuzzFind(f *testing.F) {
	f.Add(`^[a-z]([-a-z0-9]*[a-z0-9])?$`, `^\w+$`, "a-b")
	f.Add(`(?i)\bs|é$`, `(?m)^\pL*$`, "x ſ")
	f.Add(`[^\x00-\x{D7FF}]`, `.\B`, "\uE000")
	f.Fuzz(func(t *testing.T, match, avoid, member string) {
		if pattern.Compile(match) == nil || pattern.Compile(avoid) == nil || avoid == "" || !utf8.ValidString(member) {
			return
		}
		inSet := func(text string) bool {
			return pattern.Compile(match).MatchString(text) && !pattern.Compile(avoid).MatchString(text)
		}
		length := int64(utf8.RuneCountInString(member))
		text, outcome := Find(Query{[]string{match}, avoid, length / 2, length + 1})
		if outcome == Found && !inSet(text) || outcome == None && inSet(member) {
			t.Errorf("got %q, %d", text, outcome)
		}
	})
}
