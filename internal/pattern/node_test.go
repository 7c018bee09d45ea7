package pattern

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"maps"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/crdbind/crdbind/generator/model"
)

const nodeScript = `
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { Literal, Source, Texts } = JSON.parse(line);
  try {
    const expression = Literal ? eval(Literal) : new RegExp(Source, "u");
    console.log(JSON.stringify({ Found: Texts.map((text) => text.match(expression)?.[0] ?? null) }));
  } catch (error) {
    console.log(JSON.stringify({ Error: error.message }));
  }
});`

type question struct {
	Literal, Source string
	Texts           []string
}

type answer struct {
	Found []*string
	Error string
}

type node struct {
	in  io.Writer
	out *json.Decoder
}

func startNode(t testing.TB) node {
	ctx, stop := context.WithTimeout(context.Background(), 2*time.Minute)
	cmd := exec.CommandContext(ctx, "node", "-e", nodeScript)
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		stop()
		_ = cmd.Wait()
	})
	return node{in, json.NewDecoder(bufio.NewReader(out))}
}

func (n node) ask(t testing.TB, q question) (a answer) {
	if err := json.NewEncoder(n.in).Encode(q); err != nil {
		t.Fatal(err)
	}
	if err := n.out.Decode(&a); err != nil {
		t.Fatal(err)
	}
	return a
}

func (n node) agrees(t testing.TB, literal, goSyntax string, texts []string) {
	got, want := n.ask(t, question{Literal: literal, Texts: texts}), regexp.MustCompile(goSyntax)
	if got.Error != "" {
		t.Fatalf("%s from %s: %s", literal, goSyntax, got.Error)
	}
	for i, text := range texts {
		if matched := got.Found[i] != nil; matched != want.MatchString(text) {
			t.Fatalf("%+q: %s gives %t, unlike %s", text, literal, matched, goSyntax)
		}
	}
}

// checkGo reports whether source is a Go pattern, whose literal must then agree with it.
func (n node) checkGo(t testing.TB, source string, texts []string) bool {
	literal, err := JavaScript(source, model.Kubernetes)
	if _, invalid := regexp.Compile(source); (err == nil) != (invalid == nil) {
		t.Fatalf("%s: got %v, but Go gives %v", source, err, invalid)
	}
	if err == nil {
		n.agrees(t, literal, source, texts)
	}
	return err == nil
}

// checkECMAScript reports whether node takes source as it is. The literal must then agree with that.
func (n node) checkECMAScript(t testing.TB, source string, texts []string) bool {
	literal, err := JavaScript(source, model.JSONSchema)
	if err != nil {
		return false
	}
	got := n.ask(t, question{Literal: literal, Texts: texts})
	if got.Error != "" {
		t.Fatalf("%s from %s: %s", literal, source, got.Error)
	}
	if goSyntax, err := Go(source, model.JSONSchema); err == nil {
		n.agrees(t, literal, goSyntax, texts)
	}
	want := n.ask(t, question{Source: source, Texts: texts})
	for i, found := range want.Found {
		if (found == nil) != (got.Found[i] == nil) && !strings.Contains(source, `\B`) {
			t.Fatalf("%+q: %s differs from %s", texts[i], literal, source)
		}
	}
	return want.Error == ""
}

var (
	pieces = strings.Fields(`a b k s A K S é É σ ς ß İ 😀 0 1 _ - / . . ^ $ | | ( ( ) ) ) (?: (?i) (?i) (?i: (?s) (?m) (?U) (?-i) (?P<n> (?<m> (?= (?<!
		* * + + ? ? {2} {0,2} {1,} {,1} { } [ [ [^ ] ] ] a-z A-Z [a-z] [^k] [ab] \d \D \w \W \s \S \b \B \A \z \n \r \v \. \- \/ \] \1 \0 \Q \E
		\pL \PL \p{Lu} \P{Ll} \p{Greek} \p{Script=Greek} [:alpha:] [[:^upper:]] [^\W\d] \x41 \x{17F} \u212A \u{1F600} \cJ`)
	letters = []rune("aaabbksAKS\u017F\u212AéÉσςΣßẞİiı😀01_-/.{]  \n\n\r\v\u00A0\u2028\uFEFF\x00")
)

func randomCase(random *rand.Rand) (source string, texts []string) {
	for range 1 + random.IntN(7) {
		source += pieces[random.IntN(len(pieces))]
	}
	if random.IntN(2) == 0 {
		source = "^(?:" + source + ")$"
	}
	for range 60 {
		text := make([]rune, random.IntN(5))
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		texts = append(texts, string(text))
	}
	return source, texts
}

