// Package memo remembers the results of a pure function of a text, within a fixed amount of memory.
package memo

import "sync"

// budget is how many bytes of keys a function remembers. A result is taken to be in proportion to its key.
const budget = 1 << 20

// keyOverhead counts what even the result of a short key takes.
const keyOverhead = 64

// Of gives a function that computes each result once, until the budget is used up and it starts afresh.
// It is safe for concurrent use. Callers share the results, and must not change them.
func Of[V any](compute func(key string) V) func(key string) V {
	var mu sync.RWMutex
	var known map[string]V
	used := 0
	return func(key string) V {
		mu.RLock()
		result, found := known[key]
		mu.RUnlock()
		if found {
			return result
		}
		result = compute(key)
		mu.Lock()
		defer mu.Unlock()
		if used += len(key) + keyOverhead; used > budget || known == nil {
			known, used = map[string]V{}, len(key)+keyOverhead
		}
		known[key] = result
		return result
	}
}
