package output

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A claim is the part of a shared folder that a run may change: the packages that it writes there.
type claim struct {
	folder  Folder
	origins map[Origin]bool
	// homes lists, for each package, the folders that its files go in.
	homes map[string][]string
}

func claimOf(folder Folder) claim {
	c := claim{folder, map[Origin]bool{}, map[string][]string{}}
	for _, file := range folder.Files {
		c.origins[file.Origin] = true
		if pkg, home := file.Origin.Package, c.home(file.Path); pkg != "" && !slices.Contains(c.homes[pkg], home) {
			c.homes[pkg] = append(c.homes[pkg], home)
		}
	}
	return c
}

// home gives a file's folder as seen from the claimed one, after a separator.
func (c claim) home(path string) string {
	dir, _ := filepath.Rel(c.folder.Path, filepath.Dir(path)) // every path starts with the folder's
	return string(filepath.Separator) + dir
}

// covers reports whether a generated file is in one of the run's packages. A copy of such a package further down is
// that of another run, whose folder lies inside this one.
func (c claim) covers(path string, origin Origin) bool {
	homes, home := c.homes[origin.Package], c.home(path)
	if origin.Emitter != c.folder.Emitter || len(homes) == 0 {
		return false
	}
	return slices.Contains(homes, home) || !slices.ContainsFunc(homes, func(own string) bool { return strings.HasSuffix(home, own) })
}

// heldByAnother refuses a package in which another run has a kind or a document.
func heldByAnother(path string, origin Origin) error {
	remedy := "give both sources to one run or, if it is gone for good, delete that file"
	if isDocument := !strings.Contains(origin.Package, "/"); isDocument {
		remedy = "give one of the two documents its own --package or, if that one is gone or retitled, delete its files"
	}
	return fmt.Errorf("%s holds %s, which is in the package %s but not in this run's sources; %s", path, origin.Subject, origin.Package, remedy)
}

// optionLine is how a helper whose text depends on an option says so.
var optionLine = regexp.MustCompile(`(?m)^// Written for ([\w.-]+)=([\w.-]+)\.\r?$`)

// switchedOption says why a helper must not be replaced while other runs' files need it, if that is so.
func switchedOption(file File, current []byte) error {
	if file.Origin.Package != "" {
		return nil
	}
	was, now := optionLine.FindSubmatch(current), optionLine.FindSubmatch(file.Content)
	if was == nil || now == nil || bytes.Equal(was[2], now[2]) {
		return nil
	}
	return fmt.Errorf("%s was written for %s=%s, which other runs' files in this folder need, and this run has %s=%s; "+
		"give each run its own folder or, to switch them all, delete that file", file.Path, was[1], was[2], now[1], now[2])
}
