// Package project runs crdbind as a crdbind.yaml says, and keeps the crdbind.lock beside it.
//
// [Open] reads both files. [Project.Generate] renders the pinned sources under the recorded names, and
// [Project.Update] does the same for newer releases and says what changed. Neither writes to the project: the caller
// checks or writes the [Result], in which the outputs, the lock and the config change together or not at all.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diff"
	"github.com/crdbind/crdbind/generator/internal/output"
	"github.com/crdbind/crdbind/generator/internal/source"
)

const configName = "crdbind.yaml"

// ErrNoConfig says that neither the working folder nor one above it has a config.
var ErrNoConfig = errors.New("there is no " + configName + " in this folder or above it")

// A Project is a config and the files beside it.
type Project struct {
	path string
	// text is the config as it was saved, which an update edits in place.
	text   []byte
	config config
	cache  source.Cache
}

// Open reads a config. An empty path means the nearest crdbind.yaml at or above the working folder.
// A mistake in it gives a diag.Errors.
func Open(path string) (*Project, error) {
	var err error
	if path == "" {
		if path, err = nearestConfig(); err != nil {
			return nil, err
		}
	}
	p := &Project{path: path, cache: source.UserCache()}
	if p.text, err = os.ReadFile(path); err != nil {
		return nil, fmt.Errorf("cannot read the config: %w", err)
	}
	if p.config, err = parseConfig(path, p.text); err != nil {
		return nil, err
	}
	return p, nil
}

// nearestConfig gives a relative path, which keeps the paths in messages short.
func nearestConfig() (string, error) {
	for dir := "."; ; dir = filepath.Join(dir, "..") {
		for _, name := range output.ConfigNames {
			if _, err := os.Lstat(filepath.Join(dir, name)); !errors.Is(err, fs.ErrNotExist) {
				return filepath.Join(dir, name), err
			}
		}
		here, _ := os.Stat(dir)
		if parent, err := os.Stat(filepath.Join(dir, "..")); err != nil || os.SameFile(here, parent) {
			return "", ErrNoConfig
		}
	}
}

// Acceptances lists the findings that the config accepts, for [diff.Accept].
func (p *Project) Acceptances() []diff.Acceptance { return slices.Clone(p.config.accept) }

// locate gives the path of a file that the config names.
func (p *Project) locate(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(p.path), filepath.FromSlash(path))
}

// lockPath follows the config's name, so that two configs can share a folder.
func (p *Project) lockPath() string {
	return strings.TrimSuffix(p.path, filepath.Ext(p.path)) + ".lock"
}

func (p *Project) sourceOptions() source.Options {
	return source.Options{Dir: filepath.Dir(p.path), Cache: p.cache}
}
