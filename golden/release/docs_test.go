package release

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)(?: (file|from|write)=(\\S+))?\n(.*?)^```$")
	commandLine = regexp.MustCompile(`(?m)(?:^|\$ |\| |go tool |run: |go run \./cmd/)crdbind ((?:generate|validate|diff|inspect|init|update|completion)\b(?:\\\n|[^\n|>#;&)\\])*)`)
	link        = regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)
)

func pages(t *testing.T) []string {
	paths, err := filepath.Glob(harness.Repo("docs", "*.md"))
	harness.Must(t, err)
	return append(paths, harness.Repo("README.md"))
}

// shell runs a script in dir with crdbind on PATH, and gives all that it printed.
func shell(t *testing.T, dir, script string) harness.Result {
	cmd := exec.Command("bash", "-c", "exec 2>&1\n"+script)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "PATH="+filepath.Dir(harness.Crdbind(t))+string(os.PathListSeparator)+os.Getenv("PATH"))
	return harness.Try(t, cmd)
}

// withoutExample lists the pages that describe no use of the product.
var withoutExample = []string{"architecture.md", "figures.md"}

func TestTheManualIsTrue(t *testing.T) {
	for _, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			if played := play(t, page); played == 0 && !slices.Contains(withoutExample, filepath.Base(page)) {
				t.Error("the page has no example that runs")
			}
		})
	}
}

// play follows a page's blocks in order, and counts the commands. A block marked write=PATH is saved as that file,
// one marked file=PATH or from=PATH is a part of that file, and a console block is commands with all of their output.
func play(t *testing.T, page string) (commands int) {
	dir := t.TempDir()
	harness.Must(t, os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(harness.Repo("examples"))))
	for _, block := range fencedBlock.FindAllStringSubmatch(harness.ReadFile(t, page), -1) {
		language, mark, path, text := block[1], block[2], block[3], block[4]
		switch {
		case mark == "write":
			harness.WriteFile(t, filepath.Join(dir, path), text)
		case mark != "":
			if !strings.Contains(harness.ReadFile(t, filepath.Join(dir, path)), text) {
				t.Errorf("%s does not hold:\n%s", path, text)
			}
		case language == "console":
			for _, step := range strings.Split("\n"+text, "\n$ ")[1:] {
				command, want, _ := strings.Cut(step, "\n")
				if got := shell(t, dir, command).Stdout; strings.TrimSpace(got) != strings.TrimSpace(want) {
					t.Errorf("%s prints:\n%s", command, got)
				}
				commands++
			}
		case strings.Contains(text, "go run ./cmd/crdbind"):
			line := regexp.MustCompile(`go run \./cmd/(crdbind .*)`).FindStringSubmatch(text)[1]
			if result := shell(t, dir, line); result.Code != 0 {
				t.Fatalf("%s: %s", line, result.Stdout)
			}
			commands++
		}
	}
	return commands
}

func TestTheManualStaysShort(t *testing.T) {
	const most = 18_000
	words := 0
	for _, page := range pages(t) {
		words += len(strings.Fields(harness.ReadFile(t, page)))
	}
	if words > most {
		t.Errorf("the manual has %d words, and may have %d", words, most)
	}
}

// TestCommandsInTheDocsParse stops each command at --help, which comes after a mistake in its flags would.
func TestCommandsInTheDocsParse(t *testing.T) {
	commands := 0
	for _, page := range pages(t) {
		for _, block := range fencedBlock.FindAllStringSubmatch(harness.ReadFile(t, page), -1) {
			for _, command := range commandLine.FindAllStringSubmatch(block[4], -1) {
				if strings.ContainsAny(command[1], "[(") {
					continue // a synopsis, or a part of a longer command
				}
				commands++
				if result := shell(t, t.TempDir(), "crdbind "+command[1]+" --help"); result.Code != 0 {
					t.Errorf("%s: crdbind %s: %s", filepath.Base(page), command[1], result.Stdout)
				}
			}
		}
	}
	if commands < 10 {
		t.Errorf("only %d commands were found", commands)
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	for _, page := range pages(t) {
		for _, target := range link.FindAllStringSubmatch(fencedBlock.ReplaceAllString(harness.ReadFile(t, page), ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), target[1])); err != nil {
				t.Errorf("%s: %v", filepath.Base(page), err)
			}
		}
	}
}
