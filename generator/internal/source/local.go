package source

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

func (s Spec) localFiles(ctx context.Context, options Options) ([]File, error) {
	name := options.locate(s.location)
	if options.Revision != "" {
		return s.revisionFiles(ctx, name, options)
	}
	if err := s.statLocation(options); err != nil {
		return nil, err
	}
	if isFolder(name) {
		return s.folderFiles(ctx, disk{}, filepath.ToSlash(name), options)
	}
	return s.namedFiles(ctx, diskFile(name), options)
}

// CheckPath reports a local source that is not there.
func (s Spec) CheckPath(options Options) error {
	if s.kind != localPath {
		return nil
	}
	if err := s.statLocation(options); err != nil {
		return s.failure(err)
	}
	return nil
}

func (s Spec) statLocation(options Options) error {
	_, err := os.Stat(options.locate(s.location))
	if errors.Is(err, fs.ErrNotExist) {
		return absent("no such file or folder; " + missingPathRemedy(s.location))
	}
	return err
}

func missingPathRemedy(name string) string {
	if host, _, nested := strings.Cut(name, "/"); nested && strings.Contains(strings.Trim(host, "."), ".") {
		return "check the path, or start a remote source with https://, git:, go: or helm:"
	}
	return "check the path"
}

// namedFiles gives the file that the user named or, if it is an archive, what it holds.
func (s Spec) namedFiles(ctx context.Context, file File, options Options) ([]File, error) {
	if isArchiveName(file.Name) {
		blob, err := file.Read()
		if err != nil {
			return nil, err
		}
		if s.kind != localPath {
			s.path = "" // It led to this archive.
		}
		return s.archiveFiles(ctx, blob, file.Name, options)
	}
	if len(s.chartOptions) > 0 {
		return nil, errNoChart
	}
	file.Named = true
	return []File{file}, nil
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}
