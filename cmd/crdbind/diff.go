package main

import (
	"context"
	"errors"

	"github.com/spf13/pflag"
)

func diffCommand() command {
	return command{
		name: "diff",
		setup: func(*pflag.FlagSet) action {
			return func(context.Context, *console, []string) error { return errors.New("diff is not built yet") }
		},
	}
}
