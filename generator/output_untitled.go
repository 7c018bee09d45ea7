package generator

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/generator/model"
)

// An untitledOutput is one target's package for a document that has no title for its headers to tell it by. A header
// must not hold the document's path, which differs between machines, so the user's cache does.
type untitledOutput struct {
	cacheKey string
	// Document and File, which is one of the package's, are absolute paths.
	Document, File string
	// Sum covers the contents of all the package's files.
	Sum [sha256.Size]byte
}

// untitledOutputs leaves out the documents that are not on disk.
func (o *Output) untitledOutputs() map[untitledKey]*untitledOutput {
	all := map[untitledKey]*untitledOutput{}
	for _, t := range o.Targets {
		for _, file := range t.Files {
			p := file.Package
			if p == nil || p.Document == nil || originOf(t.Target, file).Subject != "" || !exists(p.Document.Pos.File) {
				continue
			}
			key := untitledKey{t.Name, p}
			if all[key] == nil {
				dir := absolute(t.Dir)
				all[key] = &untitledOutput{
					cacheKey: fmt.Sprintf("document of\n%s\n%s\n%s", t.Name, dir, p.Path),
					Document: absolute(p.Document.Pos.File), File: filepath.Join(dir, filepath.FromSlash(file.Path)),
				}
			}
			all[key].Sum = sha256.Sum256(append(all[key].Sum[:], file.Content...))
		}
	}
	return all
}

type untitledKey struct {
	target   string
	document *model.Package
}

func (u *untitledOutput) remember() {
	if entry, err := json.Marshal(u); err == nil {
		source.UserCache().Put(u.cacheKey, entry)
	}
}

// check refuses to replace what another document gave, while that document still exists.
func (u *untitledOutput) check() error {
	var earlier untitledOutput
	entry, ok := source.UserCache().Get(u.cacheKey)
	if known := ok && json.Unmarshal(entry, &earlier) == nil; !known || earlier.Sum == u.Sum || !exists(earlier.File) {
		return nil
	}
	own, _ := os.Stat(u.Document)
	if other, _ := os.Stat(earlier.Document); other == nil || os.SameFile(own, other) {
		return nil
	}
	return fmt.Errorf("%s was generated from %s, and %s would take its place, as both have one file name and no title; "+
		"give one of them its own --package or, to replace it, delete the generated file", earlier.File, earlier.Document, u.Document)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func absolute(path string) string {
	full, _ := filepath.Abs(path) // without a working folder, the entry is merely not found again
	return full
}
