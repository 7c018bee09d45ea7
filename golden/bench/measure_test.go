//go:build corpus

package bench

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// rows collects the table, which is printed once all benchmarks have run.
var rows []string

func TestMain(m *testing.M) {
	code := m.Run()
	if len(rows) > 0 {
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 1, ' ', 0)
		fmt.Fprintln(table, "\n| What\t| Measured\t| Against\t| Ratio\t| Target\t|\n|---\t|---\t|---\t|---\t|---\t|")
		fmt.Fprintln(table, strings.Join(rows, "\n"))
		table.Flush()
	}
	os.Exit(code)
}

// row adds a line to the table. A target of 0 means that there is none.
func row(what string, measured float64, against string, reference float64, unit string, target float64) {
	goal := ""
	if target > 0 {
		goal = fmt.Sprintf("≤ %.3g", target)
	}
	if target > 0 && measured/reference > target {
		goal += " MISSED"
	}
	rows = append(rows, fmt.Sprintf("| %s\t| %.4g %s\t| %s, %.4g %s\t| %.2f\t| %s\t|", what, measured, unit, against, reference, unit, measured/reference, goal))
}

// A cost is in seconds and megabytes.
type cost struct{ cpu, wall, peak float64 }

// beside measures ours and the reference in turn, so that a machine whose speed drifts slows both alike.
// It gives the median of each part of each cost.
func beside(times int, ours, reference func() cost) (cost, cost) {
	var a, b []cost
	for range times {
		a, b = append(a, ours()), append(b, reference())
	}
	return median(a), median(b)
}

func median(costs []cost) cost {
	middle := func(part func(cost) float64) float64 {
		slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(part(a), part(b)) })
		return part(costs[len(costs)/2])
	}
	return cost{
		middle(func(c cost) float64 { return c.cpu }), middle(func(c cost) float64 { return c.wall }), middle(func(c cost) float64 { return c.peak }),
	}
}

// run measures a whole process. An exit code above most fails the benchmark.
func run(b *testing.B, dir string, most int, program string, args ...string) cost {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	start := time.Now()
	if result := harness.Try(b, cmd); result.Code < 0 || result.Code > most {
		b.Fatalf("%.300s: exit %d\n%.2000s%.2000s", cmd, result.Code, result.Stdout, result.Stderr)
	}
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1e3
	if runtime.GOOS == "darwin" {
		peak /= 1e3
	}
	return cost{(cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), time.Since(start).Seconds(), peak}
}

func floor(b *testing.B, kind string, paths ...string) func() cost {
	program := harness.Build(b, harness.Repo("golden"), "./bench/floor")
	return func() (c cost) {
		_, err := fmt.Sscan(harness.Run(b, "", program, append([]string{kind}, paths...)...).Stdout, &c.cpu, &c.wall)
		harness.Must(b, err)
		return c
	}
}

// generate gives a run into an empty folder, and that folder, which gets one for each target.
func generate(b *testing.B, name string, targets []string, sources ...string) (func() cost, string) {
	args := append([]string{"generate"}, sources...)
	for _, target := range targets {
		args = append(args, "--emit", target+"="+target)
	}
	emptyDir := func() string { return harness.WorkDir(b, "bench/"+name) }
	return func() cost { return run(b, emptyDir(), 0, harness.Crdbind(b), args...) }, emptyDir()
}

// generated runs crdbind once, and gives the folder.
func generated(b *testing.B, target string, sources ...string) string {
	once, dir := generate(b, "out", []string{target}, sources...)
	once()
	return dir
}

// files lists the files under the folders.
func files(b *testing.B, dirs ...string) []string {
	var paths []string
	for _, dir := range dirs {
		harness.Must(b, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				paths = append(paths, path)
			}
			return err
		}))
	}
	return paths
}

func megabytes(b *testing.B, dir string) float64 {
	var total int64
	for _, path := range files(b, dir) {
		info, err := os.Stat(path)
		harness.Must(b, err)
		total += info.Size()
	}
	return float64(total) / 1e6
}

var allTargets = []string{"go", "zod", "cue", "cdktf"}

func benchSet(b *testing.B) []string {
	var dirs []string
	for project := range strings.FieldsSeq("flink keda fleet actions-runner-controller prometheus-operator gateway-api cert-manager argo-workflows") {
		dirs = append(dirs, harness.Corpus(b, "crds", project))
	}
	return dirs
}
