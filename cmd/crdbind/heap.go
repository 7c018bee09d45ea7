package main

import "os"

// headroom makes the collector wait for 128 MB more garbage than Go's default does. A run is short and makes a lot,
// and the default would collect dozens of times while the heap is still tiny. The bytes are never touched, so they
// take no memory.
var headroom []byte //nolint:unused // only its size matters

// leaveHeadroom gives way to the user's own settings.
func leaveHeadroom() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		headroom = make([]byte, 128<<20)
	}
}
