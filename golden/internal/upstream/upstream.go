// Package upstream plays both sides of a release for tests: a project that publishes CRDs, and a user of crdbind
// whose programs reach nothing but this machine.
package upstream

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// Files maps slash-separated paths to contents.
type Files map[string]string

// Release gives the CRD files of release 1 or 2. The second removes a field, adds an enum member and a kind, and
// splits a shape that two fields shared.
func Release(t testing.TB, number string) Files {
	t.Helper()
	return Read(t, harness.Repo("fixtures", "releases", number))
}

// Read gives the files below dir.
func Read(t testing.TB, dir string) Files {
	t.Helper()
	files := Files{}
	harness.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() {
			files[path] = harness.ReadFile(t, filepath.Join(dir, path))
		}
		return err
	}))
	return files
}

// Under gives the same files inside a folder.
func (f Files) Under(dir string) Files {
	moved := Files{}
	for path, content := range f {
		moved[dir+"/"+path] = content
	}
	return moved
}

// With gives the files and one more.
func (f Files) With(path, content string) Files {
	all := maps.Clone(f)
	all[path] = content
	return all
}

// Bundle gives the files as one YAML stream.
func (f Files) Bundle() string {
	var documents []string
	for _, path := range slices.Sorted(maps.Keys(f)) {
		documents = append(documents, f[path])
	}
	return strings.Join(documents, "---\n")
}

// Write puts the files below dir.
func (f Files) Write(t testing.TB, dir string) {
	t.Helper()
	for path, content := range f {
		harness.WriteFile(t, filepath.Join(dir, path), content)
	}
}

// Zip packs the files.
func (f Files) Zip(t testing.TB) string {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, path := range slices.Sorted(maps.Keys(f)) {
		w, err := archive.Create(path)
		harness.Must(t, err)
		_, err = w.Write([]byte(f[path]))
		harness.Must(t, err)
	}
	harness.Must(t, archive.Close())
	return packed.String()
}

// Tar packs the files.
func (f Files) Tar(t testing.TB) string {
	t.Helper()
	var packed bytes.Buffer
	archive := tar.NewWriter(&packed)
	for _, path := range slices.Sorted(maps.Keys(f)) {
		harness.Must(t, archive.WriteHeader(&tar.Header{Name: path, Mode: 0o644, Size: int64(len(f[path]))}))
		_, err := archive.Write([]byte(f[path]))
		harness.Must(t, err)
	}
	harness.Must(t, archive.Close())
	return packed.String()
}

// TarGz packs and compresses the files.
func (f Files) TarGz(t testing.TB) string {
	t.Helper()
	return Gzip(t, f.Tar(t))
}

// Gzip compresses a file.
func Gzip(t testing.TB, content string) string {
	t.Helper()
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	_, err := compressed.Write([]byte(content))
	harness.Must(t, err)
	harness.Must(t, compressed.Close())
	return packed.String()
}

// A Repository is a git repository that a project releases from.
type Repository struct{ *User }

// NewRepository gives an empty repository on the branch main.
func NewRepository(t testing.TB) Repository {
	t.Helper()
	r := Repository{NewUser(t)}
	r.Run(t, "git", "init", "--quiet", "--initial-branch=main")
	return r
}

// Publish commits exactly these files, gives the commit the tags, moving any that exist, and returns its hash.
func (r Repository) Publish(t testing.TB, files Files, tags ...string) string {
	t.Helper()
	r.Run(t, "git", "rm", "-rq", "--ignore-unmatch", ".")
	files.Write(t, r.Dir)
	r.Run(t, "git", "add", "--all")
	r.Run(t, "git", "commit", "--quiet", "--allow-empty", "--message=Release")
	for _, tag := range tags {
		r.Run(t, "git", "tag", "--force", "--message=Release", tag)
	}
	return strings.TrimSpace(r.Run(t, "git", "rev-parse", "HEAD").Stdout)
}
