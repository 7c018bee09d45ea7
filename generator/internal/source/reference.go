package source

import (
	"context"
	"maps"
	"sync"
)

// References downloads what $refs lead to, as it was pinned. It is safe for concurrent use.
type References struct {
	// Pinned maps a URL, without credentials, to its digest. A URL that it lacks is downloaded as it is now.
	Pinned map[string]string
	Cache  Cache

	mu   sync.Mutex
	used map[string]string
}

// Download gives what [Download] gave when the URL was pinned, or a [ChangedError].
func (r *References) Download(ctx context.Context, address string) ([]byte, error) {
	spec := Spec{kind: webURL}
	spec.location, spec.query = cutQuery(address)
	name := spec.String()
	r.mu.Lock()
	defer r.mu.Unlock()
	digest, known := r.used[name]
	if !known {
		digest = r.Pinned[name]
	}
	blob, pin, err := spec.pinnedBlob(ctx, Pin{Digest: digest}, Options{Cache: r.Cache})
	if err != nil {
		return nil, spec.failure(err)
	}
	if r.used == nil {
		r.used = map[string]string{}
	}
	r.used[name] = pin.Digest
	return blob, nil
}

// Used gives the pins of all that was downloaded, in the form of Pinned.
func (r *References) Used() map[string]string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.used)
}
