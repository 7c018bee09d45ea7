// Package output compares generated files with the disk, and brings the disk up to date.
// It never changes or removes a file that lacks our generated-code header.
package output

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/parallel"
)

// A File is what should be at a path.
type File struct {
	Path    string
	Content []byte
	// Origin is zero for a file that is ours without a header, such as the lock.
	Origin Origin
}

// A Folder is where one emitter's files go.
type Folder struct {
	Path, Emitter string
	Files         []File
}

// A State is how a file on disk differs from what it should be.
type State string

// The states of a file that needs a change.
const (
	Missing State = "missing"
	Stale   State = "stale"
	Extra   State = "extra"
)

// A Change is one file to write or remove.
type Change struct {
	Path    string
	State   State
	content []byte
	// dir is the Folder that an extra file is in.
	dir string
}

// A Plan is what it takes to bring the disk up to date.
type Plan struct {
	// Changes is sorted by path.
	Changes []Change
	// refusals say why the changes must not be made.
	refusals []error
	// leftovers are the temporary files of a run that was killed.
	leftovers []string
}

// Compare plans a run. One that owns its folders removes every generated file that it does not write.
// Any other run touches only its own packages, and refuses one that holds a kind or document which it lacks.
func Compare(folders []Folder, also []File, ownsFolders bool) (*Plan, error) {
	files := slices.Clone(also)
	for _, folder := range folders {
		files = append(files, folder.Files...)
	}
	wanted, err := distinctPaths(files)
	if err != nil {
		return nil, err
	}
	plan := &Plan{}
	if err := plan.compareWanted(files, ownsFolders); err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, folder := range folders {
		claim := claimOf(folder)
		err := plan.eachGenerated(folder.Path, func(path string, origin Origin) {
			key := pathKey(path)
			if seen[key] || !ownsFolders && !claim.covers(path, origin) {
				return
			}
			seen[key] = true
			if !ownsFolders && origin.Subject != "" && !claim.origins[origin] {
				plan.refusals = append(plan.refusals, heldByAnother(path, origin))
			}
			if !sameFile(wanted[key], path) {
				plan.Changes = append(plan.Changes, Change{Path: path, State: Extra, dir: folder.Path})
			}
		})
		if err != nil {
			return nil, err
		}
	}
	slices.SortFunc(plan.Changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return plan, nil
}

// pathKey is equal for paths that are one file on macOS or Windows.
func pathKey(path string) string {
	absolute, _ := filepath.Abs(path) // fails only without a working folder, when path itself serves
	return strings.ToLower(cmp.Or(absolute, path))
}

// sameFile reports whether paths that differ at most in case are one file on this disk.
func sameFile(a, b string) bool {
	if a == b || a == "" {
		return a == b
	}
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && os.SameFile(x, y)
}

func distinctPaths(files []File) (map[string]string, error) {
	paths := make(map[string]string, len(files))
	for _, file := range files {
		key := pathKey(file.Path)
		switch other, taken := paths[key]; {
		case other == file.Path:
			return nil, fmt.Errorf("%s would be written twice; give each target its own folder", other)
		case taken:
			return nil, fmt.Errorf("%s and %s would be one file, at least on macOS and Windows; give each target its own folder, or leave a kind out with --exclude", other, file.Path)
		}
		paths[key] = file.Path
	}
	for _, file := range files {
		for dir := filepath.Dir(pathKey(file.Path)); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if other, taken := paths[dir]; taken {
				return nil, fmt.Errorf("%s would be both a file and a folder that holds %s; give one of them another path", other, file.Path)
			}
		}
	}
	return paths, nil
}

func (p *Plan) compareWanted(files []File, ownsFolders bool) error {
	type comparison struct {
		state        State
		refusal, err error
	}
	for i, c := range parallel.Map(files, func(file File) comparison {
		current, err := os.ReadFile(file.Path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return comparison{state: Missing}
		case err != nil:
			return comparison{err: err}
		// Git may have checked the file out with Windows line ends.
		case bytes.Equal(current, file.Content) || bytes.Equal(bytes.ReplaceAll(current, []byte("\r\n"), []byte("\n")), file.Content):
			return comparison{}
		}
		return comparison{state: Stale, refusal: mayReplace(file, current, ownsFolders)}
	}) {
		if c.err != nil {
			return c.err
		}
		if c.refusal != nil {
			p.refusals = append(p.refusals, c.refusal)
		}
		if c.state != "" {
			p.Changes = append(p.Changes, Change{Path: files[i].Path, State: c.state, content: files[i].Content})
		}
	}
	return nil
}

// mayReplace says why file must not take the place of what is there now.
func mayReplace(file File, current []byte, ownsFolders bool) error {
	switch origin, generated := readOrigin(file.Path, bytes.NewReader(current)); {
	case file.Origin == Origin{}:
	case !generated:
		return fmt.Errorf("%s was not generated by crdbind, which will not overwrite it; move it, or choose another folder", file.Path)
	case !ownsFolders && origin.Emitter != "" && origin.Emitter != file.Origin.Emitter:
		return fmt.Errorf("%s belongs to the output of %s, and %s needs the same path; give each target its own folder", file.Path, origin.Emitter, file.Origin.Emitter)
	}
	return nil
}

// eachGenerated visits the files under dir that have our header, and notes the leftovers.
func (p *Plan) eachGenerated(dir string, visit func(path string, origin Origin)) error {
	// The separator makes the walk enter a dir that is a link.
	root := dir + string(filepath.Separator)
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case entry.IsDir() && path != root && (strings.HasPrefix(entry.Name(), ".") || slices.Contains(dependencyFolders, entry.Name())):
			return filepath.SkipDir
		case !entry.Type().IsRegular():
			return nil
		case isTemporary(entry.Name()):
			p.leftovers = append(p.leftovers, path)
			return nil
		}
		file, err := os.Open(path)
		if err != nil {
			return nil // what we cannot read, we did not write
		}
		defer file.Close()
		if origin, generated := readOrigin(path, file); generated {
			visit(path, origin)
		}
		return nil
	})
}

// dependencyFolders hold other people's code, which may have been generated by crdbind too.
var dependencyFolders = []string{"node_modules", "vendor"}
