// Package github writes the workflow commands that annotate a pull request.
package github

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/internal/words"
)

var (
	data     = strings.NewReplacer("%", "%25", "\n", "%0A")
	property = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// Annotation gives one command, at the level "error", "warning" or "notice". Each line of the message stays text.
func Annotation(level string, pos diag.Position, title string, lines ...string) string {
	var properties string
	if pos.File != "" {
		properties = "file=" + property.Replace(words.Printable(filepath.ToSlash(pos.File))) + ","
	}
	if pos.Line > 0 {
		properties += fmt.Sprintf("line=%d,", pos.Line)
	}
	if pos.Column > 0 {
		properties += fmt.Sprintf("col=%d,", pos.Column)
	}
	printable := make([]string, len(lines))
	for i, line := range lines {
		printable[i] = words.Printable(line)
	}
	return fmt.Sprintf("::%s %stitle=%s::%s\n", level, properties, property.Replace(words.Printable(title)), data.Replace(strings.Join(printable, "\n")))
}

// Within names a file from the root of the checkout, which is how GitHub finds it. It leaves one outside as it is.
func Within(root, file string) string {
	if root == "" || file == "" {
		return file
	}
	absolute, _ := filepath.Abs(file)
	if inside, err := filepath.Rel(root, absolute); err == nil && filepath.IsLocal(inside) {
		return inside
	}
	return file
}
