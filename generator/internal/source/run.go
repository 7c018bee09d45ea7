package source

import (
	"context"

	"github.com/crdbind/crdbind/internal/program"
)

// run runs one of the user's programs within the limits of a download.
func run(ctx context.Context, command program.Command) ([]byte, error) {
	var err error
	if _, command.Timeout, err = timeouts(); err != nil {
		return nil, err
	}
	command.MaxOutput = maxSize
	return command.Output(ctx)
}
