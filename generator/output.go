package generator

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/crdbind/crdbind/generator/internal/output"
	"github.com/crdbind/crdbind/generator/model"
)

// Output is the result of [Generate].
type Output struct {
	// Model is the shared model that the emitters read.
	Model *model.Model
	// Names is what the next run needs to keep this one's names.
	Names   Names
	Targets []TargetOutput

	folders []output.Folder
}

// A TargetOutput is what one target gave.
type TargetOutput struct {
	Target
	// Files is sorted by path, and has the headers.
	Files []File
	// Requires lists the modules or packages that the files import.
	Requires []string
}

// WriteOptions says how far a run's files reach.
type WriteOptions struct {
	// OwnsDirs makes every generated file under the targets' folders this run's, to remove if it is not written again.
	// Otherwise the run leaves other packages alone, and refuses a package that holds a kind which it lacks.
	OwnsDirs bool
	// Also maps paths to contents that are written in the same step, such as a lock. They need no header.
	Also map[string][]byte
	// Read maps the files that the output was made from, such as a config, to what they held then, or to nil if they
	// were absent. Write refuses if one has changed since.
	Read map[string][]byte
}

// A Change is a file that is not as it should be.
type Change struct {
	Path  string
	State State
}

// A State says how a file differs from what it should be.
type State string

// The states of a file that needs a change.
const (
	Missing = State(output.Missing)
	Stale   = State(output.Stale)
	Extra   = State(output.Extra)
)

// Check lists the files that differ from the output, and writes nothing.
func (o *Output) Check(options WriteOptions) ([]Change, error) {
	plan, err := output.Compare(o.run(options))
	if err != nil {
		return nil, err
	}
	return changes(plan.Changes), nil
}

// Write brings the disk up to date, and lists what it changed. After an error, nothing has changed.
// It rewrites no file that is up to date, and never overwrites or removes one that lacks our header.
func (o *Output) Write(ctx context.Context, options WriteOptions) ([]Change, error) {
	var untitled map[untitledKey]*untitledOutput
	if !options.OwnsDirs {
		untitled = o.untitledOutputs()
	}
	for _, u := range untitled {
		if err := u.check(); err != nil {
			return nil, err
		}
	}
	made, err := output.Write(ctx, o.run(options))
	if err != nil {
		return changes(made), err
	}
	for _, u := range untitled {
		u.remember()
	}
	return changes(made), nil
}

func (o *Output) run(options WriteOptions) output.Run {
	run := output.Run{Folders: o.folders, OwnsFolders: options.OwnsDirs, Read: options.Read}
	if !options.OwnsDirs {
		run.Folders = o.sharedFolders()
	}
	for _, path := range slices.Sorted(maps.Keys(options.Also)) {
		run.Also = append(run.Also, output.File{Path: path, Content: options.Also[path]})
	}
	return run
}

// An indexer is an emitter that lists its kinds in a file outside their packages, which runs that share a folder
// must all add to.
type indexer interface {
	// MergeIndex gives wanted, with the entries of current for which exists finds a file. Paths are as in [File].
	MergeIndex(path string, current, wanted []byte, exists func(path string) bool) []byte
}

func (o *Output) sharedFolders() []output.Folder {
	folders := slices.Clone(o.folders)
	for i, folder := range folders {
		emitter, ok := o.Targets[i].Emitter.(indexer)
		if !ok {
			continue
		}
		inFolder := func(path string) bool { return exists(filepath.Join(folder.Path, filepath.FromSlash(path))) }
		folders[i].Files = slices.Clone(folder.Files)
		for j, file := range folder.Files {
			if path, err := filepath.Rel(folder.Path, file.Path); err == nil && file.Origin.Package == "" {
				folders[i].Files[j].Merge = func(current []byte) []byte {
					return emitter.MergeIndex(filepath.ToSlash(path), current, file.Content, inFolder)
				}
			}
		}
	}
	return folders
}

func changes(planned []output.Change) []Change {
	var all []Change
	for _, change := range planned {
		all = append(all, Change{change.Path, State(change.State)})
	}
	return all
}
