package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/crdbind/crdbind/internal/program"
)

const (
	chartFile = "Chart.yaml"
	// diskBlock is what each file or folder of a chart counts towards maxSize, so that empty ones are not free.
	diskBlock = 4096
)

var (
	// chartFolders hold what a chart renders.
	chartFolders = []string{"templates", "crds", "charts"}
	errNoChart   = errors.New("options such as #set= are for Helm charts, and this source holds none")
	// renderedHeader is what helm puts before each document: the chart's name, then the file in it.
	renderedHeader = regexp.MustCompile(`(?m)^---\n# Source: [^/\n]+/(.+)\n`)
)

func helm(ctx context.Context, dir string, args ...string) ([]byte, error) {
	return run(ctx, program.Command{Name: "helm", Args: args, Dir: dir})
}

// fetchChart gets a chart's archive. The archive is what is pinned, since a rendering may hold random secrets.
func (s Spec) fetchChart(ctx context.Context, version string) ([]byte, Pin, error) {
	// Helm prefers a folder that has the chart's name, so it runs in an empty one.
	dir, err := os.MkdirTemp("", "crdbind-helm-")
	if err != nil {
		return nil, Pin{}, err
	}
	defer os.RemoveAll(dir)
	if schemeOf(s.location) == "" {
		// Helm looks for an added repository's charts in its own copy of the index.
		if _, err := helm(ctx, dir, "repo", "update", "--", path.Dir(s.location)); err != nil {
			return nil, Pin{}, err
		}
	}
	if _, err := helm(ctx, dir, s.pullArguments(version)...); err != nil {
		return nil, Pin{}, err
	}
	pulled, err := os.ReadDir(dir)
	if err != nil || len(pulled) != 1 {
		return nil, Pin{}, errors.Join(errors.New("helm did not leave one archive"), err)
	}
	blob, err := diskFile(filepath.Join(dir, pulled[0].Name())).Read()
	if err != nil {
		return nil, Pin{}, err
	}
	if !isManifestDigest(version) {
		version, err = chartVersion(blob)
	}
	return blob, Pin{version, sha256Digest(blob)}, err
}

func isManifestDigest(version string) bool { return strings.HasPrefix(version, "sha256:") }

func (s Spec) pullArguments(version string) []string {
	args, chart := []string{"pull"}, s.location
	switch schemeOf(chart) {
	case "https", "http":
		last := strings.LastIndex(chart, "/")
		args, chart = append(args, "--repo="+chart[:last]), chart[last+1:]
	case "oci":
		if address, err := url.Parse(chart); err == nil && isLoopback(address) {
			args = append(args, "--plain-http")
		}
	}
	if isManifestDigest(version) {
		chart += "@" + version
	} else if version != "" && version != latest {
		args = append(args, "--version="+version)
	}
	return append(args, "--", chart)
}

func chartVersion(archive []byte) (string, error) {
	t, err := archiveReader(archive, "")(func(name string) bool { return path.Base(name) == chartFile && strings.Count(name, "/") == 1 })
	if err != nil {
		return "", err
	}
	var chart struct{ Version string }
	if found := slices.Collect(maps.Values(t.files)); len(found) != 1 || yaml.Unmarshal(found[0], &chart) != nil || chart.Version == "" {
		return "", errors.New("the archive has no Chart.yaml with a version")
	}
	return chart.Version, nil
}

// isLibraryChart leaves a Chart.yaml that it cannot read for helm to explain.
func isLibraryChart(file File) bool {
	var chart struct{ Type string }
	data, err := file.Read()
	return err == nil && yaml.Unmarshal(data, &chart) == nil && chart.Type == "library"
}

// renderChart gives a file for each of the chart's own that yields a CRD, or any object if those are wanted.
func (s Spec) renderChart(ctx context.Context, v volume, dir string, options Options) ([]File, error) {
	onDisk := dir
	if t, ok := v.(*tree); ok {
		scratch, err := os.MkdirTemp("", "crdbind-chart-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(scratch)
		if err := t.writeFolder(dir, scratch); err != nil {
			return nil, err
		}
		onDisk = scratch
	}
	// The namespace would otherwise be that of the user's current context.
	args := []string{"template", "--include-crds", "--skip-tests", "--namespace=default"}
	for _, option := range s.chartOptions {
		if file, ok := strings.CutPrefix(option, "values="); ok {
			option = "values=" + plainPath(options.locate(file))
		}
		args = append(args, "--"+option)
	}
	rendered, err := helm(ctx, "", append(args, "--", plainPath(onDisk))...)
	if err != nil {
		return nil, fmt.Errorf("cannot render the chart %q: %w", v.file(dir).Name, err)
	}
	return splitRendering(rendered, options.everyObject, func(name string) string { return v.file(path.Join(dir, name)).Name }), nil
}

// plainPath keeps helm from taking a path for a URL, a repository's chart or standard input.
func plainPath(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return "./" + name
}

func splitRendering(rendered []byte, everyObject bool, nameOf func(string) string) []File {
	content := map[string][][]byte{}
	headers := renderedHeader.FindAllSubmatchIndex(rendered, -1)
	for i, header := range headers {
		end := len(rendered)
		if i+1 < len(headers) {
			end = headers[i+1][0]
		}
		if document := rendered[header[1]:end]; everyObject || isLFSPointer(document) || bytes.Contains(document, []byte("ResourceDefinition")) {
			name := string(rendered[header[2]:header[3]])
			content[name] = append(content[name], document)
		}
	}
	var files []File
	for _, name := range slices.Sorted(maps.Keys(content)) {
		files = append(files, memoryFile(nameOf(name), bytes.Join(content[name], []byte("---\n"))))
	}
	return files
}

// writeFolder copies a folder of the tree to the disk, with what links lead to in their place.
func (t *tree) writeFolder(dir, destination string) error {
	root, err := os.OpenRoot(destination)
	if err != nil {
		return err
	}
	defer root.Close()
	// A folder is written once for each link to it, as helm would read it. Only a link to a folder above it is left out.
	above, room := map[string]bool{}, maxSize
	var write func(name string) error
	write = func(name string) error {
		real, mode, err := t.resolve(path.Join(dir, name))
		switch top, _, _ := strings.Cut(name, "/"); {
		case err != nil && (isDocument(name) || slices.Contains(chartFolders, top)):
			return fmt.Errorf("cannot read %q of the chart, or what it links to: %s", path.Join(dir, name), err.Error())
		case err != nil, above[real]:
			return nil
		}
		if room -= len(t.files[real]) + diskBlock; room < 0 {
			return fmt.Errorf("the chart is %w", errTooLarge)
		}
		if !mode.IsDir() {
			return root.WriteFile(name, t.files[real], 0o600)
		}
		above[real] = true
		defer delete(above, real)
		if err := root.MkdirAll(name, 0o700); err != nil {
			return err
		}
		for _, entry := range slices.Sorted(maps.Keys(t.folders[real])) {
			if err := write(path.Join(name, entry)); err != nil {
				return err
			}
		}
		return nil
	}
	return write(".")
}
