package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/markdown"
	"github.com/crdbind/crdbind/internal/words"
)

const (
	// markdownLimit leaves room, within GitHub's 65,536 characters for a comment, for text that a caller adds.
	markdownLimit = 60_000
	// mostUnfolded is how many entries a report may have before the harmless ones are folded away.
	mostUnfolded = 12
)

// A markdownSection is a list of entries by kind. One with a title is folded.
type markdownSection struct {
	title string
	kinds [][]entry
}

// markdown gives the fullest report that fits. It gives up witnesses first, then the least urgent entries.
func (r Report) markdown(all bool) string {
	headline, counts := verdict(r.Findings)
	head := fmt.Sprintf("## %s: %s\n", headline, counts)
	if r.Objects != nil {
		head = r.markdownObjects()
	}
	sections := r.markdownSections(all)
	_, rest := listed(r.Findings, all)
	printer := markdownPrinter{all: all, details: true}
	body := printer.sections(sections)
	if room := markdownLimit - len(head); len(body) > room {
		printer.details = false
		note := "Witnesses are left out to fit a comment"
		if leftOut := printer.choose(sections, room); leftOut > 0 {
			note += ", and so are the least severe changes (" + words.Count(leftOut, "more item") + ")"
		}
		body, rest = printer.sections(sections), strings.TrimSpace(note+"; `--format json` has everything. "+rest)
	}
	if rest != "" {
		body += "\n" + strings.Replace(rest, "--all", "`--all`", 1) + "\n"
	}
	return head + body
}

func (r Report) markdownSections(all bool) []markdownSection {
	if r.Objects != nil {
		counted, others := r.split()
		counted, _ = listed(counted, all)
		others, _ = listed(others, all)
		return []markdownSection{{"", fold(counted, all)}, {"Touching none of your objects: " + tally(others), fold(others, all)}}
	}
	shown, _ := listed(r.Findings, all)
	kinds := fold(shown, all)
	if len(slices.Concat(kinds...)) <= mostUnfolded {
		return []markdownSection{{"", kinds}}
	}
	open, folded := markdownSection{}, markdownSection{title: "Changes that break nothing, or are accepted"}
	for _, entries := range kinds {
		alarming, harmless := partition(entries, entry.alarming)
		open.kinds, folded.kinds = append(open.kinds, alarming), append(folded.kinds, harmless)
	}
	return []markdownSection{open, folded}
}

func (r Report) markdownObjects() string {
	var b strings.Builder
	b.WriteString("## " + objectsVerdict(r.Objects) + "\n")
	for _, caveat := range r.objectsCaveats() {
		b.WriteString("\n" + caveat + "\n")
	}
	affected := worstFirst(r.Objects)
	for i, impact := range affected {
		if i == 0 {
			b.WriteString("\n")
		}
		if b.Len() > markdownLimit/2 {
			b.WriteString("- and " + words.Count(len(affected)-i, "more object") + "; `--format json` has them all\n")
			break
		}
		fmt.Fprintf(&b, "- **%s** %s\n", impact.label(), markdown.Code(impact.title()))
		for j, reason := range impact.Reasons {
			if j == mostPaths {
				b.WriteString("  - and " + words.Count(len(impact.Reasons)-j, "more reason") + "\n")
				break
			}
			line := "  - " + markdown.Code(reason.Pos.String())
			if reason.Path != "" {
				line += " " + markdown.Code(reason.Path)
			}
			if line += ": " + markdown.Message(fmt.Sprintf("%.300s", reason.Message)); reason.SparedUntil != "" {
				line += "; " + markdown.Message(reason.ratchetNote())
			}
			b.WriteString(line + "\n")
		}
	}
	return b.String()
}

type markdownPrinter struct {
	all bool
	// details is set to print witnesses, and the changes that follow Kubernetes.
	details bool
	// chosen holds the entries to print, or is nil for every one.
	chosen map[*entry]bool
}

