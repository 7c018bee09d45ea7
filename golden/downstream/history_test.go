//go:build corpus

package downstream

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/upstream"
)

const historyConfig = `version: 1
sources: [crds]
targets:
  - go
  - {emit: go, dir: gen/go-plain, options: {reuse: none}}
  - zod
  - cue
  - cdktf
`

var historyTargets = []string{"go", "go-plain", "zod", "cue", "cdktf"}

func TestAnUpgradeKeepsEveryNameWhosePathIsLeft(t *testing.T) {
	for _, project := range harness.Folders(t, harness.Corpus(t, "history")) {
		t.Run(project, func(t *testing.T) {
			r := upstream.NewRepository(t)
			upstream.Files{"crdbind.yaml": historyConfig}.Write(t, r.Dir)
			generate := func(side string) (schemaPaths, map[string]exports) {
				harness.Must(t, os.RemoveAll(filepath.Join(r.Dir, "crds")))
				harness.Must(t, os.Symlink(harness.Corpus(t, "history", project, side), filepath.Join(r.Dir, "crds")))
				r.Crdbind(t, 0, "generate")
				all := map[string]exports{}
				for _, target := range historyTargets {
					all[target] = exportsOf(t, upstream.Read(t, filepath.Join(r.Dir, "gen", target)))
				}
				return pathsOf(t, r.Crdbind(t, 0, "inspect", "--format=json", "crds").Stdout), all
			}
			oldPaths, oldExports := generate("old")
			r.Run(t, "git", "add", "gen")
			newPaths, newExports := generate("new")
			r.Crdbind(t, 0, "generate", "--check")

			for _, target := range historyTargets {
				total, gone := checkKept(t, target, oldExports[target], newExports[target], oldPaths, newPaths)
				lines := changedLines(t, r, "gen/"+target)
				t.Logf("%s: %d names, %d gone with their paths; %d lines changed", target, total, gone, lines)
				if total == 0 || project == "flink" && (lines == 0 || lines >= 40) {
					t.Errorf("%s: %d names were found, and %d lines changed", target, total, lines)
				}
			}
		})
	}
}

func checkKept(t *testing.T, target string, before, after exports, oldPaths, newPaths schemaPaths) (total, gone int) {
	for pkg, names := range before {
		for name, from := range names {
			total++
			if _, kept := after[pkg][name]; kept {
				continue
			}
			paths, known := oldPaths.of(pkg, from)
			switch i := slices.IndexFunc(paths, func(path string) bool { return newPaths.all[path] }); {
			case !known && after[pkg] != nil:
				t.Errorf("%s: %s lost %s, which comes from no type", target, pkg, name)
			case i >= 0:
				t.Errorf("%s: %s lost %s, though %s is left", target, pkg, name, paths[i])
			default:
				gone++
			}
		}
	}
	return total, gone
}

// changedLines counts lines added and lines removed, so one that is rewritten counts twice.
func changedLines(t *testing.T, r upstream.Repository, dir string) (total int) {
	r.Run(t, "git", "add", "--intent-to-add", "--ignore-removal", dir)
	for line := range strings.Lines(r.Run(t, "git", "diff", "--numstat", "--", dir).Stdout) {
		for _, field := range strings.Fields(line)[:2] {
			count, err := strconv.Atoi(field)
			harness.Must(t, err)
			total += count
		}
	}
	return total
}

// schemaPaths holds every path of a model in full, from its kind, and not as the lock does.
type schemaPaths struct {
	all map[string]bool
	// byType maps a package and a type's name to the paths where the type is used.
	byType map[string]map[string][]string
}

type schema struct {
	Ref                         string
	Enum                        []json.RawMessage
	Items, AdditionalProperties *schema
	Properties                  []namedSchema
}

type namedSchema struct {
	Name   string
	Schema *schema
}

func pathsOf(t *testing.T, modelJSON string) schemaPaths {
	var m struct {
		Packages []struct {
			Path         string
			Kinds, Types []namedSchema
		}
	}
	harness.Must(t, json.Unmarshal([]byte(modelJSON), &m))
	paths := schemaPaths{map[string]bool{}, map[string]map[string][]string{}}
	for _, p := range m.Packages {
		types := map[string]*schema{}
		for _, named := range p.Types {
			types[named.Name] = named.Schema
		}
		paths.byType[p.Path] = map[string][]string{}
		for _, kind := range p.Kinds {
			paths.walk(p.Path, types, kind.Schema, p.Path+"/"+kind.Name+" ")
		}
	}
	return paths
}

func (p schemaPaths) walk(pkg string, types map[string]*schema, s *schema, path string) {
	if s == nil {
		return
	}
	p.all[path] = true
	if s.Ref != "" {
		p.byType[pkg][s.Ref] = append(p.byType[pkg][s.Ref], path)
		s = types[s.Ref]
	}
	for _, member := range s.Enum {
		p.all[path+"="+string(member)] = true
	}
	for _, property := range s.Properties {
		p.walk(pkg, types, property.Schema, path+"."+property.Name)
	}
	p.walk(pkg, types, s.Items, path+"[]")
	p.walk(pkg, types, s.AdditionalProperties, path+".*")
}

// of gives the paths that an exported name stands for. Its type is the longest whose name it holds.
func (p schemaPaths) of(pkg string, from origin) (paths []string, known bool) {
	owner := ""
	for _, name := range slices.Sorted(maps.Keys(p.byType[pkg])) {
		if strings.Contains(from.declaration, name) && len(name) > len(owner) {
			owner = name
		}
	}
	for _, path := range p.byType[pkg][owner] {
		paths = append(paths, path+from.step)
	}
	return paths, owner != ""
}

func TestUpdateListsWhatNoLongerCompilesInTheHistory(t *testing.T) {
	projects := []string{"keda"}
	if harness.Full() {
		projects = append(projects, "flux-source-controller", "gateway-api", "karpenter", "traefik")
	}
	for _, project := range projects {
		before, after := harness.Corpus(t, "history", project, "old"), harness.Corpus(t, "history", project, "new")
		summary := checkAPI(t, project, [2]string{before, after}, [2]string{"1.37", "1.37"})
		if project != "keda" {
			continue
		}
		unfolded := regexp.MustCompile(`(?s)\n *<details>.*?</details>\n`).ReplaceAllString(summary, "")
		own, _, folded := strings.Cut(unfolded, "PodSpec follows Kubernetes")
		if t.Logf("the summary shows %d lines", strings.Count(unfolded, "\n")); !folded || strings.Count(own, "enum-added") != 3 || strings.Count(unfolded, "\n") > 60 {
			t.Errorf("the summary shows:\n%s", unfolded)
		}
		checkAPI(t, "kubernetes", [2]string{after, after}, [2]string{"1.30", "1.37"})
	}
}
