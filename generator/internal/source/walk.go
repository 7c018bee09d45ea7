package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A volume holds files, folders and symbolic links, by slash-separated names: the disk, or a [tree].
type volume interface {
	// resolve follows links. It gives the name that all ways to the same file share.
	resolve(name string) (real string, mode fs.FileMode, err error)
	// list gives the sorted names of a folder's entries.
	list(dir string) ([]string, error)
	file(name string) File
}

type disk struct{}

func (disk) resolve(name string) (string, fs.FileMode, error) {
	info, err := os.Stat(name)
	if err != nil {
		return "", 0, err
	}
	real, err := filepath.Abs(name)
	if err == nil {
		real, err = filepath.EvalSymlinks(real)
	}
	return real, info.Mode().Type(), err
}

func (disk) list(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

func (disk) file(name string) File { return diskFile(filepath.FromSlash(name)) }

func isDocument(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
}

// A search finds the documents and charts below a folder. It takes each once, however many links lead to it.
type search struct {
	volume    volume
	seen      map[string]bool
	documents []File
	charts    []string
}

func (s *search) visit(name string) error {
	real, mode, err := s.volume.resolve(name)
	switch {
	case errors.Is(err, fs.ErrNotExist) && isDocument(name):
		// Not wrapped, as it would say that the whole source is absent.
		return fmt.Errorf("cannot read %q: it links to a file that is not there; mend the link, or remove it", name)
	case errors.Is(err, errSubmodule):
		return fmt.Errorf("cannot read %q: %w", name, err)
	case err != nil && isDocument(name):
		return fmt.Errorf("cannot read %q, or what it links to: %w", name, err)
	case err != nil || s.seen[real]:
		return nil
	case mode.IsDir():
		s.seen[real] = true
		return s.visitFolder(name)
	case mode.IsRegular() && isDocument(name):
		s.seen[real] = true
		s.documents = append(s.documents, s.volume.file(name))
	}
	return nil
}

func (s *search) visitFolder(dir string) error {
	entries, err := s.volume.list(dir)
	if err != nil {
		return err
	}
	if slices.Contains(entries, chartFile) {
		if isLibraryChart(s.volume.file(path.Join(dir, chartFile))) {
			// Helm renders no such chart, and its templates only serve others.
			return s.visit(path.Join(dir, "crds"))
		}
		s.charts = append(s.charts, dir)
		return nil
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry, ".") {
			continue
		}
		if err := s.visit(path.Join(dir, entry)); err != nil {
			return err
		}
	}
	return nil
}

// folderFiles lists the documents below dir, and the CRDs that its charts render.
func (s Spec) folderFiles(ctx context.Context, v volume, dir string, options Options) ([]File, error) {
	found := search{volume: v, seen: map[string]bool{}}
	if err := found.visit(dir); err != nil {
		return nil, err
	}
	if len(found.charts) == 0 && len(s.chartOptions) > 0 {
		return nil, errNoChart
	}
	files := found.documents
	for _, chart := range found.charts {
		rendered, err := s.renderChart(ctx, v, chart, options)
		if err != nil {
			return nil, err
		}
		files = append(files, rendered...)
	}
	switch {
	case len(files) > 0, len(found.charts) > 0 && options.everyObject:
		return files, nil
	case len(found.charts) > 0:
		return nil, errors.New("the chart renders no CRD; if a value turns them on, add it to the source, as in #set=crds.enabled=true")
	}
	return nil, absent("the folder has no .yaml, .yml or .json file; check the path")
}

// absent is an error that says in its own words what fs.ErrNotExist does.
type absent string

func (e absent) Error() string      { return string(e) }
func (absent) Is(target error) bool { return target == fs.ErrNotExist }
