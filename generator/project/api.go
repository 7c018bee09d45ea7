package project

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/project/internal/goapi"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
)

// An apiList holds what an update does to the exported names of some targets, for all of which it is the same.
type apiList struct {
	targets []generator.Target
	changes []nameChange
}

// compareAPIs gives an exact list for each target that writes Go, and one from the model for all the others.
// The earlier output is made only if it is needed, and may be nil.
func compareAPIs(result *Result, locked generator.Names, earlier func() *generator.Output) ([]apiList, error) {
	changes, err := result.Output.Check(result.WriteOptions)
	if err != nil {
		return nil, err
	}
	var lists []apiList
	var others []generator.Target
	for _, t := range result.Output.Targets {
		writes := func(extension string) bool {
			return slices.ContainsFunc(t.Files, func(f generator.File) bool { return path.Ext(f.Path) == extension })
		}
		switch {
		case writes(".go"):
			list, err := compareGo(t, changesUnder(t.Dir, result.Output.Targets, changes))
			if err != nil {
				return nil, err
			}
			lists = append(lists, apiList{[]generator.Target{t.Target}, list})
		case t.Name != "jsonschema": // it declares no names
			others = append(others, t.Target)
		}
	}
	if others != nil {
		lists = append(lists, apiList{others, compareNames(locked, earlier(), result.Output)})
	}
	return lists, nil
}

// changesUnder gives the states of the Go files that change in a folder, by their paths from it. It leaves out the
// folders of the targets inside it.
func changesUnder(dir string, targets []generator.TargetOutput, changes []generator.Change) map[string]generator.State {
	states := map[string]generator.State{}
	for _, change := range changes {
		nested := change.State == generator.Extra && slices.ContainsFunc(targets, func(other generator.TargetOutput) bool {
			return pathUnder(dir, other.Dir) != "" && pathUnder(other.Dir, change.Path) != ""
		})
		if name := pathUnder(dir, change.Path); !nested && path.Ext(name) == ".go" {
			states[name] = change.State
		}
	}
	return states
}

// pathUnder gives the path of a file from a folder, or "" if the folder does not hold it.
func pathUnder(dir, file string) string {
	relative, err := filepath.Rel(absolute(dir), absolute(file))
	if err != nil || relative == "." || !filepath.IsLocal(relative) {
		return ""
	}
	return filepath.ToSlash(relative)
}

// compareGo compares each package on disk with what will be there.
func compareGo(t generator.TargetOutput, states map[string]generator.State) ([]nameChange, error) {
	before, after := map[string][][]byte{}, map[string][][]byte{}
	for _, name := range slices.Sorted(maps.Keys(states)) {
		var text []byte
		if states[name] != generator.Missing {
			var err error
			if text, err = os.ReadFile(filepath.Join(t.Dir, name)); err != nil {
				return nil, err
			}
		}
		before[path.Dir(name)] = append(before[path.Dir(name)], text)
	}
	for _, file := range t.Files {
		if pkg := path.Dir(file.Path); before[pkg] != nil && path.Ext(file.Path) == ".go" {
			if after[pkg] = append(after[pkg], file.Content); states[file.Path] == "" {
				before[pkg] = append(before[pkg], file.Content)
			}
		}
	}
	release := kubetypes.Newest
	if emitter, reuses := t.Emitter.(interface{ KubernetesRelease() kubetypes.Release }); reuses {
		release = emitter.KubernetesRelease()
	}
	var all []nameChange
	for pkg, files := range before {
		for _, change := range goapi.Compare(goapi.Read(files), goapi.Read(after[pkg]), release) {
			all = append(all, nameChange{pkg: pkg, name: change.Name, old: change.Old, new: change.New})
		}
	}
	sortNameChanges(all)
	return all, nil
}

func sortNameChanges(all []nameChange) {
	slices.SortFunc(all, func(a, b nameChange) int {
		return cmp.Or(cmp.Compare(a.effect(), b.effect()), strings.Compare(a.pkg, b.pkg), strings.Compare(a.name, b.name), strings.Compare(a.old+a.new, b.old+b.new))
	})
}
