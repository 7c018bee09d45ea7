package main

import (
	"runtime"
	"runtime/debug"
	"syscall"
	"testing"
)

var garbage []byte

func TestHeadroomTakesNoMemory(t *testing.T) {
	t.Setenv("GOGC", "")
	t.Setenv("GOMEMLIMIT", "")
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	peakMegabytes := func() int64 {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			t.Fatal(err)
		}
		return usage.Maxrss >> 10
	}
	// This leaves used pages at the end of the heap, as a collection during start-up may.
	for range 3 {
		garbage = make([]byte, 16<<20)
		garbage = nil
		runtime.GC()
	}

	before := peakMegabytes()
	headroom := leaveHeadroom()
	if taken := peakMegabytes() - before; len(headroom) == 0 || taken > 48 {
		t.Errorf("%d pieces of headroom take %d MB", len(headroom), taken)
	}
}
