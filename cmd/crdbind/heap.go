package main

import (
	"os"
	"runtime/debug"
)

// headroom counts as live data to the collector. Its bytes are never touched, so they take no memory.
var headroom []byte

// leaveHeadroom lets garbage grow to 128 MB and a third of the live data. With Go's default a small run would collect
// dozens of times, and a large one would need twice its data. The user's own settings come first.
func leaveHeadroom() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		headroom = make([]byte, 3*128<<20)
		debug.SetGCPercent(33)
	}
}
