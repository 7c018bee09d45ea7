// Command builtins writes the table of built-in kinds that crdbind embeds:
//
//	go run -C golden ./cmd/builtins > internal/kube/builtin/table.txt
//
// Kinds, fields and the values of enums come from the source of k8s.io/api, which it downloads for each release.
// That source also calls fields required that a server does not ask for, so the table has a required field, an enum or
// a rule for names only where a real server was seen to enforce it. The folder enforced records that for some releases.
// To add one, put its kube-apiserver, with etcd and kubectl, in DIR/bin and run:
//
//	CRDBIND_TOOLS=DIR go test -C golden -tags realstack ./cmd/builtins -probe
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// The minor numbers of the releases in the table.
const oldest, newest = 30, 38

// earlier is a version of k8s.io/api that still has the removed kinds which people keep in their files.
const earlier = "v0.24.3"

func main() {
	log.SetFlags(0)
	table, err := build()
	if err == nil {
		_, err = os.Stdout.WriteString(table.String())
	}
	if err != nil {
		log.Fatal(err)
	}
}

func build() (*table, error) {
	t := newTable()
	old, err := readSource(earlier, "api")
	if err != nil {
		return nil, err
	}
	t.addRemoved(old)
	for minor := oldest; minor <= newest; minor++ {
		s, err := readRelease(minor)
		if err != nil {
			return nil, err
		}
		t.addRemoved(s)
		if err := t.add(minor, s, enforcedIn(minor)); err != nil {
			return nil, fmt.Errorf("1.%d: %w", minor, err)
		}
	}
	return t, nil
}

func readRelease(minor int) (*source, error) {
	return readSource(fmt.Sprintf("v0.%d.0", minor), "api", "apimachinery", "kube-aggregator")
}

// packageFolders finds the API packages in each module.
var packageFolders = map[string]string{"api": "*/v*", "apimachinery": "pkg/apis/meta/v1", "kube-aggregator": "pkg/apis/*/v*"}

func readSource(version string, modules ...string) (*source, error) {
	s := newSource()
	for _, module := range modules {
		root, err := download("k8s.io/" + module + "@" + version)
		if err != nil {
			return nil, err
		}
		folders, err := filepath.Glob(filepath.Join(root, packageFolders[module]))
		if err != nil {
			return nil, err
		}
		for _, folder := range folders {
			if err := s.readPackage(folder); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

// download gives the folder of a module. The go command fetches a module that needs a newer Go and then fails,
// which does not matter to a reader of its files.
func download(module string) (string, error) {
	cache, err := exec.Command("go", "env", "GOMODCACHE").Output()
	if err != nil {
		return "", err
	}
	cmd := exec.Command("go", "mod", "download", module)
	cmd.Dir = os.TempDir() // outside any module, so that no go.sum grows
	out, failure := cmd.CombinedOutput()
	folder := filepath.Join(strings.TrimSpace(string(cache)), module)
	if failure != nil && !strings.Contains(string(out), "requires go >=") {
		return "", fmt.Errorf("downloading %s: %w\n%s", module, failure, out)
	}
	_, err = os.Stat(folder)
	return folder, err
}
