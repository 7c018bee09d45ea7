package zod

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/templates"
)

// runtimeFolder holds the helpers. No package's path starts with an underscore.
const runtimeFolder = "_runtime/"

// runtimeFiles gives the named helpers, and those that they import.
func runtimeFiles(names []string, major int) ([]generator.File, error) {
	helperImport := regexp.MustCompile(`from "\./([\w-]+)\.js"`)
	var files []generator.File
	for i := 0; i < len(names); i++ {
		source := names[i]
		if source == "zod" && major == 3 {
			source = "zod3"
		}
		content, err := templates.Zod.ReadFile("zod/" + source + ".ts")
		if err != nil {
			return nil, fmt.Errorf("reading a run-time helper: %w", err)
		}
		files = append(files, generator.File{Path: runtimeFolder + names[i] + ".ts", Content: content})
		for _, match := range helperImport.FindAllSubmatch(content, -1) {
			if name := string(match[1]); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	slices.SortFunc(files, func(a, b generator.File) int { return strings.Compare(a.Path, b.Path) })
	return files, nil
}
