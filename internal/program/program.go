// Package program runs the user's own programs, such as git or a plugin, within limits of time and output.
package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/crdbind/crdbind/internal/words"
)

// A Command is one run of a program.
type Command struct {
	// Name is a path, or a name to look for on PATH.
	Name string
	Args []string
	Dir  string
	// Env is added to the environment, and the variables that Unset names are taken out of it.
	Env, Unset []string
	Stdin      []byte
	// Timeout bounds the whole run.
	Timeout Timeout
	// MaxOutput is the most bytes that the program may print.
	MaxOutput int
}

// Output runs the command and gives its standard output, also when it fails. The error quotes its standard error.
func (c Command) Output(ctx context.Context) ([]byte, error) {
	name := filepath.Base(c.Name)
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	timer := time.AfterFunc(c.Timeout.Duration, func() { stop(fmt.Errorf("%s did not finish within %s", name, c.Timeout)) })
	defer timer.Stop()

	stdout := boundedBuffer{room: c.MaxOutput, overflow: func() {
		stop(fmt.Errorf("%s printed more than the limit of %d MiB", name, c.MaxOutput>>20))
	}}
	var stderr tailBuffer
	cmd := exec.CommandContext(ctx, c.Name, c.Args...)
	cmd.Dir = c.Dir
	cmd.Env = slices.DeleteFunc(append(cmd.Environ(), c.Env...), func(entry string) bool {
		variable, _, _ := strings.Cut(entry, "=")
		return slices.Contains(c.Unset, variable)
	})
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(c.Stdin), &stdout, &stderr
	// A child of the program, such as a shared ssh connection, may hold its pipes open long after it has ended.
	cmd.WaitDelay = 2 * time.Second
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("the program %s is needed but is not on PATH; install it", name)
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return stdout.data.Bytes(), fmt.Errorf("%s failed (%w)%s", name, err, stderr.quote())
	}
	return stdout.data.Bytes(), nil
}

// A Timeout is a limit of time that the user can change.
type Timeout struct {
	Duration time.Duration
	variable string
}

// TimeoutFrom reads a duration from an environment variable.
func TimeoutFrom(variable string, unset time.Duration) (Timeout, error) {
	text := os.Getenv(variable)
	if text == "" {
		return Timeout{unset, variable}, nil
	}
	duration, err := time.ParseDuration(text)
	if err != nil || duration <= 0 {
		return Timeout{}, fmt.Errorf("%s is %q; give a duration such as 90s", variable, text)
	}
	return Timeout{duration, variable}, nil
}

// String gives the limit, and how to change it.
func (t Timeout) String() string {
	return fmt.Sprintf("%s (raise %s to wait longer)", t.Duration, t.variable)
}

type boundedBuffer struct {
	data     bytes.Buffer
	room     int
	overflow func()
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.room -= len(p); b.room < 0 {
		b.overflow()
		return len(p), nil
	}
	return b.data.Write(p)
}

// tailBuffer keeps the last lines written to it, which is where programs say what went wrong.
type tailBuffer []byte

func (b *tailBuffer) Write(p []byte) (int, error) {
	const most = 4 << 10
	if *b = append(*b, p...); len(*b) > most {
		tail := (*b)[len(*b)-most:]
		// Part of a line could hold a credential without the URL around it by which it is recognised.
		_, *b, _ = bytes.Cut(tail, []byte("\n"))
	}
	return len(p), nil
}

// quote marks each line, so that none can pass for our own message or for a CI command.
func (b *tailBuffer) quote() string {
	var quoted strings.Builder
	for line := range strings.Lines(string(*b)) {
		if line = strings.TrimSpace(line); line != "" {
			quoted.WriteString("\n  | " + words.Printable(line))
		}
	}
	return quoted.String()
}
