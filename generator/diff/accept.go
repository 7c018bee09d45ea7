package diff

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/words"
)

// An Acceptance is a team's decision to live with a finding.
type Acceptance struct {
	// Rule is the ID of an entry of [Rules].
	Rule string `json:"rule"`
	// Path is the finding's path, in which "**" stands for any text. It is empty for a change outside the schema.
	Path string `json:"path,omitempty"`
	// Kind narrows the acceptance to "Kind", "group/version/Kind" or "document/Schema", in which "*" stands for any text.
	Kind   string `json:"kind,omitempty"`
	Reason string `json:"reason"`
}

// Validate reports an unknown rule or a missing reason.
func (a Acceptance) Validate() error {
	var ids []string
	for _, rule := range catalogue {
		ids = append(ids, rule.ID)
	}
	if !slices.Contains(ids, a.Rule) {
		return fmt.Errorf("there is no diff rule %q; %s", a.Rule, words.Suggest(a.Rule, ids))
	}
	if strings.TrimSpace(a.Reason) == "" {
		return errors.New("an accepted finding needs a reason")
	}
	return nil
}

// Accept sets Accepted on each finding that an acceptance covers. Those are still reported, but reach no [Level].
func Accept(findings []Finding, acceptances []Acceptance) {
	for _, a := range acceptances {
		path, kind := wildcard(a.Path, "**"), wildcard(cmp.Or(a.Kind, "*"), "*")
		for i, f := range findings {
			if f.Rule == a.Rule && path.MatchString(f.Path) && (kind.MatchString(f.Kind) || kind.MatchString(f.id())) {
				findings[i].Accepted = cmp.Or(f.Accepted, a.Reason)
			}
		}
	}
}

func (f Finding) id() string {
	if f.Document != "" {
		return f.Document + "/" + f.Kind
	}
	return cmp.Or(f.Group, "core") + "/" + f.Version + "/" + f.Kind
}

func wildcard(pattern, anyText string) *regexp.Regexp {
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(pattern, "\uFFFD"))
	return regexp.MustCompile("(?s)^" + strings.ReplaceAll(quoted, regexp.QuoteMeta(anyText), ".*") + "$")
}
