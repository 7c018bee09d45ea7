package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// tuneCollector suits the garbage collector to a short run that makes a lot of garbage while parsing: it lets a
// small heap grow by a fixed allowance between collections, and holds a large one tighter than Go's default.
func tuneCollector() {
	const allowance, leastPercent, smallestHeap = 128 << 20, 50, 4 << 20
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(leastPercent, 100*allowance/max(live[0].Value.Uint64(), smallestHeap))))
	// The cleanup of an object that nothing holds runs after the next collection.
	runtime.AddCleanup(new([4]*int), func(int) { tuneCollector() }, 0)
}
