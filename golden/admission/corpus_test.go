//go:build corpus

package admission

import (
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

func TestCorpusRequestsGetTheServersAnswers(t *testing.T) {
	total := 0
	for _, project := range harness.Projects(t) {
		for _, seed := range harness.Seeds() {
			requests := harness.CorpusRequests(t, project, seed)
			total += len(requests)
			t.Run(project, func(t *testing.T) { agree(t, harness.Corpus(t, "crds", project), requests) })
		}
	}
	t.Logf("%d requests got the judge's verdict, paths and types", total)
}
