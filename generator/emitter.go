package generator

import (
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

// An Emitter renders a shared model for one target. It reads no disk, clock or globals, and leaves the model as it is.
//
// An emitter that was first released after edition 1 also has the method
//
//	FirstEdition() int
//
// and is then given a model with the names of at least that edition, whatever the edition of the run.
type Emitter interface {
	// Emit renders m. Whatever the target cannot express is reported as a diagnostic.
	Emit(m *model.Model) ([]File, []diag.Diagnostic, error)
}

// A File is one output of an emitter.
type File struct {
	// Path is slash-separated and relative to the target's folder.
	Path string
	// Content has no generated-code header: [Generate] adds that, in the comment syntax of the file's extension.
	Content []byte
	// Package is the package that the file belongs to, which is how runs that share a folder tell their files apart.
	// It is nil for a helper whose content is the same for every input.
	Package *model.Package
	// Kind is set when the file holds one kind. Every kind should have such a file.
	Kind *model.Kind
	// Requires names the modules or packages that users must install for the file.
	Requires []string
}

// A Factory makes the emitter that a command line or a config asks for by name.
type Factory struct {
	Name    string
	Summary string
	// Options lists the keys that the emitter takes.
	Options []Option
	// AnyOptions lets keys that Options does not list through to New.
	AnyOptions bool
	// New is given the target's folder and the options that the user set, checked against Options.
	New func(dir string, options map[string]string) (Emitter, error)
}

// An Option is one setting of an emitter.
type Option struct {
	Key string
	// Values lists what the option takes, the default first. It is empty for free text.
	Values []string
	Help   string
}
