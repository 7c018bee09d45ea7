package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/internal/words"
)

// A console is where a command reads and writes: results go to stdout, and all else to stderr.
type console struct {
	stdin io.Reader
	// Nothing written to stdout or stderr can start a CI runner's command.
	stdout, stderr io.Writer
	// annotations is stdout for the one format that is made of such commands.
	annotations io.Writer
	// showingProgress is set while the last line of stderr is a progress line.
	showingProgress bool
}

func newConsole(ctx context.Context) *console {
	return &console{stdin: interruptible{ctx, os.Stdin}, stdout: &commandGuard{to: os.Stdout}, stderr: &commandGuard{to: os.Stderr}, annotations: os.Stdout}
}

// printf writes to stderr.
func (c *console) printf(format string, args ...any) {
	c.clearProgress()
	fmt.Fprintf(c.stderr, format, args...)
}

// report prints diagnostics: the first few of each id, so that a large bundle gives a screenful.
func (c *console) report(all []diag.Diagnostic) {
	shown := map[diag.Severity]int{diag.Warning: 5, diag.Error: 20}
	total, printed := map[string]int{}, map[string]int{}
	for _, d := range all {
		total[d.ID]++
	}
	var cut []diag.Diagnostic
	for _, d := range all {
		// A line that counts one more is no shorter than that one.
		if printed[d.ID] < shown[d.Severity] || total[d.ID] == shown[d.Severity]+1 || os.Getenv(allDiagnosticsVariable) != "" {
			c.printf("%s\n", d)
		} else if printed[d.ID] == shown[d.Severity] {
			cut = append(cut, d)
		}
		printed[d.ID]++
	}
	for _, d := range cut {
		c.printf("%s[%s]: %d more like these; set %s=1 to list them\n",
			d.Severity, words.Printable(d.ID), total[d.ID]-shown[d.Severity], allDiagnosticsVariable)
	}
}

const allDiagnosticsVariable = "CRDBIND_ALL_DIAGNOSTICS"

// progress gives a callback that shows how many files are read, on a terminal, once a run has proved long.
func (c *console) progress() func(done, total int) {
	const patience = 500 * time.Millisecond
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil
	}
	start := time.Now()
	return func(done, total int) {
		if time.Since(start) < patience {
			return
		}
		if done < total {
			c.printf("reading file %d of %d", done+1, total)
		} else {
			c.printf("read %s; working", words.Count(total, "file"))
		}
		c.showingProgress = true
	}
}

func (c *console) clearProgress() {
	if c.showingProgress {
		fmt.Fprint(c.stderr, "\r\x1b[K")
		c.showingProgress = false
	}
}

// interruptible lets Ctrl-C end a read of standard input that would wait for ever.
type interruptible struct {
	ctx    context.Context
	reader io.Reader
}

func (r interruptible) Read(buffer []byte) (int, error) {
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = r.reader.Read(buffer)
		done <- err
	}()
	select {
	case err := <-done:
		return n, err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}
