//go:build corpus

package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// rounds is how often a run of a second or so is measured.
const rounds = 9

func BenchmarkTargets(b *testing.B) {
	for _, work := range []struct {
		what     string
		targets  []string
		settings string
		goal     float64
	}{
		{"go", []string{"go"}, "", 0.8}, {"zod", []string{"zod"}, "", 0.8}, {"cue", []string{"cue"}, "", 0.8}, {"cdktf", []string{"cdktf"}, "", 0.8},
		{"those four", allTargets, "", 1.2},
		{"go, edition 2", []string{"go"}, "--edition 2", 1.1}, {"go, edition 2, go.apply", []string{"go"}, "--edition 2 --opt go.apply=true", 1.5},
		{"cdk8s", []string{"cdk8s"}, "", 1.2}, {"jsonschema", []string{"jsonschema"}, "", 1.2},
	} {
		ours, _ := generate(b, "out", work.targets, append(benchSet(b), strings.Fields(work.settings)...)...)
		c, least := beside(rounds, ours, floor(b, "yaml", benchSet(b)...))
		row(work.what+", CPU", c.cpu, "floor", least.cpu, "s", work.goal)
		if work.what == "go" {
			row("go, peak memory", c.peak, "limit", 400, "MB", 1)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	dir := harness.WorkDir(b, "bench/project")
	b.Setenv("XDG_CACHE_HOME", filepath.Join(dir, "cache"))
	args := append([]string{"init"}, benchSet(b)...)
	for _, target := range allTargets {
		args = append(args, "--emit", target)
	}
	run(b, dir, 0, harness.Crdbind(b), args...)
	generating, checking := beside(rounds, func() cost {
		harness.Must(b, os.RemoveAll(filepath.Join(dir, "gen")))
		return run(b, dir, 0, harness.Crdbind(b), "generate")
	}, func() cost { return run(b, dir, 0, harness.Crdbind(b), "generate", "--check") })
	row("generate --check from a config, CPU", checking.cpu, "generating", generating.cpu, "s", 1)
}

// BenchmarkColdBuild measures what go tool crdbind costs in a CI run with no cache, beside the first release.
func BenchmarkColdBuild(b *testing.B) {
	const firstRelease = "75b6510"
	released := harness.WorkDir(b, "bench/released")
	harness.Run(b, harness.Repo(), "bash", "-ec", `git archive "$0" | tar -x -C "$1"`, firstRelease, released)
	harness.Run(b, released, "go", "mod", "download")
	b.Setenv("GOFLAGS", "-buildvcs=false")
	build := func(dir string) func() cost {
		return func() cost {
			b.Setenv("GOCACHE", b.TempDir())
			return run(b, dir, 0, "go", "build", "-o", os.DevNull, "./cmd/crdbind")
		}
	}
	now, then := beside(1, build(harness.Repo()), build(released))
	row("compiling crdbind with no cache, CPU", now.cpu, "commit "+firstRelease, then.cpu, "s", 1.2)
}

func BenchmarkDiff(b *testing.B) {
	history := harness.Corpus(b, "history")
	c, least := beside(rounds, func() (total cost) {
		for _, pair := range harness.Folders(b, history) {
			total.cpu += run(b, filepath.Join(history, pair), 1, harness.Crdbind(b), "diff", "old", "new").cpu
		}
		return total
	}, floor(b, "yaml", history))
	row("diff of the six history pairs, CPU", c.cpu, "floor of both sides", least.cpu, "s", 1.5)
}

func BenchmarkSwagger(b *testing.B) {
	swagger := harness.Corpus(b, "openapi", "kubernetes", "swagger.json")
	ours, _ := generate(b, "out", allTargets, swagger)
	c, load := beside(rounds, ours, floor(b, "swagger", swagger))
	row("swagger.json to all four, CPU", c.cpu, "kin-openapi's load", load.cpu, "s", 2)
	row("swagger.json to all four, wall", c.wall, "kin-openapi's load", load.wall, "s", 2)
}

func BenchmarkStartUp(b *testing.B) {
	empty := emptyProgram(b)
	for _, targets := range [][]string{{"go"}, allTargets} {
		ours, _ := generate(b, "out", targets, harness.Repo("fixtures", "cases", "required-with-default", "input.yaml"))
		c, least := beside(201, ours, func() cost { return run(b, "", 0, empty) })
		row("one small CRD to "+strings.Join(targets, "+")+", wall", 1e3*c.wall, "empty program", 1e3*least.wall, "ms", 2)
	}
}

// emptyProgram builds a program that imports every library that crdbind does, and does nothing.
func emptyProgram(b *testing.B) string {
	const module = "github.com/crdbind/crdbind"
	source := "package main\n"
	for path := range strings.FieldsSeq(harness.Run(b, harness.Repo(), "go", "list", "-deps", "-f",
		`{{if .Module}}{{if .Module.Main}}{{join .Imports " "}}{{end}}{{end}}`, "./cmd/crdbind").Stdout) {
		if !strings.HasPrefix(path, module) {
			source += fmt.Sprintf("import _ %q\n", path)
		}
	}
	dir := harness.WorkDir(b, "bench/empty")
	harness.WriteFile(b, filepath.Join(dir, "main.go"), source+"func main() {}\n")
	harness.Run(b, harness.Repo(), "go", "build", "-o", filepath.Join(dir, "empty"), filepath.Join(dir, "main.go"))
	return filepath.Join(dir, "empty")
}

func BenchmarkScale(b *testing.B) {
	copies := harness.WorkDir(b, "bench/copies")
	defer os.RemoveAll(copies)
	group := regexp.MustCompile(`(?m)^(  group: ["']?)`)
	for i, path := range files(b, harness.Corpus(b, "crds")) {
		text := harness.ReadFile(b, path)
		for n := range 10 {
			name := filepath.Join(copies, fmt.Sprint(n), fmt.Sprint(i, filepath.Ext(path)))
			harness.WriteFile(b, name, group.ReplaceAllString(text, fmt.Sprintf("${1}copy%d.", n)))
		}
	}
	runOne, outOfOne := generate(b, "one", allTargets, filepath.Join(copies, "0"))
	runTen, outOfTen := generate(b, "ten", allTargets, copies)
	// Neither run should wait for the disk to take the other's files.
	settled := func(run func() cost) func() cost {
		return func() cost {
			syscall.Sync()
			return run()
		}
	}
	ten, one := beside(5, settled(runTen), settled(runOne))
	if size := megabytes(b, outOfTen); size < 9*megabytes(b, outOfOne) {
		b.Fatalf("ten copies gave only %.0f MB, so some were not renamed", size)
	}
	row("ten copies of the corpus to all four, wall", ten.wall, "one copy", one.wall, "s", 11)
	row("ten copies of the corpus to all four, peak memory", ten.peak, "limit", 1200, "MB", 1)
}
