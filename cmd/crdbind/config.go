package main

import "context"

// fromConfig runs generate as a crdbind.yaml says.
func (f *generateFlags) fromConfig(context.Context, *console, []string) error {
	return usagef("name a SOURCE")
}
