//go:build corpus

package zod_test

import (
	"testing"

	"github.com/crdbind/crdbind/golden/internal/conformance"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

func TestCorpusGetsTheServersVerdictsAndCompiles(t *testing.T) {
	suites := conformance.Corpus(t)
	for _, f := range flavours() {
		if f != zod4 && !harness.Full() {
			continue
		}
		t.Run(f.String(), func(t *testing.T) {
			dir := f.conform(t, "corpus", suites)
			compile(t, dir, harness.TypeScript7, strictest)
			if f == zod4 && harness.Full() {
				compile(t, dir, harness.TypeScript5, strictest)
				addUncast(t, dir)
				compile(t, dir, harness.TypeScript7)
			}
		})
	}
}

func TestBundleOfHTTPRoute(t *testing.T) {
	checkBundle(t, harness.Corpus(t, "crds", "gateway-api"), "gateway.networking.k8s.io/v1", "HTTPRoute", 1.6)
}
