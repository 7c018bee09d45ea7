//go:build corpus

package bench

import "testing"

// BenchmarkGoOptions measures what the newest edition and apply configurations add to the Go target.
func BenchmarkGoOptions(b *testing.B) {
	for _, c := range []struct {
		name   string
		args   []string
		target float64
	}{
		{"go, edition 2, CPU", []string{"--edition=2"}, 1.1},
		{"go, edition 2, go.apply, CPU", []string{"--edition=2", "--opt=go.apply=true"}, 1.5},
	} {
		ours, _ := generate(b, "out", []string{"go"}, append(c.args, benchSet(b)...)...)
		measured, least := beside(rounds, ours, floor(b, "yaml", benchSet(b)...))
		row(c.name, measured.cpu, "floor", least.cpu, "s", c.target)
	}
}
