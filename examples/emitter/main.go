// Command emitter shows a Go program with an emitter of its own, which writes a Markdown page for each kind.
//
//	go run ./examples/emitter [-check] DIR SOURCE...
package main

import (
	"context"
	"flag"
	"fmt"
	"html"
	"log"
	"os"
	"strings"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

// pages is the emitter.
type pages struct{}

func (pages) Emit(m *model.Model) ([]generator.File, []diag.Diagnostic, error) {
	var files []generator.File
	var warnings []diag.Diagnostic
	for _, p := range m.Packages {
		for _, kind := range p.Kinds {
			if kind.Schema.Resolved().Description == "" {
				warnings = append(warnings, diag.Warnf(kind.Pos, "no-description", "", "%s has no description to open its page with; add one", kind.Name))
			}
			files = append(files, generator.File{Path: p.Path + "/" + kind.Name + ".md", Content: page(kind), Package: p, Kind: kind})
		}
	}
	return files, warnings, nil
}

func page(kind *model.Kind) []byte {
	text := fmt.Appendf(nil, "# %s\n\n%s\n", kind.Name, oneLine(kind.Schema.Resolved().Description))
	for _, t := range model.Reachable(kind.Schema.Ref) {
		text = fmt.Appendf(text, "\n## %s\n\n", t.Name)
		for _, field := range t.Schema.Properties {
			text = fmt.Appendf(text, "- **%s** %s\n", oneLine(field.Name), oneLine(field.Schema.Description))
		}
	}
	return text
}

func oneLine(text string) string { return html.EscapeString(strings.Join(strings.Fields(text), " ")) }

func run(ctx context.Context, dir string, sources []string, check bool) ([]generator.Change, error) {
	m, warnings, err := generator.Load(ctx, sources, generator.LoadOptions{})
	if err != nil {
		return nil, err
	}
	out, more, err := generator.Generate(m, []generator.Target{{Name: "pages", Dir: dir, Emitter: pages{}}}, generator.GenerateOptions{})
	if err != nil {
		return nil, err
	}
	for _, warning := range append(warnings, more...) {
		log.Print(warning)
	}
	options := generator.WriteOptions{OwnsDirs: true}
	if check {
		return out.Check(options)
	}
	return out.Write(ctx, options)
}

func main() {
	log.SetFlags(0)
	check := flag.Bool("check", false, "write nothing, and fail if a page is out of date")
	if flag.Parse(); flag.NArg() < 2 {
		log.Fatal("usage: emitter [-check] DIR SOURCE...")
	}
	changes, err := run(context.Background(), flag.Arg(0), flag.Args()[1:], *check)
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range changes {
		fmt.Printf("%s: %s\n", change.State, change.Path)
	}
	if *check && len(changes) > 0 {
		os.Exit(1)
	}
}
