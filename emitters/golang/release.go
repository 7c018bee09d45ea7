package golang

import (
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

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

// A userModule is what the go.mod above the output says. It is zero if there is none.
type userModule struct {
	// goVersion is such as "go1.26.2".
	goVersion string
	// versions maps the Kubernetes modules that it requires to their versions. It is nil without a go.mod.
	versions map[string]string
}

// kubernetesModules are released together, so any of them tells the release.
var kubernetesModules = []string{"k8s.io/api", "k8s.io/client-go", "k8s.io/apimachinery"}

// firstGo gives the Go that a release's modules need, where that is newer than the Go 1.24 which the output needs.
var firstGo = map[kubetypes.Release]string{35: "go1.25", 36: "go1.26", 37: "go1.26", 38: "go1.27"}

func moduleAbove(dir string) (userModule, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return userModule{}, err
	}
	for ; ; dir = filepath.Dir(dir) {
		path := filepath.Join(dir, "go.mod")
		if data, err := os.ReadFile(path); err == nil {
			return parseModule(path, data)
		}
		if filepath.Dir(dir) == dir {
			return userModule{}, nil
		}
	}
}

func parseModule(path string, data []byte) (userModule, error) {
	file, err := modfile.Parse(path, data, nil)
	if err != nil {
		// Only the strict parser reads replacements, and only the lax one survives the directives of a newer Go.
		if file, err = modfile.ParseLax(path, data, nil); err != nil {
			return userModule{}, fmt.Errorf("%w; repair it, or set go.kubernetes", err)
		}
	}
	m := userModule{versions: map[string]string{}}
	if file.Go != nil {
		m.goVersion = "go" + file.Go.Version
	}
	if file.Toolchain != nil && version.Compare(file.Toolchain.Name, m.goVersion) > 0 {
		m.goVersion = file.Toolchain.Name
	}
	for _, module := range kubernetesModules {
		m.versions[module] = versionOf(file, module)
	}
	return m, nil
}

// release gives the release that the module builds with or, if it names none, the newest that its Go can build.
func (m userModule) release() kubetypes.Release {
	for _, module := range kubernetesModules {
		if release, err := parseRelease(m.versions[module]); err == nil {
			return release
		}
	}
	return m.newestBuildable()
}

func (m userModule) newestBuildable() kubetypes.Release {
	release := kubetypes.Newest
	for m.goVersion != "" && version.Compare(firstGo[release], m.goVersion) > 0 {
		release--
	}
	return release
}

// advice gives the go get line for the modules that go.mod lacks. Left to itself, go mod tidy would take the newest.
func (m userModule) advice(requires []string, release kubetypes.Release) string {
	wanted := fmt.Sprintf("v0.%d.0", release)
	for _, module := range slices.Backward(kubernetesModules) {
		if r, err := parseRelease(m.versions[module]); err == nil && r == release {
			wanted = m.versions[module]
		}
	}
	var missing []string
	for _, module := range requires {
		if present, isKubernetes := m.versions[module]; isKubernetes && present == "" {
			missing = append(missing, module+"@"+wanted)
		}
	}
	if missing == nil {
		return ""
	}
	line := "go get " + strings.Join(missing, " ")
	if newest := m.newestBuildable(); min(release, kubetypes.Newest) > newest {
		return fmt.Sprintf("Kubernetes %s needs a newer Go than go.mod has; set go.kubernetes=%s, or upgrade Go and run: %s", release, newest, line)
	}
	return "to add what go.mod lacks, run: " + line
}

func versionOf(file *modfile.File, module string) string {
	var required string
	for _, r := range file.Require {
		if r.Mod.Path == module {
			required = r.Mod.Version
		}
	}
	for _, r := range file.Replace {
		if r.Old.Path == module && r.New.Version != "" && (r.Old.Version == "" || r.Old.Version == required) {
			return r.New.Version
		}
	}
	return required
}
