package project

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diff"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/markdown"
	"github.com/crdbind/crdbind/internal/words"
)

const (
	// summaryLimit is just under what GitHub takes as the body of a pull request.
	summaryLimit = 65_000
	// mostUnfolded is how many names a list shows before the rest are folded away.
	mostUnfolded = 15
	// Additions break nothing, and the generated code's own diff has them all.
	mostAdditions = 30
)

// WriteSummary prints, as Markdown for a pull request, how each source moved, the findings, and the generated names
// that were added, removed or changed in type. If objects were asked about, the answer comes first.
func (u *Update) WriteSummary(w io.Writer) error {
	var sources, report strings.Builder
	sources.WriteString("## Sources\n\n")
	for _, m := range u.moves {
		fmt.Fprintf(&sources, "- %s: %s\n", markdown.Code(m.spec.String()), m.describe())
	}
	sections := []string{sources.String()}
	if u.compared {
		if err := u.Report().Write(&report, diff.WriteOptions{Format: diff.Markdown}); err != nil {
			return err
		}
		if sections = append(sections, report.String()); u.Objects != nil {
			slices.Reverse(sections)
		}
	}
	var b strings.Builder
	b.WriteString(strings.Join(sections, "\n"))
	length := b.Len()
	for _, list := range u.apis {
		writeNames(&b, list, len(u.apis) > 1)
	}
	switch {
	case b.Len() > length:
	case slices.ContainsFunc(u.moves, func(m move) bool { return m.lost != nil }):
		b.WriteString("\n## Generated names: no type was added or removed\n")
	default:
		b.WriteString("\n## Generated names: no change\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// WriteJSON prints the findings, the objects, and each exported name of the generated code that went or changed.
func (u *Update) WriteJSON(w io.Writer) error {
	type apiChange struct {
		Target  string  `json:"target"`
		Package string  `json:"package"`
		Name    string  `json:"name"`
		Old     string  `json:"old"`
		New     *string `json:"new"`
	}
	api := []apiChange{}
	for _, list := range u.apis {
		for _, target := range list.targets {
			for _, c := range list.changes {
				switch c.effect() {
				case removed:
					api = append(api, apiChange{target.Name, c.pkg, c.name, c.old, nil})
				case changed:
					api = append(api, apiChange{target.Name, c.pkg, c.name, c.old, &c.new})
				}
			}
		}
	}
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(struct {
		diff.Report
		API []apiChange `json:"api"`
	}{diff.Report{Findings: append([]diff.Finding{}, u.Findings...), Objects: append([]diff.Impact{}, u.Objects...)}, api})
	if err == nil {
		_, err = io.WriteString(w, jsonvalue.Printable(b.String()))
	}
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
	return markdown.Code(pin.Version)
}

func digestLabel(pin source.Pin) string {
	algorithm, sum, _ := strings.Cut(pin.Digest, ":")
	return markdown.Code(fmt.Sprintf("%s:%.12s", algorithm, sum))
}

// writeNames prints a list unless it is empty. It uses code blocks, which no line can end, as each starts with a mark
// of ours.
func writeNames(b *strings.Builder, list apiList, withTargets bool) {
	changes := withoutImplied(list.changes)
	if len(changes) == 0 {
		return
	}
	count := map[effect]int{}
	for _, c := range changes {
		count[c.effect()]++
	}
	fmt.Fprintf(b, "\n## Generated names: %d removed, %d changed in type, %d added\n\n", count[removed], count[changed], count[added])
	if withTargets {
		var dirs []string
		for _, t := range list.targets {
			dirs = append(dirs, markdown.Code(filepath.ToSlash(t.Dir)))
		}
		b.WriteString("In " + strings.Join(dirs, ", ") + ":\n\n")
	}
	b.WriteString("```diff\n")
	shown, end := min(len(changes), len(changes)-count[added]+mostAdditions), "```\n"
	for i, c := range changes[:shown] {
		if b.Len()+len(c.String()) > summaryLimit {
			shown = i
			break
		}
		if i == mostUnfolded {
			b.WriteString("```\n\n<details><summary>More names</summary>\n\n```diff\n")
			end = "```\n\n</details>\n"
		}
		b.WriteString(c.String() + "\n")
	}
	if b.WriteString(end); shown < len(changes) {
		fmt.Fprintf(b, "\nAnd %d more; `--format json` has all that went or changed.\n", len(changes)-shown)
	}
}

// withoutImplied leaves out the members of the types that went.
func withoutImplied(changes []nameChange) []nameChange {
	gone := map[typeKey]bool{}
	for _, c := range changes {
		gone[typeKey{c.pkg, c.name}] = c.effect() == removed
	}
	return slices.DeleteFunc(slices.Clone(changes), func(c nameChange) bool {
		owner, _, isMember := strings.Cut(c.name, ".")
		return isMember && gone[typeKey{c.pkg, owner}]
	})
}

func (c nameChange) String() string {
	line := fmt.Sprintf("%c %s %s", "-!+"[c.effect()], c.pkg, c.name)
	switch detail := c.old + c.new; {
	case c.effect() == changed:
		line += ": " + c.old + " → " + c.new
	case detail != "type" && detail != "struct" && detail != "value":
		line += ": " + detail
	}
	return words.Printable(line)
}
