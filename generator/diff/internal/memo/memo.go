// Package memo remembers results across goroutines.
package memo

import "sync"

// A Map holds one result for each text. The zero Map is ready to use.
type Map[V any] struct{ results sync.Map }

// Get gives the result for key, which only the first caller computes.
func (m *Map[V]) Get(key string, compute func() V) V {
	result, ok := m.results.Load(key)
	if !ok {
		result, _ = m.results.LoadOrStore(key, sync.OnceValue(compute))
	}
	return result.(func() V)()
}
