// Package parallel spreads independent work over the machine's cores.
package parallel

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Map calls work for each item and returns the results in the items' order. It lets go of each item once that is
// done, so what the caller no longer holds can be freed before the rest is finished.
func Map[In, Out any](all []In, work func(In) Out) []Out {
	if len(all) == 1 {
		return []Out{work(all[0])}
	}
	items := slices.Clone(all)
	results := make([]Out, len(items))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
				results[i] = work(items[i])
				clear(items[i : i+1])
			}
		})
	}
	workers.Wait()
	return results
}
