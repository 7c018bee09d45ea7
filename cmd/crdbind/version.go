package main

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/pflag"
)

// version is stamped in by make dist. Other builds take the module's version.
var version string

func versionCommand() command {
	return command{
		name:    "version",
		summary: "print the version",
		setup: func(*pflag.FlagSet) action {
			return func(_ context.Context, c *console, args []string) error {
				if len(args) > 0 {
					return usagef("version takes no argument")
				}
				shown := version
				if info, ok := debug.ReadBuildInfo(); ok && shown == "" {
					shown = info.Main.Version
				}
				_, err := fmt.Fprintf(c.stdout, "crdbind %s %s/%s\n", shown, runtime.GOOS, runtime.GOARCH)
				return err
			}
		},
	}
}
