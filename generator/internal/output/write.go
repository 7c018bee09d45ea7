package output

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"
)

const temporaryPrefix, temporarySuffix = ".crdbind-", ".tmp"

func isTemporary(name string) bool {
	return strings.HasPrefix(name, temporaryPrefix) && strings.HasSuffix(name, temporarySuffix)
}

func temporaryBeside(path string) string {
	return filepath.Join(filepath.Dir(path), temporaryPrefix+rand.Text()+temporarySuffix)
}

// Write plans a run as [Compare] does, and makes its changes: all of them or, after an error, none.
// A file is only ever replaced whole, so not even a kill leaves one truncated.
func Write(ctx context.Context, folders []Folder, also []File, ownsFolders bool) ([]Change, error) {
	// One run writes at a time, so that none plans on another's half-done work. The lock is kept out of the user's tree.
	unlock, err := lockedfile.MutexAt(filepath.Join(os.TempDir(), fmt.Sprintf("crdbind-%d.lock", os.Getuid()))).Lock()
	if err != nil {
		return nil, fmt.Errorf("cannot take turns with other runs: %w; set TMPDIR to a folder that can be written", err)
	}
	defer unlock()

	plan, err := Compare(folders, also, ownsFolders)
	if err != nil {
		return nil, err
	}
	const mostRefusals = 10
	if len(plan.refusals) > 0 {
		return nil, errors.Join(plan.refusals[:min(len(plan.refusals), mostRefusals)]...)
	}
	for _, path := range plan.leftovers {
		_ = os.Remove(path) // tidying, which must not stop the run
	}
	var t transaction
	if err := t.stage(ctx, plan.Changes); err != nil {
		t.undo()
		return nil, err
	}
	return plan.Changes, t.commit()
}

// A transaction does all that can fail, such as filling a disk, in steps that can be undone.
type transaction struct {
	undos   []func() error
	commits []func() error
}

func (t *transaction) stage(ctx context.Context, changes []Change) error {
	// Removals go last: they are the only steps that a kill would leave visible.
	for _, removals := range []bool{false, true} {
		for _, change := range changes {
			if (change.State == Extra) != removals {
				continue
			}
			step := t.stageWrite
			if removals {
				step = t.stageRemoval
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := step(change); err != nil {
				return fmt.Errorf("cannot write %s: %w; no file was changed", change.Path, cause(err))
			}
		}
	}
	return ctx.Err()
}

// cause drops the name of the temporary file from an error.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}

func (t *transaction) stageWrite(change Change) error {
	if err := t.makeFolder(filepath.Dir(change.Path)); err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if current, err := os.Stat(change.Path); err == nil {
		mode = current.Mode().Perm()
		// A rename would replace a link, and leave the file that it leads to as it was.
		if target, err := filepath.EvalSymlinks(change.Path); err == nil {
			change.Path = target
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err // a name that the disk cannot hold would otherwise fail only in the commit
	}
	temporary := temporaryBeside(change.Path)
	t.undos = append(t.undos, func() error { return os.Remove(temporary) })
	t.commits = append(t.commits, func() error { return os.Rename(temporary, change.Path) })
	return os.WriteFile(temporary, change.content, mode)
}

func (t *transaction) makeFolder(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := t.makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	t.undos = append(t.undos, func() error { return os.Remove(dir) })
	return os.Mkdir(dir, 0o777)
}

func (t *transaction) stageRemoval(change Change) error {
	temporary := temporaryBeside(change.Path)
	if err := os.Rename(change.Path, temporary); err != nil {
		return err
	}
	t.undos = append(t.undos, func() error { return os.Rename(temporary, change.Path) })
	t.commits = append(t.commits, func() error {
		err := os.Remove(temporary)
		// Remove fails on the first folder that is not empty, which ends the climb.
		for dir := filepath.Dir(temporary); len(dir) > len(filepath.Clean(change.dir)) && os.Remove(dir) == nil; {
			dir = filepath.Dir(dir)
		}
		return err
	})
	return nil
}

func (t *transaction) undo() {
	for _, undo := range slices.Backward(t.undos) {
		_ = undo() // the error that led here is the one to report
	}
}

func (t *transaction) commit() error {
	var errs []error
	for _, commit := range t.commits {
		errs = append(errs, commit())
	}
	return errors.Join(errs...)
}