// choose picks the most urgent entries that fit, section by section.
func (p *markdownPrinter) choose(sections []markdownSection, room int) (leftOut int) {
	p.chosen = map[*entry]bool{}
	for _, section := range sections {
		for urgency := range severities {
			for _, entries := range section.kinds {
				for i, e := range entries {
					if e.urgency() != urgency {
						continue
					}
					if i == 0 {
						room -= len(markdownHeading(e))
					}
					if room -= len(p.entry(e)); room < 0 {
						leftOut++
					} else {
						p.chosen[&entries[i]] = true
					}
				}
			}
		}
	}
	return leftOut
}

func (p *markdownPrinter) sections(sections []markdownSection) string {
	var text string
	for _, section := range sections {
		body := p.kinds(section.kinds)
		if section.title != "" && body != "" {
			body = "\n<details><summary>" + section.title + "</summary>\n" + body + "\n</details>\n"
		}
		text += body
	}
	return strings.ReplaceAll(text, "\n\n\n", "\n\n")
}

func (p *markdownPrinter) kinds(kinds [][]entry) string {
	var b strings.Builder
	for _, entries := range kinds {
		for i, e := range entries {
			if p.chosen != nil && !p.chosen[&entries[i]] {
				continue
			}
			if i == 0 {
				b.WriteString(markdownHeading(e))
			}
			b.WriteString(p.entry(e))
		}
	}
	return b.String()
}

func markdownHeading(e entry) string { return "\n### " + markdown.Code(e.subject()) + "\n\n" }

func (p *markdownPrinter) entry(e entry) string {
	paths, more := e.shownPaths(p.all)
	head := "- **" + e.label() + "**"
	if e.Version != "" {
		head += " " + markdown.Code(strings.Join(e.versions, ", "))
	}
	if len(paths) == 1 {
		head, paths = head+" "+markdown.Code(paths[0]), nil
	}
	if head += ": " + markdown.Message(e.Message); e.followers == nil {
		head += " (" + markdown.Code(e.Rule) + ")"
	}
	lines := []string{head}
	for _, path := range paths {
		lines = append(lines, "  - "+markdown.Code(path))
	}
	if more > 0 {
		lines = append(lines, "  - and "+words.Count(more, "more path"))
	}
	switch witness, replaced, fits := e.shortWitness(); {
	case e.Accepted != "":
		lines = append(lines, "  - "+string(e.Severity)+", but accepted: "+markdown.Escape(e.Accepted))
	case !p.details:
	case e.followers != nil && e.alarming():
		lines = append(lines, foldedItem("What may break", markdownFollowers(e))...)
	case fits && replaced != "":
		lines = append(lines, foldedItem("Witness: a stored object, and its update", jsonBlock(replaced, witness))...)
	case fits && witness != "":
		lines = append(lines, foldedItem("Witness", jsonBlock(witness))...)
	}
	return strings.Join(lines, "\n") + "\n"
}

// markdownFollowers gives a line for each alarming change inside an upstream type, with its path from there.
func markdownFollowers(e entry) []string {
	var lines []string
	alarming, _ := partition(e.followers, Finding.alarming)
	for _, same := range groupBy(alarming, Finding.change) {
		line := "- " + markdown.Code(strings.TrimPrefix(same[0].Path, same[0].follows.path+"."))
		if len(same) > 1 {
			line += " and " + words.Count(len(same)-1, "more path")
		}
		lines = append(lines, line+": "+markdown.Message(same[0].Message))
	}
	return lines
}

func jsonBlock(objects ...string) []string {
	// JSON's own escapes keep markup out of the text, whatever reads it.
	escape := strings.NewReplacer("<", `\u003c`, ">", `\u003e`, "`", `\u0060`, "](", `]\u0028`)
	lines := []string{"```json"}
	for _, object := range objects {
		lines = append(lines, escape.Replace(object))
	}
	return append(lines, "```")
}

// foldedItem puts lines under a list item, folded.
func foldedItem(title string, lines []string) []string {
	folded := []string{"", "  <details><summary>" + title + "</summary>", ""}
	for _, line := range lines {
		folded = append(folded, "  "+line)
	}
	return append(folded, "", "  </details>", "")
}
