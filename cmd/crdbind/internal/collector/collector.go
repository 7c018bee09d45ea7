// Package collector suits the garbage collector to a short run that makes a lot of garbage. Importing it is enough.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// In main it would be too late: what the libraries allocate as they start already sets off a collection.
func init() { tune() }

// tune gives the heap more room than Go's default, up to a ceiling that rises only if the live data needs it.
// The user's own settings come first.
func tune() {
	const smallestHeap, leastRoom, ceiling = 4 << 20, 128 << 20, 1850e6
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(int64(sample[0].Value.Uint64()), smallestHeap)
	room := max(leastRoom, 2*live-leastRoom)
	debug.SetGCPercent(int(100 * room / live))
	debug.SetMemoryLimit(max(ceiling, live+live/2))
	// The cleanup of an object that nothing holds runs after the next collection.
	runtime.AddCleanup(new([4]*int), func(int) { tune() }, 0)
}
