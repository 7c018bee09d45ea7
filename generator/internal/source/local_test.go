package source

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// makeFiles makes "NAME", which holds its own name, or the link "NAME>TARGET".
func makeFiles(t *testing.T, entries ...string) {
	for _, entry := range entries {
		name, target, isLink := strings.Cut(entry, ">")
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		if isLink {
			must(t, os.Symlink(target, name))
		} else {
			must(t, os.WriteFile(name, []byte(name), 0o644))
		}
	}
}

// makeTar takes the same entries, and the hard link "NAME=TARGET".
func makeTar(t testing.TB, entries ...string) []byte {
	var packed bytes.Buffer
	archive := tar.NewWriter(&packed)
	for _, entry := range entries {
		if name, target, ok := strings.Cut(entry, ">"); ok {
			must(t, archive.WriteHeader(&tar.Header{Name: name, Linkname: target, Typeflag: tar.TypeSymlink}))
		} else if name, target, ok := strings.Cut(entry, "="); ok {
			must(t, archive.WriteHeader(&tar.Header{Name: name, Linkname: target, Typeflag: tar.TypeLink}))
		} else {
			must(t, archive.WriteHeader(&tar.Header{Name: entry, Size: int64(len(entry))}))
			_, err := archive.Write([]byte(entry))
			must(t, err)
		}
	}
	must(t, archive.Close())
	return packed.Bytes()
}

func gzipped(t testing.TB, data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(data)
	must(t, errors.Join(err, w.Close()))
	return packed.Bytes()
}

// listing gives "NAME=CONTENT" for each file of a source, or the error.
func listing(t *testing.T, name string, options Options) string {
	files, err := Files(t.Context(), name, options)
	var lines []string
	for _, file := range files {
		content, readErr := file.Read()
		lines, err = append(lines, file.Name+"="+string(content)), errors.Join(err, readErr)
	}
	if err != nil {
		return "error: " + err.Error()
	}
	return strings.Join(lines, " ")
}

