package limits

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

func tree(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	harness.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = harness.ReadFile(t, filepath.Join(dir, name))
		}
		return err
	}))
	return files
}

// An upgrade is a folder that holds the output for old.json, and is about to get that for new.json.
type upgrade struct {
	dir, gen      string
	before, after map[string]string
}

func newUpgrade(t *testing.T) upgrade {
	dir := t.TempDir()
	u := upgrade{dir: dir, gen: filepath.Join(dir, "gen")}
	for _, release := range []string{"new", "old"} {
		var bundle strings.Builder
		for i := range 40 {
			spec := fmt.Sprintf(`{"type": "object", "properties": {%q: {"type": "string", "description": %q}}}`, release, strings.Repeat("word ", 50*i))
			bundle.WriteString(strings.Replace(crd(spec), "example.com", fmt.Sprintf("g%02d.example.com", i), 1) + "\n")
		}
		harness.WriteFile(t, filepath.Join(dir, release+".json"), bundle.String())
		harness.Run(t, dir, harness.Crdbind(t), append(emitAll, release+".json")...)
		u.after, u.before = u.before, tree(t, u.gen)
	}
	return u
}

func (u upgrade) command(t *testing.T) *exec.Cmd {
	cmd := exec.Command(harness.Crdbind(t), append(emitAll, "new.json")...)
	cmd.Dir = u.dir
	return cmd
}

func (u upgrade) wantUntouched(t *testing.T, result harness.Result, cause string) {
	t.Helper()
	if result.Code != 2 || !strings.Contains(result.Stderr, cause) || !maps.Equal(tree(t, u.gen), u.before) {
		t.Errorf("want exit 2 for %q and no change; got exit %d, %s", cause, result.Code, result.Stderr)
	}
}

func (u upgrade) wantRepaired(t *testing.T) {
	t.Helper()
	if result := harness.Try(t, u.command(t)); result.Code != 0 || !maps.Equal(tree(t, u.gen), u.after) {
		t.Errorf("the next run did not repair the output: exit %d, %s", result.Code, result.Stderr)
	}
}

func TestAFullDiskChangesNothing(t *testing.T) {
	u := newUpgrade(t)
	// The first files fit in 6 kB, and the later ones do not.
	u.wantUntouched(t, capped(t, u.dir, "-f 6", append(emitAll, "new.json")...), "file too large")
	u.wantRepaired(t)
}

// unprivileged gives the command as a user whom the modes of files bind.
func (u upgrade) unprivileged(t *testing.T) *exec.Cmd {
	cmd := u.command(t)
	if os.Getuid() == 0 {
		// Root may write anywhere, so run as a user who owns nothing else, from a copy that this user can reach.
		const nobody = 65534
		harness.Run(t, u.dir, "cp", cmd.Path, "crdbind")
		harness.Run(t, u.dir, "chown", "-R", fmt.Sprint(nobody), filepath.Dir(u.dir))
		cmd.Path = filepath.Join(u.dir, "crdbind")
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return cmd
}

func TestAnUnreadableFolderOfAnotherIsPassedOver(t *testing.T) {
	u := newUpgrade(t)
	harness.Must(t, os.Mkdir(filepath.Join(u.gen, "go", "lost+found"), 0))
	if result := harness.Try(t, u.unprivileged(t)); result.Code != 0 {
		t.Errorf("exit %d, %s", result.Code, result.Stderr)
	}
}

func TestAReadOnlyFolderChangesNothing(t *testing.T) {
	u := newUpgrade(t)
	cmd := u.unprivileged(t)
	last := filepath.Join(u.gen, "zod", "g39.example.com", "v1")
	harness.Must(t, os.Chmod(last, 0o555))
	u.wantUntouched(t, harness.Try(t, cmd), "permission denied")
	harness.Must(t, os.Chmod(last, 0o755))
	u.wantRepaired(t)
}

func TestASignalInMidWriteTruncatesNothing(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		t.Run(signal.String(), func(t *testing.T) {
			// A run can finish between the sight of its first file and the signal, so try until one does not.
			for range 20 {
				if u := newUpgrade(t); signalInMidWrite(t, u, signal) {
					left := tree(t, u.gen)
					for name := range u.before {
						if left[name] != u.before[name] && left[name] != u.after[name] {
							t.Errorf("%s is neither old nor new", name)
						}
					}
					if signal == os.Interrupt && !maps.Equal(left, u.before) {
						t.Error("an interrupted run changed files")
					}
					u.wantRepaired(t)
					return
				}
			}
			t.Error("no run was caught while writing")
		})
	}
}

func signalInMidWrite(t *testing.T, u upgrade, signal os.Signal) bool {
	cmd := u.command(t)
	harness.Must(t, cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 {
		if staged, _ := filepath.Glob(filepath.Join(u.gen, "cdktf", "com", "example", "g00", "coop", ".crdbind-*")); len(staged) > 0 {
			_ = cmd.Process.Signal(signal) // fails if the run has ended, which the result shows
			break
		}
	}
	return <-ended != nil
}

func TestTwoRunsAtOnceBothSucceed(t *testing.T) {
	u := newUpgrade(t)
	first := u.command(t)
	harness.Must(t, first.Start())
	u.wantRepaired(t)
	harness.Must(t, first.Wait())
}
