package openapi

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/source"
)

// A file is a document's own file, or one that it refers to.
type file struct {
	source.File
	format format
	// draft is the dialect of the schemas that do not name their own.
	draft draft
	root  fileNode
	// definitions holds the entries of $defs, definitions and components.schemas, at any depth.
	definitions []fileNode
	// err says why the file could not be read.
	err error
}

// uriOf is the same for every name of one file, and is the base of its references until an $id replaces it.
func uriOf(f source.File) *url.URL {
	if parsed, err := url.Parse(f.URL); err == nil && f.URL != "" {
		return parsed
	}
	name := f.Name
	if absolute, err := filepath.Abs(f.Path); err == nil && f.Path != "" {
		name = absolute
	}
	return &url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(name))}
}

func isURL(text string) bool {
	return strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://")
}

func (r *resolver) remoteFile(uri *url.URL) source.File {
	plain := url.URL{Scheme: uri.Scheme, Host: uri.Host, Path: uri.Path} // the rest may hold a credential
	return source.File{Name: plain.String(), URL: uri.String(), Open: func() (io.ReadCloser, error) {
		data, err := r.fetch(r.ctx, uri.String())
		return io.NopCloser(bytes.NewReader(data)), err
	}}
}

// stem gives the file's name without its folder and extension.
func (f *file) stem() string {
	name := path.Base(filepath.ToSlash(f.Name))
	if extension := path.Ext(name); isDataExtension(extension) {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

func isDataExtension(extension string) bool {
	return slices.Contains([]string{".json", ".yaml", ".yml"}, strings.ToLower(extension))
}

// folders lists the folders on the way from the main file's to this one, so that no name depends on where the
// document is kept.
func (f *file) folders(main *file) []string {
	own, others := strings.Split(path.Dir(uriOf(f.File).Path), "/"), strings.Split(path.Dir(uriOf(main.File).Path), "/")
	for len(own) > 0 && len(others) > 0 && own[0] == others[0] {
		own, others = own[1:], others[1:]
	}
	return own
}

// neighbor gives the file that a path in f leads to, if there is one. A device or a pipe might never end.
func (f *file) neighbor(written string) (source.File, error) {
	other, err := f.Neighbor(written)
	if err != nil || other.Path == "" {
		return other, err
	}
	info, err := os.Stat(other.Path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("the file %s does not exist; correct the reference or add the file", other.Name)
	} else if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a regular file; refer to a YAML or JSON file", other.Name)
	}
	return other, err
}

// readFirst gives the first document of a file.
func readFirst(f source.File) (document.Node, error) {
	var root document.Node
	data, err := f.Read()
	if err != nil {
		return root, err
	}
	err = document.Read(f.Name, data, func(d document.Document) {
		if !root.Exists() {
			root = d.Root
		}
	})
	if err == nil && !root.Exists() {
		err = fmt.Errorf("the file %s is empty; correct the reference", f.Name)
	}
	return root, err
}
