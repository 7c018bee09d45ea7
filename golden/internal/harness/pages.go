package harness

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	savedBlock   = regexp.MustCompile("(?ms)^```\\w+ write=(\\S+)\n(.*?)^```$")
	printComment = regexp.MustCompile(`(?m)^console\.log\(.*\); // (.*)$`)
)

// SavePage writes the blocks of a page in docs that are marked write=PATH into dir. It gives the lines that the page's
// TypeScript prints, each of which stands in a comment after its console.log.
func SavePage(t testing.TB, page, dir string) (printed string) {
	t.Helper()
	text := ReadFile(t, Repo("docs", page))
	for _, block := range savedBlock.FindAllStringSubmatch(text, -1) {
		WriteFile(t, filepath.Join(dir, block[1]), block[2])
	}
	var lines strings.Builder
	for _, comment := range printComment.FindAllStringSubmatch(text, -1) {
		lines.WriteString(comment[1] + "\n")
	}
	if lines.Len() == 0 {
		t.Fatalf("%s prints nothing", page)
	}
	return lines.String()
}
