package main

import (
	"context"
	"errors"

	"github.com/spf13/pflag"
)

func initCommand() command {
	return command{
		name: "init",
		setup: func(*pflag.FlagSet) action {
			return func(context.Context, *console, []string) error { return errors.New("init is not built yet") }
		},
	}
}
