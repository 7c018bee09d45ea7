// Command kubetypes writes the tables of Kubernetes' own types that crdbind embeds. It downloads one version of
// k8s.io/api, k8s.io/apimachinery and k8s.io/client-go for each release, and reads their source:
//
//	go run -C golden ./cmd/kubetypes ../internal/kube/kubetypes
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// versions has one module version for each release, oldest first.
var versions = strings.Fields(`v0.17.5 v0.18.8 v0.19.16 v0.20.6 v0.21.1 v0.22.5 v0.23.5 v0.24.2 v0.25.4 v0.26.1 v0.27.4 v0.28.4
	v0.29.0 v0.30.0 v0.31.0 v0.32.0 v0.33.0 v0.34.0 v0.35.0 v0.36.0 v0.37.0 v0.38.0`)

// Alpha and beta packages are left out: upstream deletes them, which would break the code that reuses them.
var stableVersion = regexp.MustCompile(`^v\d+$`)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("name the folder that holds the tables")
	}
	table, history := newTable(), &history{types: map[string][]*run{}}
	applied := applyTable{}
	for _, version := range versions {
		minor, err := strconv.Atoi(strings.Split(version, ".")[1])
		if err != nil {
			log.Fatal(err)
		}
		source, err := readRelease(version)
		if err != nil {
			log.Fatal(err)
		}
		structs := source.structs()
		table.add(minor, structs)
		history.add(minor, source)
		if err := applied.add(minor, version, structs); err != nil {
			log.Fatal(err)
		}
	}
	for name, text := range map[string]string{"table.txt": table.String(), "history.txt": history.String(), "apply.txt": applied.String()} {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func readRelease(version string) (source, error) {
	api, err := download("k8s.io/api@" + version)
	if err != nil {
		return nil, err
	}
	machinery, err := download("k8s.io/apimachinery@" + version)
	if err != nil {
		return nil, err
	}
	folders, err := filepath.Glob(filepath.Join(api, "*", "v*"))
	if err != nil {
		return nil, err
	}
	all := source{}
	for _, folder := range folders {
		if group, name := filepath.Base(filepath.Dir(folder)), filepath.Base(folder); stableVersion.MatchString(name) {
			if err := all.read(folder, "k8s.io/api/"+group+"/"+name); err != nil {
				return nil, err
			}
		}
	}
	return all, all.read(filepath.Join(machinery, "pkg", "apis", "meta", "v1"), "k8s.io/apimachinery/pkg/apis/meta/v1")
}

func download(module string) (string, error) {
	cmd := exec.Command("go", "mod", "download", "-json", module)
	cmd.Dir, cmd.Stderr = os.TempDir(), os.Stderr // outside any module, so that no go.sum grows
	out, err := cmd.Output()
	// A module that needs a newer Go is an error, but is unpacked all the same.
	var result struct{ Zip string }
	if json.Unmarshal(out, &result) != nil || result.Zip == "" {
		return "", fmt.Errorf("downloading %s: %w\n%s", module, err, out)
	}
	moduleCache, _, _ := strings.Cut(result.Zip, filepath.Join("cache", "download"))
	return filepath.Join(moduleCache, module), nil
}
