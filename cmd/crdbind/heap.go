package main

import (
	"os"
	"runtime/debug"
)

// headroom makes the collector wait for 128 MB more garbage than it otherwise would. A run is short and makes a lot,
// and the default would collect dozens of times while the heap is still tiny. The bytes are never touched, so they
// take no memory.
var headroom [][]byte

// leaveHeadroom gives way to the user's own settings.
func leaveHeadroom() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		headroom = append(headroom, make([]byte, 128<<20))
	}
}

// keepHeapClose lets garbage grow to half of the live data, not to all of it, and keeps the headroom the same.
// It suits a run whose live data is mostly text, which costs the collector nothing to scan.
func keepHeapClose() {
	if headroom != nil {
		debug.SetGCPercent(50)
		leaveHeadroom()
	}
}
