package main

import (
	"context"
	"errors"

	"github.com/spf13/pflag"
)

func updateCommand() command {
	return command{
		name: "update",
		setup: func(*pflag.FlagSet) action {
			return func(context.Context, *console, []string) error { return errors.New("update is not built yet") }
		},
	}
}
