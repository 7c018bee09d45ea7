// Package source turns what a user names as input into files to read.
package source

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// MaxSize is the most bytes that a file or download may have.
const MaxSize = 256 << 20

// A File is one input.
type File struct {
	// Name is how messages refer to the file.
	Name string
	// Path is where the file is on disk, which its relative references start from. It is empty for standard input.
	Path string
	// Named is set when the user named this very file, and not a folder or archive that holds it.
	Named bool
	// Open gives the content.
	Open func() (io.ReadCloser, error)
}

// Read gives the file's content, up to [MaxSize].
func (f File) Read() ([]byte, error) {
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err == nil && len(data) > MaxSize {
		err = fmt.Errorf("%s is over the limit of 256 MiB for a file; split it", f.Name)
	}
	return data, err
}

// Options says where sources get what their names do not hold.
type Options struct {
	// Stdin is read for the source "-".
	Stdin io.Reader
}

// Files lists the files of a source.
func Files(_ context.Context, name string, options Options) ([]File, error) {
	if name == "-" {
		return []File{{Name: "<stdin>", Named: true, Open: func() (io.ReadCloser, error) { return io.NopCloser(options.Stdin), nil }}}, nil
	}
	var files []File
	err := filepath.WalkDir(name, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if path == name || slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path))) {
			files = append(files, File{Name: path, Path: path, Named: path == name, Open: func() (io.ReadCloser, error) { return os.Open(path) }})
		}
		return nil
	})
	return files, err
}
