package diff

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/crdbind/crdbind/internal/jsonvalue"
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
