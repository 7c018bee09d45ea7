package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// maxSize is the most bytes that a file or download may have, and that an archive may expand to.
const maxSize = 256 << 20

var errTooLarge = fmt.Errorf("over the limit of %d MiB", maxSize>>20)

// A File is one input.
type File struct {
	// Name is how messages refer to the file. It ends in the file's own name, and holds no credential.
	Name string
	// Path is where the file is on disk, if it is.
	Path string
	// URL is where the file was downloaded from, unless it came in an archive. It holds no credential.
	URL string
	// Named is set when the user named this very file, and not a folder or archive that holds it.
	Named bool
	// Open gives the content.
	Open func() (io.ReadCloser, error)

	// inTree finds another file of the archive or repository that holds this one.
	inTree func(relative string) (File, error)
}

// Read gives the file's content, up to [maxSize].
func (f File) Read() ([]byte, error) {
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := readAtMost(r, sizeOf(r), maxSize)
	if errors.Is(err, errTooLarge) {
		err = fmt.Errorf("%s is %w for a file; split it", f.Name, err)
	}
	if isLFSPointer(data) {
		return nil, fmt.Errorf("%s is a Git LFS pointer, not the file itself; give a clone in which `git lfs pull` has run, or a path without this file", f.Name)
	}
	return data, err
}

func isLFSPointer(data []byte) bool {
	return bytes.HasPrefix(data, []byte("version https://git-lfs.github.com/spec/"))
}

// sizeOf gives the size of an open file, or 0 where that is unknown.
func sizeOf(r io.Reader) int64 {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			return info.Size()
		}
	}
	return 0
}

// Neighbor gives the file that a slash-separated reference in f leads to.
// A file that came from elsewhere never leads to one on the user's disk.
func (f File) Neighbor(reference string) (File, error) {
	switch {
	case f.inTree != nil:
		return f.inTree(reference)
	case f.Path == "":
		return File{}, fmt.Errorf("%s has no folder to look for %s in; give the folder or archive that holds both", f.Name, reference)
	case filepath.IsAbs(reference):
		return diskFile(filepath.Clean(reference)), nil
	}
	return diskFile(filepath.Join(filepath.Dir(f.Path), filepath.FromSlash(reference))), nil
}

func diskFile(path string) File {
	return File{Name: path, Path: path, Open: func() (io.ReadCloser, error) { return os.Open(path) }}
}

func memoryFile(name string, data []byte) File {
	return File{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
}

// readAtMost reads r to its end, or gives errTooLarge. The expected size spares it regrowing its buffer.
func readAtMost(r io.Reader, expected, limit int64) ([]byte, error) {
	if expected > limit {
		return nil, errTooLarge
	}
	var data []byte
	var err error
	if r = io.LimitReader(r, limit+1); expected > 0 {
		buffer := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
		_, err = buffer.ReadFrom(r)
		data = buffer.Bytes()
	} else {
		data, err = io.ReadAll(r)
	}
	if int64(len(data)) > limit {
		return nil, errTooLarge
	}
	return data, err
}
