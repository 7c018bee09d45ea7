package main

import (
	"os"
	"runtime/debug"
)

// leaveHeadroom lets garbage grow to 96 MB and a quarter of the live data, for as long as its result is kept. With
// Go's default a small run would collect dozens of times, and a large one would need twice its data. The result counts
// as live data, but its bytes are never touched and so take no memory. The user's own settings come first.
func leaveHeadroom() [][]byte {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" {
		return nil
	}
	debug.SetGCPercent(-1)
	defer debug.SetGCPercent(25)
	// Go clears the whole of an allocation that starts on a page used before, so no piece is large.
	megabytes := make([][]byte, 4*96)
	for i := range megabytes {
		megabytes[i] = make([]byte, 1<<20)
	}
	return megabytes
}
