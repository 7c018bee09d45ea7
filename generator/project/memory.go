package project

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/internal/source"
)

// Remember keeps a copy of the local sources in the user's cache, for the next update to compare with.
// Call it once the files on disk are those of this result.
func (r *Result) Remember() {
	local := slices.DeleteFunc(slices.Clone(r.inputs), func(in input) bool { return in.spec.IsRemote() })
	if len(local) == 0 {
		return
	}
	for _, in := range local {
		r.project.cache.Remember(r.project.memoryKey(in.written), in.files)
	}
	sums := map[string]string{}
	for _, t := range r.Output.Targets {
		dir := absolute(t.Dir)
		for _, file := range t.Files {
			sums[filepath.Join(dir, file.Path)] = checksum(file.Content)
		}
	}
	if entry, err := json.Marshal(sums); err == nil {
		r.project.cache.Put(r.project.memoryKey(""), entry)
	}
}

// memoryKey names the copy of a source or, with none, the checksums of the files that were generated from the copies.
func (p *Project) memoryKey(source string) string { return absolute(p.path) + "\n" + source }

func absolute(path string) string {
	full, _ := filepath.Abs(path) // without a working folder, the copies are merely not found again
	return full
}

// checksum ignores the line ends that git may give a file.
func checksum(content []byte) string {
	if bytes.IndexByte(content, '\r') >= 0 {
		content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	}
	return fmt.Sprintf("%x", sha256.Sum256(content))
}

// earlierLocal gives, by index, the files of the local inputs from which the generated files on disk were made.
// The cache is out of date after a pull, and git's HEAD after a commit of the sources alone, so each is checked.
func (r *run) earlierLocal(ctx context.Context, inputs []input, local []int) map[int][]source.File {
	files := map[int][]source.File{}
	if len(local) == 0 || r.remembersTheOutput() {
		for _, i := range local {
			files[i] = r.cache.Recall(r.memoryKey(inputs[i].written))
		}
		return files
	}
	options := r.sourceOptions()
	options.Revision = "HEAD"
	committed := slices.Clone(inputs)
	for _, i := range local {
		if found, _, err := inputs[i].spec.Open(ctx, source.Pin{}, options); err == nil {
			files[i], committed[i].files = found, found
		}
	}
	if len(files) == 0 || !r.madeTheOutput(ctx, committed) {
		return nil
	}
	return files
}

func (r *run) remembersTheOutput() bool {
	var sums map[string]string
	if entry, ok := r.cache.Get(r.memoryKey("")); !ok || json.Unmarshal(entry, &sums) != nil {
		return false
	}
	for path, sum := range sums {
		if content, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) && checksum(content) != sum {
			return false
		}
	}
	return true
}

func (r *run) madeTheOutput(ctx context.Context, inputs []input) bool {
	m, _, err := r.load(ctx, inputs)
	if err != nil {
		return false
	}
	out := r.renderEarlier(m, r.targets)
	if out == nil {
		return false
	}
	changes, err := out.Check(generator.WriteOptions{OwnsDirs: true})
	return err == nil && !slices.ContainsFunc(changes, func(c generator.Change) bool { return c.State == generator.Stale })
}
