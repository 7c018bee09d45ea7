// Package filename chooses file names that stay distinct and legal on macOS and Windows.
package filename

import (
	"regexp"
	"strings"
)

var windowsDevice = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)

// A Folder hands out the names within one folder. Ask in a fixed order, fixed names first.
type Folder map[string]bool

// Claim gives stem, with an underscore added for as long as a file system that ignores case would find it taken.
func (f Folder) Claim(stem string) string {
	for f[strings.ToLower(stem)] || windowsDevice.MatchString(strings.ToLower(stem)) {
		stem += "_"
	}
	f[strings.ToLower(stem)] = true
	return stem
}
