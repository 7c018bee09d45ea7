package vet

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/internal/github"
	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/words"
)

// A Format is a way to print a report.
type Format string

// The formats. All but Text also hold the report's diagnostics, though JUnit only those that are errors.
const (
	Text   Format = "text"   // each error with its source line, for people
	JSON   Format = "json"   // every result, for programs
	GitHub Format = "github" // workflow commands that annotate a pull request
	SARIF  Format = "sarif"  // SARIF 2.1.0, for code scanning
	JUnit  Format = "junit"  // a test case for each object
)

// WriteOptions says how to print a report.
type WriteOptions struct {
	// Format is Text if it is empty.
	Format Format
	// Root, if set, is the folder of the checkout, from which GitHub and SARIF name the files inside it.
	Root string
}

// Write prints the report. Whatever came from the input stays text.
func (r *Report) Write(w io.Writer, options WriteOptions) error {
	out := bufio.NewWriter(w)
	switch options.Format {
	case Text, "":
		r.writeText(out)
	case JSON:
		r.writeJSON(out)
	case GitHub:
		for d := range r.findings(options.Root) {
			_, _ = out.WriteString(github.Annotation(string(d.Severity), d.Pos, d.ID, d.Message))
		}
	case SARIF:
		fmt.Fprintln(out, indentedJSON(r.sarif(options.Root), ""))
	case JUnit:
		if err := r.writeJUnit(out); err != nil {
			return err
		}
	default:
		return fmt.Errorf("there is no format %q", options.Format)
	}
	return out.Flush()
}

func (r *Report) writeText(w io.Writer) {
	// One missing CRD would otherwise fill the screen with all its objects.
	lacking := map[[2]string]int{}
	for i := range r.Results {
		if result := &r.Results[i]; result.unjudged == noSchema {
			lacking[[2]string{result.APIVersion, result.Kind}]++
		}
	}
	for i := range r.Results {
		result := &r.Results[i]
		for _, e := range result.Errors {
			context := result.context()
			if kind := [2]string{result.APIVersion, result.Kind}; e.Type == MissingSchema {
				if lacking[kind] == 0 {
					continue
				}
				if lacking[kind] > 1 {
					context += fmt.Sprintf(", and %d more of this kind", lacking[kind]-1)
				}
				lacking[kind] = 0
			}
			writeError(w, &e, words.Printable(context))
		}
		if result.rulesSkipped && len(result.Errors) > 0 {
			fmt.Fprintf(w, "  note: the CEL rules of %s were not run; mend the errors above first\n", words.Printable(result.subject()))
		}
	}
}

func writeError(w io.Writer, e *Error, context string) {
	fmt.Fprintln(w, e.diagnostic())
	if e.excerpt.line == "" {
		fmt.Fprintf(w, "  %s\n", context)
		return
	}
	number := strconv.Itoa(e.Position.Line)
	fmt.Fprintf(w, "  %s | %s\n  %*s | %*s^ %s\n", number, e.excerpt.line, len(number), "", e.excerpt.indent, "", context)
}

// writeJSON encodes one result at a time, so that a large report is never in memory twice.
func (r *Report) writeJSON(w io.Writer) {
	fmt.Fprint(w, "{\n  \"results\": [")
	for i := range r.Results {
		if i > 0 {
			fmt.Fprint(w, ",")
		}
		fmt.Fprint(w, "\n    ", indentedJSON(&r.Results[i], "    "))
	}
	diagnostics := append([]diag.Diagnostic{}, r.Diagnostics...)
	fmt.Fprintf(w, "\n  ],\n  \"diagnostics\": %s,\n  \"passedOver\": %d\n}\n", indentedJSON(diagnostics, "  "), r.PassedOver)
}

func indentedJSON(value any, prefix string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	_ = encoder.Encode(value) // a report holds only text and whole numbers
	return jsonvalue.Printable(strings.TrimSuffix(b.String(), "\n"))
}

// findings yields the errors and then the diagnostics, each with all that it has to say in its Message.
func (r *Report) findings(root string) iter.Seq[diag.Diagnostic] {
	return func(yield func(diag.Diagnostic) bool) {
		emit := func(d diag.Diagnostic) bool {
			if d.Pos.File != "<stdin>" {
				d.Pos.File = github.Within(root, d.Pos.File)
			}
			if d.Path != "" {
				d.Message = d.Path + ": " + d.Message
			}
			return yield(d)
		}
		for i := range r.Results {
			for _, e := range r.Results[i].Errors {
				if e.Message += " (" + r.Results[i].context() + ")"; !emit(e.diagnostic()) {
					return
				}
			}
		}
		for _, d := range r.Diagnostics {
			if !emit(d) {
				return
			}
		}
	}
}
