package diff

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/words"
)

// A Format is a way to print findings.
type Format string

// The formats, as --format names them.
const (
	Text     Format = "text"     // for a terminal
	JSON     Format = "json"     // every finding, for programs
	Markdown Format = "markdown" // a pull request comment
	GitHub   Format = "github"   // annotations for GitHub Actions
)

// MarshalText gives the format's name.
func (f Format) MarshalText() ([]byte, error) { return []byte(f), nil }

// UnmarshalText sets the format by its name.
func (f *Format) UnmarshalText(name []byte) error {
	return choose(f, string(name), Text, JSON, Markdown, GitHub)
}

func choose[T ~string](target *T, name string, choices ...T) error {
	var names []string
	for _, choice := range choices {
		if string(choice) == name {
			*target = choice
			return nil
		}
		names = append(names, string(choice))
	}
	return fmt.Errorf("%q is not known; %s", name, words.Suggest(name, names))
}

// WriteOptions says how to print findings.
type WriteOptions struct {
	// Format defaults to [Text].
	Format Format
	// All lists cosmetic findings instead of counting them, and every path of a change that repeats.
	All bool
}

// Write prints findings in the order that [Compare] gives. Text from an input stays text in every format.
func Write(w io.Writer, findings []Finding, options WriteOptions) error {
	var report string
	switch options.Format {
	case Text, "":
		report = textReport(findings, options.All)
	case Markdown:
		report = markdownReport(findings, options.All)
	case GitHub:
		report = githubReport(findings, options.All)
	case JSON:
		var b strings.Builder
		encoder := json.NewEncoder(&b)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(map[string][]Finding{"findings": append([]Finding{}, findings...)}); err != nil {
			return err
		}
		report = jsonvalue.Printable(b.String())
	default:
		return fmt.Errorf("there is no diff format %q", options.Format)
	}
	_, err := io.WriteString(w, report)
	return err
}
