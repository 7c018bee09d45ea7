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

const byKindHelper = "by-kind"

// byKindFile lets users import that helper from outside the runtime. It lists no kinds, so that runs can share a folder.
func byKindFile() generator.File {
	content := "export { byKind, type ByKind, type KindSchema } from \"./" + runtimeFolder + byKindHelper + ".js\";\n"
	return generator.File{Path: byKindHelper + ".ts", Content: []byte(content)}
}

// formatHelper names the helper that checks a format. Importing only that one spares the compiler the others.
func formatHelper(name string) string {
	switch name {
	case "Email":
		return "formats-email"
	case "CIDR", "Hostname", "IPv4", "IPv6", "MAC", "URI":
		return "formats-network"
	case "Date", "DateTime", "Duration":
		return "formats-time"
	}
	return "formats-text"
}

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
