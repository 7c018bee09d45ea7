package source

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// MaxSize is the most bytes that a file or download may have, and that an archive may expand to.
const MaxSize = 256 << 20

var errTooLarge = fmt.Errorf("over the limit of %d MiB", MaxSize>>20)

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

// Read gives the file's content, up to [MaxSize].
func (f File) Read() ([]byte, error) {
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err == nil && len(data) > MaxSize {
		err = fmt.Errorf("%s is %w for a file; split it", f.Name, errTooLarge)
	}
	return data, err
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

// readAtMost reads r to its end, or gives errTooLarge.
func readAtMost(r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, errTooLarge
	}
	return data, err
}
