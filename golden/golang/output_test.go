package golang_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/golang/driver"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

const workPackages = "github.com/crdbind/crdbind/golden/_work/go"

// An output is a folder of generated Go inside the golden module.
type output struct{ name, dir string }

func newOutput(t *testing.T, name string) output {
	t.Helper()
	return output{name, harness.WorkDir(t, filepath.Join("go", name))}
}

// generate writes into a folder of the output, and gives the warnings.
func (o output) generate(t *testing.T, folder string, v variant, args ...string) string {
	t.Helper()
	return harness.Generate(t, slices.Concat([]string{"--emit", "go=" + filepath.Join(o.dir, folder)}, v.args(), args)...)
}

// files gives the content of each Go file under a folder, by its path from there.
func (o output) files(t *testing.T, folder string) map[string]string {
	t.Helper()
	root, files := filepath.Join(o.dir, folder), map[string]string{}
	harness.Must(t, filepath.WalkDir(root, func(file string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(file, ".go") {
			files[filepath.ToSlash(file[len(root)+1:])] = harness.ReadFile(t, file)
		}
		return err
	}))
	return files
}

// vet checks that the whole output compiles, and is clean for go vet and gofmt.
func (o output) vet(t *testing.T) {
	t.Helper()
	checkFormatting(t, o.files(t, ""))
	harness.Run(t, o.dir, "go", "vet", "./...")
}

// A trip is a value to take through a generated type.
type trip struct {
	driver.Request
	// origin says where the value came from.
	origin string
}

// storedTrips gives a trip for each distinct object that the server stores, for the packages under folder.
func storedTrips(folder string, cases []harness.Case) []trip {
	var trips []trip
	seen := map[string]bool{}
	for _, c := range cases {
		if c.Accept && !seen[string(c.Stored)] {
			seen[string(c.Stored)] = true
			trips = append(trips, trip{driver.Request{Package: path.Join(folder, c.APIVersion), Value: c.Stored}, c.Kind + " " + c.Origin + " " + c.Change})
		}
	}
	return trips
}

// drive builds one program around the packages that the trips need, and gives its reply to each.
func (o output) drive(t *testing.T, trips []trip) []driver.Reply {
	t.Helper()
	harness.WriteFile(t, filepath.Join(o.dir, "driver", "main.go"), o.driverSource(t, trips))
	// Leaving the generated packages unoptimised halves the time to compile them.
	program := filepath.Join(o.dir, "driver", "program")
	harness.Run(t, o.dir, "go", "build", "-o", program, "-gcflags="+workPackages+"/...=-N -l -dwarf=false", "-ldflags=-s -w", "./driver")

	// The unstructured converter copies its whole cache for each new type, so one process for all would take minutes.
	byPackage, replies := map[string][]int{}, make([]driver.Reply, len(trips))
	for i, trip := range trips {
		byPackage[trip.Package] = append(byPackage[trip.Package], i)
	}
	for pkg, indexes := range byPackage {
		var requests bytes.Buffer
		for _, i := range indexes {
			harness.Must(t, json.NewEncoder(&requests).Encode(trips[i].Request))
		}
		cmd := exec.Command(program, pkg)
		cmd.Stdin = &requests
		result := harness.Try(t, cmd)
		if result.Code != 0 {
			t.Fatalf("the driver failed for %s:\n%.4000s", pkg, result.Stderr)
		}
		decoder := json.NewDecoder(strings.NewReader(result.Stdout))
		for _, i := range indexes {
			harness.Must(t, decoder.Decode(&replies[i]))
		}
	}
	return replies
}

var kindConfiguration = regexp.MustCompile(`WithKind\("([^"]+)"\)\n(?s:.*?)func \(in (\S+)\) IsApplyConfiguration`)

func (o output) driverSource(t *testing.T, trips []trip) string {
	types := map[string]map[string]bool{}
	for _, trip := range trips {
		if types[trip.Package] == nil {
			types[trip.Package] = map[string]bool{}
		}
		types[trip.Package][trip.Type] = true
	}
	var imports, entries strings.Builder
	for i, folder := range slices.Sorted(maps.Keys(types)) {
		fmt.Fprintf(&imports, "import p%d %q\n", i, path.Join(workPackages, o.name, folder))
		fmt.Fprintf(&entries, "%q: {", folder)
		if types[folder][""] {
			fmt.Fprintf(&entries, "AddToScheme: p%d.AddToScheme, ", i)
		}
		entries.WriteString("Configurations: map[string]any{\n")
		applyFiles, err := filepath.Glob(filepath.Join(o.dir, folder, "*_apply.go"))
		harness.Must(t, err)
		for _, file := range applyFiles {
			match := kindConfiguration.FindStringSubmatch(harness.ReadFile(t, file))
			fmt.Fprintf(&entries, "%q: new(p%d.%s),\n", match[1], i, match[2])
		}
		entries.WriteString("},\nTypes: map[string]any{\n")
		for _, name := range slices.Sorted(maps.Keys(types[folder])) {
			if name != "" {
				fmt.Fprintf(&entries, "%q: new(p%d.%s),\n", name, i, name)
			}
		}
		entries.WriteString("}},\n")
	}
	return fmt.Sprintf("package main\nimport \"github.com/crdbind/crdbind/golden/golang/driver\"\n%sfunc main() { driver.Main(map[string]*driver.Package{\n%s}) }\n",
		&imports, &entries)
}
