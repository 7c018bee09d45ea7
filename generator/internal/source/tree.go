package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A tree is the part of an archive or a commit that a source needs, in memory. Its root is ".".
type tree struct {
	// label comes before a file's name in messages.
	label   string
	files   map[string][]byte
	links   map[string]string
	folders map[string]map[string]bool
}

// A treeReader reads every link of an archive or a commit, and the files that keep chooses.
type treeReader func(keep func(name string) bool) (*tree, error)

// leavesFile matches a $ref to another file.
var leavesFile = regexp.MustCompile(`\$ref["']?\s*:\s*["']?[^#"'\s{]`)

// readTree reads what is at or below inside. A repository can be large, so the files elsewhere in it are
// read only when a link or a reference may lead to them.
func readTree(read treeReader, inside string) (*tree, error) {
	wanted := func(name string) bool {
		_, belowTop, _ := strings.Cut(name, "/")
		return within(name, inside) || within(belowTop, inside)
	}
	t, err := read(wanted)
	if err != nil || inside == "" || !t.leadsOutside(wanted) {
		return t, err
	}
	reached := map[string]bool{}
	t.reach(inside, reached)
	if top, _ := t.list("."); len(top) == 1 {
		t.reach(path.Join(top[0], inside), reached)
	}
	return read(func(name string) bool {
		for part := name; part != "."; part = path.Dir(part) {
			if reached[part] {
				return true
			}
		}
		return reached["."] || wanted(name) || isDocument(name)
	})
}

// reach notes where a name leads, and where the links below it do.
func (t *tree) reach(name string, reached map[string]bool) {
	if real, err := t.follow(name); err == nil && !reached[real] {
		reached[real] = true
		for entry := range t.folders[real] {
			t.reach(path.Join(real, entry), reached)
		}
	}
}

func (t *tree) leadsOutside(wanted func(string) bool) bool {
	for name, data := range t.files {
		if isDocument(name) && leavesFile.Match(data) {
			return true
		}
	}
	// With no file at all, the path itself may run through a link.
	return len(t.files) == 0 || slices.ContainsFunc(slices.Collect(maps.Keys(t.links)), wanted)
}

func within(name, dir string) bool {
	return dir == "" || name == dir || strings.HasPrefix(name, dir+"/")
}

// escapes reports whether a cleaned name leads out of its root.
func escapes(name string) bool { return within(name, "..") || path.IsAbs(name) }

func newTree() *tree {
	return &tree{files: map[string][]byte{}, links: map[string]string{}, folders: map[string]map[string]bool{".": {}}}
}

func (t *tree) add(name string, data []byte, isLink bool) {
	if isLink {
		t.links[name] = string(data)
	} else {
		t.files[name] = data
	}
	for known := false; !known && name != "."; name = path.Dir(name) {
		dir := path.Dir(name)
		if _, known = t.folders[dir]; !known {
			t.folders[dir] = map[string]bool{}
		}
		t.folders[dir][path.Base(name)] = true
	}
}

// submoduleMark and a commit are the target of the link that stands for a submodule. No real link holds a NUL.
const submoduleMark = "\x00submodule "

var errSubmodule = errors.New("it is in a git submodule, which is not fetched; give the submodule's repository as a source, or a clone that has it")

// submodules maps the path of each to its commit.
func (t *tree) submodules() map[string]string {
	commits := map[string]string{}
	for name, target := range t.links {
		if commit, ok := strings.CutPrefix(target, submoduleMark); ok {
			commits[name] = commit
		}
	}
	return commits
}

// mount puts a tree in the place of a link.
func (t *tree) mount(dir string, inner *tree) {
	delete(t.links, dir)
	for name, data := range inner.files {
		t.add(dir+"/"+name, data, false)
	}
	for name, target := range inner.links {
		t.add(dir+"/"+name, []byte(target), true)
	}
}

// follow gives the name that links lead to, whether or not the tree has it.
func (t *tree) follow(name string) (string, error) {
	const mostLinks = 40
	real, steps := ".", strings.Split(name, "/")
	for followed := 0; len(steps) > 0; {
		real, steps = path.Join(real, steps[0]), steps[1:]
		target, isLink := t.links[real]
		if escapes(real) || path.IsAbs(target) {
			return "", errors.New("it leads outside the source")
		}
		if followed > mostLinks {
			return "", errors.New("too many links")
		}
		if strings.HasPrefix(target, submoduleMark) {
			return "", errSubmodule
		}
		if isLink {
			real, steps = path.Dir(real), append(strings.Split(target, "/"), steps...)
			followed++
		}
	}
	return real, nil
}

func (t *tree) resolve(name string) (string, fs.FileMode, error) {
	real, err := t.follow(name)
	if err != nil {
		return "", 0, err
	}
	if _, ok := t.folders[real]; ok {
		return real, fs.ModeDir, nil
	}
	if _, ok := t.files[real]; ok {
		return real, 0, nil
	}
	return "", 0, fs.ErrNotExist
}

func (t *tree) list(dir string) ([]string, error) {
	real, _, err := t.resolve(dir)
	return slices.Sorted(maps.Keys(t.folders[real])), err
}

func (t *tree) file(name string) File {
	real, _, _ := t.resolve(name)
	file := memoryFile(t.label+name, t.files[real])
	file.inTree = func(reference string) (File, error) {
		other := path.Join(path.Dir(name), reference)
		if _, mode, err := t.resolve(other); err != nil || mode.IsDir() || path.IsAbs(reference) {
			return File{}, absent(fmt.Sprintf("the source has no file %q", other))
		}
		return t.file(other), nil
	}
	return file
}

// treeFiles lists the files at or below inside.
func (s Spec) treeFiles(ctx context.Context, t *tree, inside string, options Options) ([]File, error) {
	inside = path.Clean(inside)
	switch _, mode, err := t.resolve(inside); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, absent(fmt.Sprintf("there is no file or folder %q; check the path and the version", t.label+inside))
	case errors.Is(err, errSubmodule):
		return nil, fmt.Errorf("cannot read %q: %w", t.label+inside, err)
	case err != nil:
		return nil, fmt.Errorf("cannot read %q: %w; name what it links to", t.label+inside, err)
	case mode.IsDir():
		return s.folderFiles(ctx, t, inside, options)
	}
	return s.namedFiles(ctx, t.file(inside), options)
}
