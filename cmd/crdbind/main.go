// Command crdbind turns Kubernetes CRDs and OpenAPI documents into code and schemas that agree with the API server,
// checks manifests against them, and says what an upstream release changed.
// Run "crdbind help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/internal/words"
)

// The exit codes.
const (
	exitDone   = 0
	exitFound  = 1
	exitFailed = 2
)

// errFound ends a command that ran well, and has already reported what it found.
var errFound = errors.New("found something")

// A command is one verb of the command line.
type command struct {
	name, summary string
	// usage follows "crdbind NAME" in the help, and details stands between it and the flags.
	usage, details string
	examples       []string
	// setup declares the flags, and gives the function that runs once they are parsed.
	setup func(flags *pflag.FlagSet) action
}

type action func(ctx context.Context, c *console, args []string) error

func commands() []command {
	return []command{generateCommand(), validateCommand(), diffCommand(), inspectCommand(), initCommand(), updateCommand(), versionCommand(), completionCommand()}
}

// A usageError is a mistake in the command line, which the command's help explains.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() {
	headroom := leaveHeadroom()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal lets a write undo itself. A second one ends the process at once.
	context.AfterFunc(ctx, stop)
	code := run(ctx, newConsole(ctx), os.Args[1:])
	runtime.KeepAlive(headroom)
	os.Exit(code)
}

func run(ctx context.Context, c *console, args []string) int {
	if len(args) == 0 {
		printOverview(c.stderr)
		return exitFailed
	}
	name, args := args[0], args[1:]
	switch name {
	case "help", "-h", "--help":
		if len(args) == 0 {
			printOverview(c.stdout)
			return exitDone
		}
		name, args = args[0], []string{"--help"}
	case "--version":
		name = "version"
	}
	var names []string
	for _, cmd := range commands() {
		if cmd.name == name {
			return exitCode(ctx, c, cmd, cmd.run(ctx, c, args))
		}
		names = append(names, cmd.name)
	}
	c.printf("crdbind: there is no command %q; %s\n", name, words.Suggest(name, names))
	return exitFailed
}

func (cmd command) flags() (*pflag.FlagSet, action) {
	flags := pflag.NewFlagSet(cmd.name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	return flags, cmd.setup(flags)
}

func (cmd command) run(ctx context.Context, c *console, args []string) error {
	flags, act := cmd.flags()
	err := flags.Parse(args)
	if errors.Is(err, pflag.ErrHelp) {
		cmd.printHelp(c.stdout, flags)
		return nil
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		flags.VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		return usagef("%w; %s", err, words.Suggest("--"+unknown.GetSpecifiedName(), names))
	}
	if err != nil {
		return usageError{err}
	}
	return act(ctx, c, flags.Args())
}

func exitCode(ctx context.Context, c *console, cmd command, err error) int {
	bad, isBadInput := errors.AsType[diag.Errors](err)
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errFound):
		return exitFound
	case ctx.Err() != nil:
		c.printf("crdbind: interrupted; no file was changed\n")
	case isBadInput:
		c.report(bad)
	default:
		for line := range strings.SplitSeq(err.Error(), "\n") {
			c.printf("crdbind: %s\n", words.Printable(line))
		}
		if errors.As(err, new(usageError)) {
			c.printf("Run 'crdbind %s --help' for usage.\n", cmd.name)
		}
	}
	return exitFailed
}
