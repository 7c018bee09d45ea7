package generator

import (
	"context"
	"maps"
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
	plan, err := output.Compare(o.folders, options.files(), options.OwnsDirs)
	if err != nil {
		return nil, err
	}
	return changes(plan.Changes), nil
}

// Write brings the disk up to date, and lists what it changed. After an error, nothing has changed.
// It rewrites no file that is up to date, and never overwrites or removes one that lacks our header.
func (o *Output) Write(ctx context.Context, options WriteOptions) ([]Change, error) {
	made, err := output.Write(ctx, o.folders, options.files(), options.OwnsDirs)
	return changes(made), err
}

func (w WriteOptions) files() []output.File {
	var files []output.File
	for _, path := range slices.Sorted(maps.Keys(w.Also)) {
		files = append(files, output.File{Path: path, Content: w.Also[path]})
	}
	return files
}

func changes(planned []output.Change) []Change {
	var all []Change
	for _, change := range planned {
		all = append(all, Change{change.Path, State(change.State)})
	}
	return all
}
