package project

import (
	"errors"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/diff"
	"github.com/crdbind/crdbind/generator/internal/load"
	"github.com/crdbind/crdbind/generator/internal/openapi"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/generator/model"
)

// configVersion is the version of the config's format. Keys may be added within it; none is removed or changes its
// meaning. config.schema.json describes it for editors.
const configVersion = 1

type config struct {
	edition int
	// objects lists the sources of the user's own objects, which an upgrade is tried on.
	objects          []string
	sources          []sourceConfig
	include, exclude []string
	header           string
	targets          []targetConfig
	overrides        []override
	accept           []diff.Acceptance
	acceptedWarnings []acceptedWarning
	// pos is where the config starts.
	pos diag.Position
}

type sourceConfig struct {
	spec source.Spec
	// written is the source as the config has it, at pos.
	written          string
	pos              diag.Position
	include, exclude []string
	documents        openapi.Options
	noReuse          bool
}

type targetConfig struct {
	emit, dir string
	options   map[string]string
	pos       diag.Position
	optionPos map[string]diag.Position
}

type configReader struct {
	reader
	config
}

// parseConfig requires neither sources nor targets, as a config may serve only to accept findings.
func parseConfig(path string, text []byte) (config, error) {
	r := configReader{reader{file: path, id: "config", typed: true, remedy: "`crdbind init` writes an example"}, config{pos: diag.Position{File: path, Line: 1}}}
	r.document(text, configVersion, map[string]field{
		"edition":   r.editionNumber,
		"objects":   r.texts(&r.objects),
		"sources":   r.list(r.source),
		"include":   r.texts(&r.include),
		"exclude":   r.texts(&r.exclude),
		"header":    r.text(&r.header),
		"targets":   r.list(r.target),
		"overrides": r.list(r.override),
		"accept":    r.list(r.acceptance),
	})
	return r.config, r.err()
}

func (r *configReader) editionNumber(n *yaml.Node) {
	var err error
	if r.edition, err = strconv.Atoi(n.Value); err != nil {
		r.errorf(n, "expected the number of an edition here, such as %d", model.NewestEdition)
	} else if err := load.CheckEdition(r.edition); err != nil {
		r.errorf(n, "%v", err)
	}
}

// shortOr reads an entry that may be given as its main value alone.
func (r *configReader) shortOr(n *yaml.Node, main string, fields map[string]field) {
	if n.Kind == yaml.ScalarNode && !isNull(n) {
		fields[main](n)
	} else {
		r.object(n, fields, main)
	}
}

func (r *configReader) source(n *yaml.Node) {
	var s sourceConfig
	r.shortOr(n, "source", map[string]field{
		"source":          func(n *yaml.Node) { r.spec(n, &s) },
		"include":         r.texts(&s.include),
		"exclude":         r.texts(&s.exclude),
		"package":         r.text(&s.documents.Package),
		"root":            r.text(&s.documents.Root),
		"closed":          r.flag(&s.documents.Closed),
		"allowRemoteRefs": r.flag(&s.documents.AllowRemoteRefs),
		"reuse":           r.negatedFlag(&s.noReuse),
	})
	r.sources = append(r.sources, s)
}

// negatedFlag reads a key that is true by default.
func (r *configReader) negatedFlag(isFalse *bool) field {
	return func(n *yaml.Node) {
		value := true
		r.flag(&value)(n)
		*isFalse = !value
	}
}

func (r *configReader) spec(n *yaml.Node, s *sourceConfig) {
	if r.text(&s.written)(n); n.Kind != yaml.ScalarNode {
		return
	}
	var err error
	s.pos = r.position(n)
	if s.spec, err = parseSource(s.written); err != nil {
		r.errorf(n, "%v", err)
	}
}

func parseSource(text string) (source.Spec, error) {
	spec, err := source.Parse(text)
	if spec.IsStdin() {
		return spec, errors.New("a config cannot read standard input; save it to a file, and name that")
	}
	return spec, err
}

func (r *configReader) target(n *yaml.Node) {
	t := targetConfig{pos: r.position(n), options: map[string]string{}, optionPos: map[string]diag.Position{}}
	option := func(key, value *yaml.Node) {
		var text string
		r.text(&text)(value)
		t.options[key.Value], t.optionPos[key.Value] = text, r.position(key)
	}
	r.shortOr(n, "emit", map[string]field{
		"emit":    r.text(&t.emit),
		"dir":     r.text(&t.dir),
		"options": func(n *yaml.Node) { r.entries(n, option) },
	})
	r.targets = append(r.targets, t)
}

func (r *configReader) override(n *yaml.Node) {
	o, before := override{pos: r.position(n)}, len(r.problems)
	r.object(n, map[string]field{
		"kind":      r.text(&o.kind),
		"path":      r.text(&o.path),
		"typeName":  r.text(&o.typeName),
		"fieldName": r.text(&o.fieldName),
		"untyped":   r.flag(&o.untyped),
		"goType":    r.text(&o.goType),
		"reuse":     r.negatedFlag(&o.noReuse),
	}, "kind")
	if err := o.validate(); err != nil && len(r.problems) == before {
		r.errorf(n, "%v", err)
	}
	r.overrides = append(r.overrides, o)
}

// acceptance reads an entry that accepts the findings of a rule, or a warning.
func (r *configReader) acceptance(n *yaml.Node) {
	var a diff.Acceptance
	var warning string
	before := len(r.problems)
	r.object(n, map[string]field{
		"rule": r.text(&a.Rule), "warning": r.text(&warning), "kind": r.text(&a.Kind), "path": r.text(&a.Path), "reason": r.text(&a.Reason),
	})
	var err error
	switch {
	case len(r.problems) > before:
	case warning != "":
		var accepted acceptedWarning
		accepted, err = newAcceptedWarning(warning, a.Rule, a.Kind, a.Path, a.Reason)
		r.acceptedWarnings = append(r.acceptedWarnings, accepted)
	case a.Rule == "":
		err = errors.New(`"rule" is missing or empty; name a diff rule, or give "warning" and a warning's id`)
	default:
		err = a.Validate()
		r.accept = append(r.accept, a)
	}
	if err != nil {
		r.errorf(n, "%v", err)
	}
}
