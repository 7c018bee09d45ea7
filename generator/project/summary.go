package project

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diff"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/internal/words"
)

const (
	// summaryLimit is just under what GitHub takes as the body of a pull request.
	summaryLimit = 65_000
	// Additions break nothing, and the lock's own diff has them all.
	mostAdditions = 30
)

// WriteSummary prints, as Markdown for a pull request, how each source moved, the findings, and the generated names
// that were added, removed or changed in type.
func (u *Update) WriteSummary(w io.Writer) error {
	var b strings.Builder
	b.WriteString("## Sources\n\n")
	for _, m := range u.moves {
		fmt.Fprintf(&b, "- %s: %s\n", code(m.spec.String()), m.describe())
	}
	if u.compared {
		b.WriteString("\n")
		if err := diff.Write(&b, u.Findings, diff.WriteOptions{Format: diff.Markdown}); err != nil {
			return err
		}
	}
	switch {
	case len(u.names) > 0:
		writeNames(&b, u.names)
	case slices.ContainsFunc(u.moves, func(m move) bool { return m.lost != nil }):
		b.WriteString("\n## Generated names: no type was added or removed\n")
	default:
		b.WriteString("\n## Generated names: no change\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (m move) describe() string {
	var text string
	switch {
	case !m.spec.IsRemote():
		text = "read again"
	case m.before == source.Pin{}:
		text = "pinned at " + pinLabel(m.after)
	case m.before.Version != m.after.Version:
		text = pinLabel(m.before) + " → " + pinLabel(m.after)
	case m.before == m.after:
		text = "stays at " + pinLabel(m.after)
	default:
		text = digestLabel(m.before) + " → " + digestLabel(m.after)
		if m.spec.NamesRelease() {
			text += "; **the content changed under the same version**"
		}
	}
	if m.held {
		text += "; no newer release can be looked up"
	}
	if m.lost != nil {
		text += "; **not compared**, as its earlier content cannot be had"
	}
	return text
}

func pinLabel(pin source.Pin) string {
	if pin.Version == "" {
		return digestLabel(pin)
	}
	return code(pin.Version)
}

func digestLabel(pin source.Pin) string {
	algorithm, sum, _ := strings.Cut(pin.Digest, ":")
	return code(fmt.Sprintf("%s:%.12s", algorithm, sum))
}

func code(text string) string { return "`" + strings.ReplaceAll(words.Printable(text), "`", "'") + "`" }

// writeNames uses a code block, which no line can end, as each starts with a mark of ours.
func writeNames(b *strings.Builder, changes []nameChange) {
	count := map[effect]int{}
	for _, c := range changes {
		count[c.effect]++
	}
	fmt.Fprintf(b, "\n## Generated names: %d removed, %d changed in type, %d added\n\n```diff\n", count[removed], count[changed], count[added])
	shown := min(len(changes), len(changes)-count[added]+mostAdditions)
	for i, c := range changes[:shown] {
		line := words.Printable(strings.TrimSuffix(fmt.Sprintf("%c %s %s: %s", "-!+"[c.effect], c.pkg, c.name, c.detail), ": "))
		if b.Len()+len(line) > summaryLimit {
			shown = i
			break
		}
		b.WriteString(line + "\n")
	}
	b.WriteString("```\n")
	if shown < len(changes) {
		fmt.Fprintf(b, "\nAnd %d more; the diff of the lock shows every type.\n", len(changes)-shown)
	}
}
