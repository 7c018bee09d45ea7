package output

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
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
func Write(ctx context.Context, run Run) ([]Change, error) {
	// One run writes at a time, so that none plans on another's half-done work. The lock is kept out of the user's tree.
	unlock, err := lockedfile.MutexAt(filepath.Join(os.TempDir(), fmt.Sprintf("crdbind-%d.lock", os.Getuid()))).Lock()
	if err != nil {
		return nil, fmt.Errorf("cannot take turns with other runs: %w; set TMPDIR to a folder that can be written", err)
	}
	defer unlock()

	plan, err := Compare(run)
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
	if err = t.stage(ctx, plan.Changes); err == nil {
		err = run.checkRead()
	}
	if err != nil {
		t.undo()
		return nil, err
	}
	return plan.Changes, t.commit()
}

// checkRead refuses to undo what an editor or another run has changed meanwhile, unless this run does the same.
func (run Run) checkRead() error {
	for _, path := range slices.Sorted(maps.Keys(run.Read)) {
		current, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		writesIt := func(file File) bool { return file.Path == path && sameText(current, file.Content) }
		if !bytes.Equal(current, run.Read[path]) && !slices.ContainsFunc(run.Also, writesIt) {
			return fmt.Errorf("%s was changed while crdbind ran, so no file was written; run the command again", path)
		}
	}
	return nil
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
	current, err := os.Stat(change.Path)
	if err == nil {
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
	if current == nil {
		return os.WriteFile(temporary, change.content, 0o666)
	}
	if err := os.WriteFile(temporary, change.content, current.Mode().Perm()); err != nil {
		return err
	}
	// The umask has narrowed the mode. A disk without modes may refuse to widen it, which loses nothing.
	_ = os.Chmod(temporary, current.Mode().Perm())
	return nil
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
		for dir := filepath.Dir(temporary); len(dir) > len(filepath.Clean(change.dir)) && removeIfEmpty(dir); {
			dir = filepath.Dir(dir)
		}
		return err
	})
	return nil
}

// removeIfEmpty leaves a link alone, which Remove would take whatever its folder holds.
func removeIfEmpty(dir string) bool {
	info, err := os.Lstat(dir)
	return err == nil && info.IsDir() && os.Remove(dir) == nil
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