func TestRandomPatternsAgreeWithGoAndNode(t *testing.T) {
	n, random := startNode(t), rand.New(rand.NewPCG(1, 2))
	var goPatterns, ecmaScriptPatterns int
	for range 4000 {
		source, texts := randomCase(random)
		if n.checkGo(t, source, texts) {
			goPatterns++
		}
		if n.checkECMAScript(t, source, texts) {
			ecmaScriptPatterns++
		}
	}
	t.Logf("%d Go and %d ECMAScript patterns agree on 60 strings each", goPatterns, ecmaScriptPatterns)
	if min(goPatterns, ecmaScriptPatterns) < 500 {
		t.Error("too few patterns were valid")
	}
}

func randomLoops(random *rand.Rand, depth int) string {
	if depth == 0 {
		return []string{"a", "b", "[ab]", "ab", "(?i:a)", ".", "c", ""}[random.IntN(8)]
	}
	return "(" + randomLoops(random, depth-1) + []string{"", "|"}[random.IntN(2)] + randomLoops(random, random.IntN(depth)) + ")" +
		[]string{"", "*", "+", "?", "{2,}", "{0,6}"}[random.IntN(6)]
}

func TestRewrittenLoopsAgreeWithGo(t *testing.T) {
	texts := []string{""}
	for i := 0; len(texts[i]) < 4; i++ {
		texts = append(texts, texts[i]+"a", texts[i]+"b", texts[i]+"c", texts[i]+"A")
	}
	n, random := startNode(t), rand.New(rand.NewPCG(3, 4))
	for range 500 {
		n.checkGo(t, "^"+randomLoops(random, 2)+"$", texts)
	}
}

// Each of these would keep node busy for years as it is written.
func TestAmbiguousLoopsDoNotHang(t *testing.T) {
	n := startNode(t)
	long := strings.Repeat("a", 200)
	for _, source := range []string{
		`^(a+)+$`, `^(a|aa)*$`, `^[!-~]+([\t ]?[!-~]+)*$`, `^(\w+\s?)*$`, `^(\pL+-?)+$`, `^([a-z]+){1,20}$`,
		`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`,
	} {
		n.checkGo(t, source, []string{long, long + "\n\n"})
	}
}

func TestEveryUnicodeNameLoads(t *testing.T) {
	names := slices.Concat(binaryProperties, slices.Collect(maps.Keys(unicode.Categories)), slices.Collect(maps.Keys(unicode.CategoryAliases)))
	for script := range unicode.Scripts {
		names = append(names, "Script="+script)
	}
	n := startNode(t)
	for _, name := range names {
		if !n.checkECMAScript(t, `\p{`+name+`}`, []string{"a", "Σ", "7", " ", "\u0378", "😀"}) {
			t.Errorf("%s is refused", name)
		}
	}
}

func TestFinderGivesGoMatches(t *testing.T) {
	n := startNode(t)
	const text = "ab aab 12😀 AB\nabb"
	for _, source := range []string{`a|ab`, `a+?b`, `(?U)b+`, `(?i)AB+$`, `\d+.`, `(?m)^ab+$`, `(a+)+b`} {
		literal, err := JavaScriptFinder(source)
		if err != nil {
			t.Fatal(err)
		}
		got := n.ask(t, question{Literal: literal, Texts: []string{text}})
		if want := regexp.MustCompile(source).FindString(text); got.Error != "" || got.Found[0] == nil || *got.Found[0] != want {
			t.Errorf("%s does not find %q", literal, want)
		}
	}
}

func FuzzPatterns(f *testing.F) {
	f.Add(`^(?i)k[^s]\b`, "\u212Aa")
	f.Add(`\B`, "a😀a")
	f.Add(`(?m)^$`, "a😀\r")
	f.Add(`[\w-.]\u{61}(?<a>b)\1{2,}`, "-abbb")
	n := startNode(f)
	f.Fuzz(func(t *testing.T, source, text string) {
		// Editions of Unicode differ on what Go's has not assigned.
		unassigned := strings.ContainsFunc(source+text, func(r rune) bool { return unicode.Is(unicode.Cn, r) })
		if len(source) < 60 && len(text) < 16 && utf8.ValidString(source) && utf8.ValidString(text) && !unassigned {
			n.checkGo(t, source, []string{text})
			n.checkECMAScript(t, source, []string{text})
		}
	})
}
