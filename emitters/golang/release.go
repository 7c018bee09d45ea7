package golang

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"golang.org/x/mod/modfile"

	"github.com/crdbind/crdbind/internal/kube/kubetypes"
)

// releasePattern takes a release as Kubernetes writes it (1.34), and as its Go modules do (v0.34.1).
var releasePattern = regexp.MustCompile(`^v?[01]\.(\d{1,3})(\.\d+([-+].*)?)?$`)

func parseRelease(text string) (kubetypes.Release, error) {
	parts := releasePattern.FindStringSubmatch(text)
	if parts == nil {
		return 0, fmt.Errorf("go.kubernetes: %q is not a Kubernetes release; write one such as 1.34", text)
	}
	minor, _ := strconv.Atoi(parts[1])
	if release := kubetypes.Release(minor); release >= kubetypes.Oldest {
		return release, nil
	}
	return 0, fmt.Errorf("go.kubernetes: the oldest known release is %s, not %s; use go.reuse=none for an older one", kubetypes.Oldest, text)
}

// releaseAbove gives the release that the module around dir builds with, or the newest known if it names none.
func releaseAbove(dir string) (kubetypes.Release, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return 0, err
	}
	for ; ; dir = filepath.Dir(dir) {
		path := filepath.Join(dir, "go.mod")
		if data, err := os.ReadFile(path); err == nil {
			return releaseOfModule(path, data)
		}
		if filepath.Dir(dir) == dir {
			return kubetypes.Newest, nil
		}
	}
}

func releaseOfModule(path string, data []byte) (kubetypes.Release, error) {
	file, err := modfile.Parse(path, data, nil)
	if err != nil {
		// Only the strict parser reads replacements, and only the lax one survives the directives of a newer Go.
		if file, err = modfile.ParseLax(path, data, nil); err != nil {
			return 0, fmt.Errorf("%w; repair it, or set go.kubernetes", err)
		}
	}
	// These modules are released together, so any of them tells.
	for _, module := range []string{"k8s.io/api", "k8s.io/client-go", "k8s.io/apimachinery"} {
		if release, err := parseRelease(versionOf(file, module)); err == nil {
			return release, nil
		}
	}
	return kubetypes.Newest, nil
}

func versionOf(file *modfile.File, module string) string {
	var version string
	for _, r := range file.Require {
		if r.Mod.Path == module {
			version = r.Mod.Version
		}
	}
	for _, r := range file.Replace {
		if r.Old.Path == module && r.New.Version != "" && (r.Old.Version == "" || r.Old.Version == version) {
			return r.New.Version
		}
	}
	return version
}
