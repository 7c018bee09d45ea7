package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	// maxSkipped bounds what is decompressed only to get past it.
	maxSkipped = 8 * maxSize
	// entryCost is what each step of an entry's name counts towards maxSize, so that empty files are not free.
	entryCost = 128
)

func isArchiveName(name string) bool {
	return slices.Contains([]string{".zip", ".tar", ".tgz", ".gz"}, strings.ToLower(path.Ext(name)))
}

func isZip(blob []byte) bool {
	return bytes.HasPrefix(blob, []byte("PK\x03\x04")) || bytes.HasPrefix(blob, []byte("PK\x05\x06"))
}

func isGzip(blob []byte) bool { return bytes.HasPrefix(blob, []byte("\x1f\x8b")) }

func isTar(blob []byte) bool {
	content, err := decompress(blob)
	if err == nil {
		_, err = tar.NewReader(content).Next()
	}
	return err == nil
}

func decompress(blob []byte) (io.Reader, error) {
	if isGzip(blob) {
		return gzip.NewReader(bytes.NewReader(blob))
	}
	return bytes.NewReader(blob), nil
}

// blobFiles lists the files of what a remote source gave.
func (s Spec) blobFiles(ctx context.Context, blob []byte, name string, options Options) ([]File, error) {
	switch {
	case s.kind == liveCluster:
		return []File{s.clusterFile(blob)}, nil
	case s.kind == webURL && isWebPage(blob):
		return nil, errors.New("this is a web page, not a document; give the URL of the raw file, or a repository as git:URL//PATH")
	}
	return s.archiveFiles(ctx, blob, name, options)
}

// archiveFiles goes by content, as many URLs of archives have no extension. A single file may be gzipped.
func (s Spec) archiveFiles(ctx context.Context, blob []byte, name string, options Options) ([]File, error) {
	if !isZip(blob) && !isTar(blob) {
		return s.singleFile(blob, name)
	}
	t, err := readTree(archiveReader(blob, ""), s.path)
	if err != nil {
		return nil, err
	}
	t.label = name + "//"
	inside := s.path
	// A release's archive holds one folder, whose name changes with the version.
	if _, _, err := t.resolve(inside); err != nil && s.kind != gitRepository && s.kind != goModule {
		if top, _ := t.list("."); len(top) == 1 {
			inside = path.Join(top[0], inside)
		}
	}
	return s.treeFiles(ctx, t, inside, options)
}

func (s Spec) singleFile(blob []byte, name string) ([]File, error) {
	switch {
	case s.path != "" || isArchiveName(strings.TrimSuffix(name, ".gz")):
		return nil, errors.New("this is not a zip, tar or gzipped tar archive")
	case len(s.chartOptions) > 0:
		return nil, errNoChart
	}
	file := File{Name: strings.TrimSuffix(name, ".gz"), Named: true, Open: func() (io.ReadCloser, error) {
		content, err := decompress(blob)
		return io.NopCloser(content), err
	}}
	if s.kind == webURL {
		file.URL = name
	}
	return []File{file}, nil
}

// archiveReader reads a zip or a tar, taking prefix off each name.
func archiveReader(blob []byte, prefix string) treeReader {
	return func(keep func(string) bool) (*tree, error) {
		u := unpacker{tree: newTree(), prefix: prefix, keep: keep, room: maxSize}
		read := u.readTar
		if isZip(blob) {
			read = u.readZip
		}
		switch err := read(blob); {
		case errors.Is(err, errTooLarge):
			return nil, fmt.Errorf("the archive expands to %w; if it holds more than schemas, name their folder after //", err)
		case err != nil:
			return nil, fmt.Errorf("cannot read the archive: %w", err)
		}
		return u.tree, nil
	}
}

type unpacker struct {
	tree   *tree
	prefix string
	keep   func(name string) bool
	room   int64
}

func (u *unpacker) add(entry string, size int64, isLink bool, open func() (io.Reader, error)) error {
	name := path.Clean(strings.ReplaceAll(strings.TrimPrefix(entry, u.prefix), `\`, "/"))
	if escapes(name) {
		return fmt.Errorf("its entry %q leads outside it", entry)
	}
	if !isLink && !u.keep(name) {
		return nil
	}
	u.room -= int64(len(name) + entryCost*(1+strings.Count(name, "/")))
	if size < 0 || size > u.room {
		return errTooLarge
	}
	content, err := open()
	if err != nil {
		return err
	}
	data, err := readAtMost(content, size, size)
	u.room -= size
	u.tree.add(name, data, isLink)
	return err
}

func (u *unpacker) readZip(blob []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(blob), int64(len(blob)))
	if err != nil {
		return err
	}
	for _, entry := range archive.File {
		if isLink := entry.Mode().Type() == fs.ModeSymlink; isLink || entry.Mode().IsRegular() {
			if err := u.add(entry.Name, int64(entry.UncompressedSize64), isLink, func() (io.Reader, error) { return entry.Open() }); err != nil {
				return err
			}
		}
	}
	return nil
}

func (u *unpacker) readTar(blob []byte) error {
	content, err := decompress(blob)
	if err != nil {
		return err
	}
	bounded := &io.LimitedReader{R: content, N: maxSkipped}
	for archive := tar.NewReader(bounded); ; {
		header, err := archive.Next()
		switch {
		case bounded.N == 0:
			return errTooLarge
		case errors.Is(err, io.EOF):
			// Reading to the end is what checks gzip's checksum.
			_, err = io.Copy(io.Discard, bounded)
			return err
		case err != nil:
			return err
		}
		if err := u.addTarEntry(header, archive); err != nil {
			return err
		}
	}
}

func (u *unpacker) addTarEntry(header *tar.Header, content io.Reader) error {
	target := header.Linkname
	switch header.Typeflag {
	case tar.TypeReg:
		return u.add(header.Name, header.Size, false, func() (io.Reader, error) { return content, nil })
	case tar.TypeLink:
		// A hard link names its target from the root.
		target = strings.Repeat("../", strings.Count(path.Clean(header.Name), "/")) + target
		fallthrough
	case tar.TypeSymlink:
		return u.add(header.Name, int64(len(target)), true, func() (io.Reader, error) { return strings.NewReader(target), nil })
	}
	return nil
}

// zip packs the tree, uncompressed, as the blob of a source that is no single download.
func (t *tree) zip() ([]byte, error) {
	var blob bytes.Buffer
	archive := zip.NewWriter(&blob)
	entries := maps.Clone(t.files)
	for name, target := range t.links {
		entries[name] = []byte(target)
	}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		header := &zip.FileHeader{Name: name}
		if _, isLink := t.links[name]; isLink {
			header.SetMode(fs.ModeSymlink)
		}
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(entries[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return blob.Bytes(), err
}
