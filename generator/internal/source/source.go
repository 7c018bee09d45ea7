// Package source turns what a user names as input into files to read.
//
// A local source is read where it is. A remote one is fetched as one blob, a file or an archive, which a [Pin]
// identifies and a [Cache] keeps. Archives are read in memory; only a Helm chart is written out, for helm to render.
package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
)

// Options says where sources get what their names do not hold.
type Options struct {
	// Stdin is read for the source "-".
	Stdin io.Reader
	// Dir is the folder that relative paths start from. It is empty for the working directory.
	Dir string
	// Revision makes a local path read as it was at that revision of its git repository.
	// A path that did not exist then gives an error that matches fs.ErrNotExist.
	Revision string
	// Cache keeps what is fetched, and serves what is pinned.
	Cache Cache

	// everyObject keeps all that a chart renders, and not only its CRDs.
	everyObject bool
}

func (o Options) locate(path string) string {
	if o.Dir == "" || o.Dir == "." || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(o.Dir, path)
}

// A Pin identifies the content of a remote source.
type Pin struct {
	// Version is the release that the source resolved to. A URL may have none.
	Version string
	// Digest is what upstream would quote: "sha256:" of a download, "git:" and a commit, or a module's "h1:" sum.
	Digest string
}

// A ChangedError says that a source no longer has the content that was pinned.
type ChangedError struct {
	Pinned, Found Pin
}

func (e *ChangedError) Error() string {
	return fmt.Sprintf("the content has changed since it was pinned: the lock has %s, but it is now %s; if you trust the change, run `crdbind update`",
		e.Pinned.Digest, e.Found.Digest)
}

// Files lists the files of a source.
func Files(ctx context.Context, name string, options Options) ([]File, error) {
	spec, err := Parse(name)
	if err != nil {
		return nil, err
	}
	files, _, err := spec.Open(ctx, Pin{}, options)
	return files, err
}

// Open lists the files of the source. Given a pin, it gives that content or a [ChangedError]; without one, it
// resolves the version afresh. The pin that it returns is zero for a local source.
func (s Spec) Open(ctx context.Context, pin Pin, options Options) ([]File, Pin, error) {
	var files []File
	var err error
	switch {
	case options.Revision != "" && s.kind != localPath:
		err = errors.New("only a local file or folder can be read at a git revision; give OLD and NEW instead")
	case s.kind == standardInput:
		files = []File{{Name: "<stdin>", Named: true, Open: func() (io.ReadCloser, error) { return io.NopCloser(options.Stdin), nil }}}
	case s.kind == localPath:
		files, err = s.localFiles(ctx, options)
	default:
		files, pin, err = s.remoteFiles(ctx, pin, options)
	}
	if err != nil {
		return nil, Pin{}, s.failure(err)
	}
	return files, pin, nil
}

func (s Spec) remoteFiles(ctx context.Context, pin Pin, options Options) ([]File, Pin, error) {
	blob, pin, err := s.pinnedBlob(ctx, pin, options)
	if err != nil {
		return nil, Pin{}, err
	}
	files, err := s.blobFiles(ctx, blob, s.label(), options)
	return files, pin, err
}

func (s Spec) pinnedBlob(ctx context.Context, pin Pin, options Options) ([]byte, Pin, error) {
	if blob, cached := options.Cache.Get(s.cacheKey(pin)); cached {
		return blob, pin, nil
	}
	blob, found, err := s.fetch(ctx, pin, options)
	if err != nil {
		return nil, Pin{}, err
	}
	if pin.Digest != "" && found.Digest != pin.Digest && (s.kind != webURL || !isDigestOfContent(pin.Digest, blob)) {
		return nil, Pin{}, &ChangedError{pin, found}
	}
	pin = cmp.Or(pin, found)
	options.Cache.Put(s.cacheKey(pin), blob)
	return blob, pin, nil
}

func (s Spec) cacheKey(pin Pin) string {
	return s.String() + "\n" + pin.Digest
}

// fetch gets the pinned version, or else the one that the source asks for, or else the newest.
func (s Spec) fetch(ctx context.Context, pin Pin, options Options) ([]byte, Pin, error) {
	switch s.kind {
	case webURL:
		blob, err := download(ctx, s.location+s.query)
		return blob, Pin{s.Version(), sha256Digest(blob)}, err
	case liveCluster:
		return s.fetchCluster(ctx)
	}
	version := cmp.Or(pin.Version, s.version)
	if err := s.checkVersion(version); err != nil {
		return nil, Pin{}, err
	}
	switch s.kind {
	case gitRepository:
		return s.fetchGit(ctx, version, pin.Digest, options)
	case goModule:
		return s.fetchModule(ctx, version)
	default:
		return s.fetchChart(ctx, version)
	}
}
