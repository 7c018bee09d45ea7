package source

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// revisionFiles reads a path from the history of the repository that it is, or was, in.
func (s Spec) revisionFiles(ctx context.Context, name string, options Options) ([]File, error) {
	if strings.HasPrefix(options.Revision, "-") {
		return nil, errors.New("a git revision cannot start with a hyphen")
	}
	dir, below := filepath.Clean(name), ""
	for !isFolder(dir) && dir != filepath.Dir(dir) {
		dir, below = filepath.Dir(dir), path.Join(filepath.Base(dir), below)
	}
	repo := repository{"-C", dir}
	location, err := repo.text(ctx, "rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil {
		return nil, err
	}
	commit, err := repo.commit(ctx, options.Revision)
	if err != nil {
		return nil, err
	}
	top, prefix, _ := strings.Cut(location, "\n")
	inside := path.Join(prefix, below)
	t, err := readTree(checkoutReader(ctx, top, commit), inside)
	if err != nil {
		return nil, err
	}
	t.label = options.Revision + ":./"
	return s.treeFiles(ctx, t, inside, options)
}

// checkoutReader reads a commit of the user's own clone, with the LFS files and submodules that the clone can supply.
// The others stay pointers, which are refused if they are read.
func checkoutReader(ctx context.Context, top, commit string) treeReader {
	repo := repository{"-C", top}
	return func(keep func(string) bool) (*tree, error) {
		t, err := repo.reader(ctx, commit)(keep)
		if err != nil {
			return nil, err
		}
		for name, data := range t.files {
			if isLFSPointer(data) && (isDocument(name) || isArchiveName(name)) {
				if content, err := repo.run(ctx, nil, "cat-file", "--filters", commit+":"+name); err == nil {
					t.files[name] = content
				}
			}
		}
		for name, commit := range t.submodules() {
			dir := filepath.Join(top, filepath.FromSlash(name))
			if _, err := os.Stat(filepath.Join(dir, ".git")); err != nil {
				continue
			}
			if inner, err := checkoutReader(ctx, dir, commit)(func(file string) bool { return keep(name + "/" + file) }); err == nil {
				t.mount(name, inner)
			}
		}
		return t, ctx.Err()
	}
}
