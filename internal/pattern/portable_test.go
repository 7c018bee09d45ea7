package pattern

import (
	"testing"

	"github.com/crdbind/crdbind/generator/model"
)

func TestPortablePatternsNeedNoFlagOrEscapeOfOneSide(t *testing.T) {
	for source, want := range map[string]string{
		`^[a-z]+(\.[a-z]+)*$`: `^[a-z]+(\.[a-z]+)*$`,
		`(?i)^ab$`:            `^[Aa][Bb]$`,
		`\A[[:digit:]].\z`:    `^\d[^\n]$`,
		`\x{4E16}\\u0041`:     `世\\u0041`,
		`^a/\\/$`:             `^a/\\/$`,
		`(?m)^a$`:             "",
	} {
		if got, err := Portable(source, model.Kubernetes); got != want || (err != nil) != (want == "") {
			t.Errorf("%s gives %s, %v; want %s", source, got, err, want)
		}
	}
}