func expect(t *testing.T, options Options, listings map[string]string) {
	t.Helper()
	for name, want := range listings {
		got := listing(t, name, options)
		if part, isError := strings.CutPrefix(want, "error: "); got != want && (!isError || !strings.HasPrefix(got, "error: ") || !strings.Contains(got, part)) {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	makeFiles(t, "crds/a.YAML", "crds/notes.txt", "crds/.git/x.yaml", "crds/._a.yaml", "crds/deep/b.json", "other/c.yml", ".hidden/d.yaml",
		"crds/loop>..//crds", "crds/more>../other", "crds/same.yaml>a.YAML", "crds/gone>nowhere", "link>other", "broken/e.yaml>nowhere", "empty/notes.txt")
	expect(t, Options{}, map[string]string{
		"crds":              "crds/a.YAML=crds/a.YAML crds/deep/b.json=crds/deep/b.json crds/more/c.yml=other/c.yml",
		"link":              "link/c.yml=other/c.yml",
		".hidden":           ".hidden/d.yaml=.hidden/d.yaml",
		"crds/notes.txt":    "crds/notes.txt=crds/notes.txt",
		"broken":            `error: cannot read "broken/e.yaml"`,
		"empty":             "error: empty: the folder has no .yaml",
		"crd":               "error: crd: no such file or folder; check the path",
		"h.example/o/r":     "error: start a remote source with",
		"crds#set=key=word": "error: crds: options such as #set= are for Helm charts",
	})
	expect(t, Options{Dir: "crds"}, map[string]string{"../other": "other/c.yml=other/c.yml"})
}

func TestArchives(t *testing.T) {
	t.Chdir(t.TempDir())
	makeFiles(t, "secret.yaml", "text.zip")
	secret, err := filepath.Abs("secret.yaml")
	must(t, err)
	var bomb bytes.Buffer
	must(t, tar.NewWriter(&bomb).WriteHeader(&tar.Header{Name: "a.yaml", Size: maxSize + 1}))
	whole := gzipped(t, makeTar(t, "./top/crd/a.yaml", "top/crd/b.yaml>../base/b.yaml", "top/base/b.yaml", "top/hard/c.yaml=top/base/b.yaml", "top/crd/loop>.."))
	for name, content := range map[string][]byte{
		"whole.tgz": whole, "cut.tgz": whole[:len(whole)-6], "bomb.tgz": gzipped(t, bomb.Bytes()), "one.yaml.gz": gzipped(t, []byte("one")),
		"up.tar": makeTar(t, "a/../../a.yaml"), "root.tar": makeTar(t, "/a.yaml"), "windows.tar": makeTar(t, `..\a.yaml`),
		"link.tar": makeTar(t, "a.yaml>../secret.yaml"), "absolute.tar": makeTar(t, "a.yaml>"+secret), "cycle.tar": makeTar(t, "a.yaml>b.yaml", "b.yaml>a.yaml"),
	} {
		must(t, os.WriteFile(name, content, 0o644))
	}
	expect(t, Options{}, map[string]string{
		"whole.tgz":                 "whole.tgz//top/base/b.yaml=top/base/b.yaml whole.tgz//top/crd/a.yaml=./top/crd/a.yaml",
		"whole.tgz//crd/b.yaml":     "whole.tgz//top/crd/b.yaml=top/base/b.yaml",
		"whole.tgz//top/hard":       "whole.tgz//top/hard/c.yaml=top/base/b.yaml",
		"whole.tgz//crd/loop/hard/": "whole.tgz//top/crd/loop/hard/c.yaml=top/base/b.yaml",
		"one.yaml.gz":               "one.yaml=one",
		"whole.tgz//crds":           "error: there is no file or folder",
		"cut.tgz":                   "error: cannot read the archive",
		"text.zip":                  "error: not a zip, tar or gzipped tar",
		"bomb.tgz":                  "error: over the limit of 256 MiB",
		"up.tar":                    "error: leads outside",
		"root.tar":                  "error: leads outside",
		"windows.tar":               "error: leads outside",
		"link.tar":                  "error: leads outside",
		"absolute.tar":              "error: leads outside",
		"cycle.tar":                 "error: too many links",
	})
}

func TestAFileOverTheLimit(t *testing.T) {
	t.Chdir(t.TempDir())
	makeFiles(t, "large.yaml")
	must(t, os.Truncate("large.yaml", maxSize+1))
	expect(t, Options{}, map[string]string{"large.yaml": "error: large.yaml is over the limit of 256 MiB"})
}

func TestRevision(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	makeFiles(t, "api/crds/a.yaml", "api/crds/b.yaml>../../b.yaml", "api/gone/c.yaml", "b.yaml")
	for _, command := range []string{"init", "add --all", "-c user.name=Test -c user.email=test@example.com commit --message=First"} {
		must(t, exec.Command("git", strings.Fields(command)...).Run())
	}
	must(t, errors.Join(os.WriteFile("b.yaml", []byte("edited"), 0o644), os.RemoveAll("api/gone")))
	makeFiles(t, "api/crds/new.yaml")
	t.Chdir("api")
	t.Setenv("GIT_DIR", ".git") // as in a hook
	expect(t, Options{Revision: "HEAD"}, map[string]string{
		"crds":      "HEAD:./api/crds/a.yaml=api/crds/a.yaml HEAD:./api/crds/b.yaml=b.yaml",
		"gone/":     "HEAD:./api/gone/c.yaml=api/gone/c.yaml",
		"../b.yaml": "HEAD:./b.yaml=b.yaml",
		"-":         "error: only a local file or folder",
	})
	expect(t, Options{Revision: "--all"}, map[string]string{"crds": "error: cannot start with a hyphen"})
	for revision, wantAbsent := range map[string]bool{"HEAD": true, "nowhere": false} {
		if _, err := Files(t.Context(), "crds/new.yaml", Options{Revision: revision}); err == nil || errors.Is(err, fs.ErrNotExist) != wantAbsent {
			t.Errorf("at %s: %v", revision, err)
		}
	}
}

func FuzzArchive(f *testing.F) {
	f.Add(makeTar(f, "top/a.yaml", "top/b>..", "c.yaml=top/a.yaml", "top"))
	t, err := archiveReader(makeTar(f, "a/b.yaml", "c>a"), "")(isDocument)
	must(f, err)
	packed, err := t.zip()
	must(f, err)
	f.Add(packed)
	f.Fuzz(func(t *testing.T, blob []byte) {
		unpacked, err := readTree(archiveReader(blob, ""), "")
		if err != nil {
			return
		}
		found := search{volume: unpacked, seen: map[string]bool{}}
		_ = found.visit(".")
		for _, file := range found.documents {
			if escapes(file.Name) || file.Path != "" {
				t.Errorf("%q is outside the archive", file.Name)
			}
		}
	})
}
