package generator

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/output"
	"github.com/crdbind/crdbind/generator/internal/share"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/parallel"
	"github.com/crdbind/crdbind/internal/words"
)

// Names ties type names to schema paths. It maps a package's path and a type's name to the sites where the type is
// used: a step from the type that holds it ("PodSpec.containers[]"), or "#" and the name that its source gave it.
// Each edition has its own names. After the first, the key of a package is such as "example.com/v1 (edition 2)".
type Names map[string]map[string][]string

// GenerateOptions holds what all the targets of a run share.
type GenerateOptions struct {
	// Header is a licence text that opens each file.
	Header string
	// Names are those of an earlier run. Each is kept for as long as one of its sites exists.
	Names Names
}

// Generate shares and names the shapes of a loaded model, and renders it for each target, in memory.
// With no target it gives the shared model alone.
func Generate(m *model.Model, targets []Target, options GenerateOptions) (*Output, []diag.Diagnostic, error) {
	if len(m.Packages) == 0 && len(targets) > 0 {
		return nil, nil, errors.New("there is nothing to generate: no served version or schema is left; `crdbind inspect` shows what the sources hold")
	}
	edition, editions := m.Edition, editionsFor(m, targets)
	models, names, diagnostics := share.Models(m, editions, options.Names)
	shared := models[editions[0]]
	if _, err := diag.Split(diagnostics); err != nil {
		return nil, nil, err
	}
	if len(targets) > 0 {
		diagnostics = append(diagnostics, neverServed(shared)...)
	}
	out := &Output{Model: shared, Names: names}
	var errs []error
	renderings := parallel.Map(targets, func(t Target) rendering { return render(models[t.edition(edition)], t, options.Header) })
	for _, r := range renderings {
		out.Targets, out.folders = append(out.Targets, r.TargetOutput), append(out.folders, r.folder)
		diagnostics, errs = append(diagnostics, r.diagnostics...), append(errs, r.err)
	}
	warnings, err := diag.Split(diagnostics)
	if err = errors.Join(append(errs, err)...); err != nil {
		return nil, warnings, err
	}
	return out, warnings, nil
}

// editionsFor lists the editions whose names the targets need, oldest first.
func editionsFor(m *model.Model, targets []Target) []int {
	if len(targets) == 0 {
		return []int{m.Edition}
	}
	var editions []int
	for _, t := range targets {
		editions = append(editions, t.edition(m.Edition))
	}
	slices.Sort(editions)
	return slices.Compact(editions)
}

// neverServed warns of each kind that gets no code at all, which is most often a forgotten `served: true`.
func neverServed(m *model.Model) []diag.Diagnostic {
	settled := map[[2]string]bool{}
	for _, p := range m.Packages {
		for _, k := range p.Kinds {
			settled[[2]string{k.Group, k.Name}] = true
		}
	}
	var warnings []diag.Diagnostic
	for _, k := range m.Unserved {
		if name := [2]string{k.Group, k.Name}; !settled[name] {
			settled[name] = true
			warnings = append(warnings, diag.Warnf(k.Pos, "not-served", "",
				"%s has no served version, so nothing is generated for it; set `served: true`, or leave it out with --exclude %s", k.Name, k.Name))
		}
	}
	return warnings
}

type rendering struct {
	TargetOutput
	folder      output.Folder
	diagnostics []diag.Diagnostic
	err         error
}

func render(m *model.Model, t Target, licence string) rendering {
	files, diagnostics, err := t.Emitter.Emit(m)
	r := rendering{TargetOutput{Target: t}, output.Folder{Path: t.Dir, Emitter: t.Name}, diagnostics, nil}
	for i := 0; i < len(files) && err == nil; i++ {
		file := &files[i]
		if !fs.ValidPath(file.Path) || file.Path == "." || strings.ContainsAny(file.Path, `\:`) || words.Printable(file.Path) != file.Path {
			err = fmt.Errorf("%q is not a plain relative path, and could lead outside %s", file.Path, t.Dir)
			break
		}
		origin := originOf(t, *file)
		file.Content, err = output.Stamp(file.Path, file.Content, origin, licence)
		r.folder.Files = append(r.folder.Files, output.File{Path: filepath.Join(t.Dir, filepath.FromSlash(file.Path)), Content: file.Content, Origin: origin})
		r.Requires = append(r.Requires, file.Requires...)
	}
	if err != nil {
		r.err = fmt.Errorf("the %s emitter: %w", t.Name, err)
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	slices.Sort(r.Requires)
	r.Files, r.Requires = files, slices.Compact(r.Requires)
	return r
}

func originOf(t Target, file File) output.Origin {
	origin := output.Origin{Emitter: t.Name}
	switch {
	case file.Kind != nil:
		origin.Package, origin.Subject = file.Kind.PackagePath(), file.Kind.Name
	case file.Package != nil:
		origin.Package = file.Package.Path
		if d := file.Package.Document; d != nil {
			origin.Subject = subjectOf(d)
		}
	}
	return origin
}

// subjectOf tells apart documents that share a file name, as many are called openapi.yaml. It gives the words of the
// title, less those with digits, which may change with each release; or else the name that the user gave the root.
func subjectOf(d *model.Document) string {
	const mostWords = 8
	title := strings.FieldsFunc(d.Title, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit) })
	title = slices.DeleteFunc(title, func(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) })
	if len(title) == 0 && d.Root != nil && d.Root.Ref != nil && d.Root.Ref.Name != "Root" {
		return d.Root.Ref.Name
	}
	return fmt.Sprintf("%.100s", strings.Join(title[:min(len(title), mostWords)], " "))
}
