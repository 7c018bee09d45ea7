package diff

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/crdbind/crdbind/internal/words"
)

// markdownLimit leaves room, within GitHub's 65,536 characters for a comment, for text that a caller adds.
const markdownLimit = 60_000

// markdownReport gives the fullest report that fits. It gives up witnesses first, then the least urgent entries.
func markdownReport(findings []Finding, all bool) string {
	headline, counts := verdict(findings)
	shown, rest := listed(findings, all)
	kinds := fold(shown)
	body, _ := markdownKinds(kinds, all, true, nil)
	if len(body) > markdownLimit {
		var leftOut int
		body, leftOut = markdownKinds(kinds, all, false, mostUrgent(kinds, all))
		note := "Witnesses are left out to fit a comment"
		if leftOut > 0 {
			note += ", and so are the least severe changes (" + words.Count(leftOut, "more item") + ")"
		}
		rest = strings.TrimSpace(note + "; `--format json` has everything. " + rest)
	}
	if rest != "" {
		body += "\n" + strings.Replace(rest, "--all", "`--all`", 1) + "\n"
	}
	return fmt.Sprintf("## %s: %s\n%s", headline, counts, body)
}

// mostUrgent picks the entries that fit without their witnesses.
func mostUrgent(kinds [][]entry, all bool) map[*entry]bool {
	chosen, size := map[*entry]bool{}, 0
	for urgency := range severities {
		for _, entries := range kinds {
			for i, e := range entries {
				if e.urgency() != urgency {
					continue
				}
				if i == 0 {
					size += len(markdownHeading(e))
				}
				if size += len(markdownEntry(e, all, false)); size > markdownLimit {
					return chosen
				}
				chosen[&entries[i]] = true
			}
		}
	}
	return chosen
}

// markdownKinds prints the chosen entries, or every one if chosen is nil.
func markdownKinds(kinds [][]entry, all, witnesses bool, chosen map[*entry]bool) (text string, leftOut int) {
	var b strings.Builder
	for _, entries := range kinds {
		for i, e := range entries {
			if chosen != nil && !chosen[&entries[i]] {
				leftOut++
				continue
			}
			if i == 0 {
				b.WriteString(markdownHeading(e))
			}
			b.WriteString(markdownEntry(e, all, witnesses))
		}
	}
	return b.String(), leftOut
}

func markdownHeading(e entry) string { return "\n### " + code(e.subject()) + "\n\n" }

func markdownEntry(e entry, all, witnesses bool) string {
	paths, more := e.places(all)
	head := "- **" + e.label() + "**"
	if e.Version != "" {
		head += " " + code(strings.Join(e.versions, ", "))
	}
	if len(paths) == 1 {
		head, paths = head+" "+code(paths[0]), nil
	}
	lines := []string{fmt.Sprintf("%s: %s (%s)", head, markdownMessage(e.Message), code(e.Rule))}
	for _, path := range paths {
		lines = append(lines, "  - "+code(path))
	}
	if more > 0 {
		lines = append(lines, "  - and "+words.Count(more, "more path"))
	}
	if e.Accepted != "" {
		lines = append(lines, "  - "+string(e.Severity)+", but accepted: "+escapeMarkdown(e.Accepted))
	} else if witness, fits := e.shortWitness(); witnesses && fits && e.Witness != nil {
		// JSON's own escapes keep markup out of the text, whatever reads it.
		witness = strings.NewReplacer("<", `\u003c`, ">", `\u003e`, "`", `\u0060`, "](", `]\u0028`).Replace(witness)
		lines = append(lines, "", "  <details><summary>Witness</summary>", "", "  ```json", "  "+witness, "  ```", "", "  </details>", "")
	}
	return strings.Join(lines, "\n") + "\n"
}

var quotedText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"`) })

// markdownMessage sets what a message quotes as code, where GitHub makes no mentions or links.
func markdownMessage(message string) string {
	var b strings.Builder
	done := 0
	for _, span := range quotedText().FindAllStringIndex(message, -1) {
		b.WriteString(escapeMarkdown(message[done:span[0]]) + code(message[span[0]:span[1]]))
		done = span[1]
	}
	return b.String() + escapeMarkdown(message[done:])
}

// code gives a code span, or its HTML form for text that might end one or be taken for markup.
func code(text string) string {
	if strings.ContainsAny(text, "`<>") || strings.Contains(text, "](") || strings.TrimSpace(text) == "" {
		return "<code>" + escapeMarkdown(text) + "</code>"
	}
	return "`" + words.Printable(text) + "`"
}

func escapeMarkdown(text string) string {
	var b strings.Builder
	for _, r := range words.Printable(text) {
		if r > unicode.MaxASCII || !strings.ContainsRune("\\`*_[]<>&|~#!$@", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "&#%d;", r)
		}
	}
	return b.String()
}
