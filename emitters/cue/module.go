package cue

import (
	"os"
	"path/filepath"
	"regexp"
)

var languageBeforeErrorBuiltin = regexp.MustCompile(`\bversion"?:\s*"v0\.(\d|1[0-3])\.`)

// moduleLacksErrorBuiltin reports whether the CUE module around dir states a language version before v0.14.
func moduleLacksErrorBuiltin(dir string) bool {
	dir, err := filepath.Abs(dir)
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if module, err := os.ReadFile(filepath.Join(dir, "cue.mod", "module.cue")); err == nil {
			return languageBeforeErrorBuiltin.Match(module)
		}
	}
	return false
}
