// Package batch allocates schemas many at a time. They are most of a run's memory, and alone each would be rounded up
// by a sixth.
package batch

import (
	"slices"

	"github.com/crdbind/crdbind/generator/model"
)

// Schemas hands out empty schemas from batches that grow with their use. The zero value is ready.
type Schemas struct {
	spare []model.Schema
	used  int
}

// New gives an empty schema.
func (b *Schemas) New() *model.Schema {
	const largest = 128
	if len(b.spare) == 0 {
		b.spare = slices.Grow(b.spare, min(largest, 1+b.used/4))
		b.spare = b.spare[:cap(b.spare)]
		// A fresh page that is read before it is written costs two faults.
		clear(b.spare)
	}
	s := &b.spare[0]
	b.spare, b.used = b.spare[1:], b.used+1
	return s
}

// Of gives a copy of a schema.
func (b *Schemas) Of(s model.Schema) *model.Schema {
	copied := b.New()
	*copied = s
	return copied
}
