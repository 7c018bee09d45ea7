package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/internal/words"
)

// check names each file that is not as it should be, and then shows how the first stale ones differ.
func check(c *console, out *generator.Output, options generator.WriteOptions) error {
	changes, err := out.Check(options)
	if err != nil {
		return err
	}
	if len(changes) == 0 {
		c.printf("crdbind: the generated files are up to date\n")
		return nil
	}
	c.clearProgress()
	var stale []string
	for _, change := range changes {
		fmt.Fprintf(c.stdout, "%s: %s\n", change.State, words.Printable(change.Path))
		if change.State == generator.Stale {
			stale = append(stale, change.Path)
		}
	}
	const mostFiles = 5
	for _, path := range stale[:min(len(stale), mostFiles)] {
		current, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		fmt.Fprint(c.stdout, shortDiff(path, current, wantedContent(out, options, path)))
	}
	if len(stale) > mostFiles {
		fmt.Fprintf(c.stdout, "... and %s\n", words.Count(len(stale)-mostFiles, "more stale file"))
	}
	c.printf("crdbind: %s out of date; run the same command without --check\n", words.Count(len(changes), "file"))
	return errFound
}

func wantedContent(out *generator.Output, options generator.WriteOptions, path string) []byte {
	for _, t := range out.Targets {
		for _, file := range t.Files {
			if filepath.Join(t.Dir, filepath.FromSlash(file.Path)) == path {
				return file.Content
			}
		}
	}
	return options.Also[path]
}

// shortDiff gives the start of a unified diff from the file on disk to what it should be.
func shortDiff(path string, current, wanted []byte) string {
	const mostLines, widest = 30, 240
	name := words.Printable(filepath.ToSlash(path))
	current = bytes.ReplaceAll(current, []byte("\r\n"), []byte("\n"))
	whole := string(diff.Diff(name+"\ton disk", current, name+"\tgenerated", wanted))
	// The first line only repeats the names.
	lines := strings.Split(strings.TrimSuffix(whole, "\n"), "\n")[1:]
	var text strings.Builder
	for _, line := range lines[:min(len(lines), mostLines)] {
		cut := fmt.Sprintf("%.*s", widest, line)
		if cut != line {
			cut += "..."
		}
		columns := strings.Split(cut, "\t")
		for i := range columns {
			columns[i] = words.Printable(columns[i])
		}
		text.WriteString(strings.Join(columns, "\t") + "\n")
	}
	if len(lines) > mostLines {
		fmt.Fprintf(&text, "... and %s\n", words.Count(len(lines)-mostLines, "more line"))
	}
	return text.String()
}
