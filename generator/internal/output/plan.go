// Package output compares generated files with the disk, and brings the disk up to date.
// It never changes or removes a file that lacks our generated-code header.
package output

import (
	"bytes"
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
	// Merge, if set, gives the content with what other runs have put into the file that is there now.
	Merge func(current []byte) []byte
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

// A Run is all that one command writes.
type Run struct {
	Folders []Folder
	// Also lists the files outside the folders, such as the lock.
	Also []File
	// OwnsFolders makes the run remove every generated file that it does not write. Any other run touches only its
	// own packages, and refuses one that holds a kind or document which it lacks.
	OwnsFolders bool
	// Read maps the files that the run was made from to what they held then, or to nil if they were absent.
	Read map[string][]byte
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

// Compare plans a run.
func Compare(run Run) (*Plan, error) {
	files := slices.Clone(run.Also)
	for _, folder := range run.Folders {
		files = append(files, folder.Files...)
	}
	if err := checkPaths(files); err != nil {
		return nil, err
	}
	p := planner{Run: run, files: files, origins: map[string]Origin{}, switches: map[string]error{}, extra: map[string]bool{}}
	if err := p.compareWanted(); err != nil {
		return nil, err
	}
	for _, folder := range run.Folders {
		if err := p.compareOthers(folder); err != nil {
			return nil, err
		}
	}
	for _, file := range run.Also {
		p.leftovers = append(p.leftovers, leftoversBeside(file.Path)...)
	}
	slices.SortFunc(p.Changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return &p.Plan, nil
}

type planner struct {
	Run
	Plan
	files []File
	// origins gives what the header on disk says, for the wanted files that have one.
	origins map[string]Origin
	// switches gives the reason not to replace each helper that was written for another value of an option.
	switches map[string]error
	// wantedByRealPath is keyed by the pathKey of each file's real path. It is made when first needed.
	wantedByRealPath map[string]string
	// extra holds the real paths of the files to remove, as folders may overlap.
	extra map[string]bool
}

// compareOthers goes through the generated files that a folder holds now.
func (p *planner) compareOthers(folder Folder) error {
	found, err := scanFolder(folder, p.Also, p.origins)
	if err != nil {
		return err
	}
	p.leftovers = append(p.leftovers, found.leftovers...)
	claim, shared := claimOf(folder), false
	for _, file := range found.generated {
		if !p.OwnsFolders && !claim.covers(file.path, file.origin) {
			shared = shared || file.origin.Emitter == folder.Emitter && file.origin.Package != ""
			continue
		}
		if !p.OwnsFolders && file.origin.Subject != "" && !claim.origins[file.origin] {
			p.refusals = append(p.refusals, heldByAnother(file.path, file.origin))
		}
		if _, wanted := p.origins[file.path]; wanted {
			continue
		}
		if real := realPath(file.path); !p.extra[real] && !p.isWanted(real) {
			p.extra[real] = true
			p.Changes = append(p.Changes, Change{Path: file.path, State: Extra, dir: folder.Path})
		}
	}
	for _, file := range folder.Files {
		if refusal := p.switches[file.Path]; refusal != nil && shared {
			p.refusals = append(p.refusals, refusal)
		}
	}
	return nil
}

// isWanted reports whether the run writes a file under another name: through a link, or in other letter case.
func (p *planner) isWanted(real string) bool {
	if p.wantedByRealPath == nil {
		p.wantedByRealPath = make(map[string]string, len(p.files))
		for _, file := range p.files {
			p.wantedByRealPath[pathKey(realPath(file.Path))] = file.Path
		}
	}
	return sameFile(p.wantedByRealPath[pathKey(real)], real)
}

// pathKey is equal for absolute paths that are one file on macOS or Windows.
func pathKey(path string) string { return strings.ToLower(filepath.Clean(path)) }

// sameFile reports whether two paths are one file on this disk.
func sameFile(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && os.SameFile(x, y)
}

// checkPaths refuses files that cannot all exist on every system.
func checkPaths(files []File) error {
	// folders maps the key of each folder to a file below it.
	paths, folders := make(map[string]string, len(files)), map[string]string{}
	keys := make([]string, len(files))
	working, _ := os.Getwd() // without one, the paths themselves serve
	for i, file := range files {
		key := file.Path
		if !filepath.IsAbs(key) {
			key = filepath.Join(working, key)
		}
		key = pathKey(key)
		switch other, taken := paths[key]; {
		case other == file.Path:
			return fmt.Errorf("%s would be written twice; give each target its own folder", other)
		case taken:
			return fmt.Errorf("%s and %s would be one file, at least on macOS and Windows; give each target its own folder, or leave a kind out with --exclude", other, file.Path)
		}
		keys[i], paths[key] = key, file.Path
		for dir := filepath.Dir(key); folders[dir] == ""; dir = filepath.Dir(dir) {
			folders[dir] = file.Path
		}
	}
	for _, key := range keys {
		if below := folders[key]; below != "" {
			return fmt.Errorf("%s would be both a file and a folder that holds %s; give one of them another path", paths[key], below)
		}
	}
	return nil
}

// A comparison says how the disk differs from one wanted file.
type comparison struct {
	state   State
	content []byte
	// origin is that of the file on disk, if it has our header.
	origin                 *Origin
	refusal, switched, err error
}

func (p *planner) compareWanted() error {
	for i, c := range parallel.Map(p.files, p.compare) {
		file := p.files[i]
		if c.err != nil {
			return c.err
		}
		if c.origin != nil {
			p.origins[file.Path] = *c.origin
		}
		if c.refusal != nil {
			p.refusals = append(p.refusals, c.refusal)
		}
		if c.state != "" {
			p.switches[file.Path] = c.switched
			p.Changes = append(p.Changes, Change{Path: file.Path, State: c.state, content: c.content})
		}
	}
	return nil
}

func (p *planner) compare(file File) comparison {
	current, err := os.ReadFile(file.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return comparison{state: Missing, content: file.Content}
	case err != nil:
		return comparison{err: err}
	}
	c := comparison{content: file.Content}
	if origin, generated := readOrigin(file.Path, bytes.NewReader(current)); generated {
		if c.origin = &origin; file.Merge != nil {
			c.content = file.Merge(bytes.ReplaceAll(current, []byte("\r\n"), []byte("\n")))
		}
	}
	if !sameText(current, c.content) {
		c.state, c.refusal, c.switched = Stale, p.mayReplace(file, c.origin), switchedOption(file, current)
	}
	return c
}

// sameText allows for git, which may have checked the file out with Windows line ends.
func sameText(onDisk, wanted []byte) bool {
	return bytes.Equal(onDisk, wanted) || len(onDisk) > len(wanted) && bytes.Equal(bytes.ReplaceAll(onDisk, []byte("\r\n"), []byte("\n")), wanted)
}

// mayReplace says why file must not take the place of what is there now.
func (p *planner) mayReplace(file File, origin *Origin) error {
	switch {
	case file.Origin == Origin{}:
	case origin == nil:
		return fmt.Errorf("%s was not generated by crdbind, which will not overwrite it; move it, or choose another folder", file.Path)
	case !p.OwnsFolders && origin.Emitter != "" && origin.Emitter != file.Origin.Emitter:
		return fmt.Errorf("%s belongs to the output of %s, and %s needs the same path; give each target its own folder", file.Path, origin.Emitter, file.Origin.Emitter)
	}
	return nil
}
