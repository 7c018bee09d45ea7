package project

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/diff"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/generator/model"
)

// An Update is a [Result] for newer releases, and what they change.
type Update struct {
	Result
	// Findings compares the sources whose earlier content could be had. Those that the config accepts are marked.
	Findings []diff.Finding
	// Objects says what the findings do to the user's objects. It is nil if none were asked about, or nothing was compared.
	Objects []diff.Impact

	moves []move
	// compared is set when any earlier content could be had.
	compared bool
	apis     []apiList
}

// A move is what an update does to one source.
type move struct {
	// before is zero where the lock has no pin.
	before, after source.Pin
	spec          source.Spec
	// held is set for a source that stays at its version, as its releases cannot be listed.
	held bool
	// lost says why the earlier content could not be had.
	lost error
}

// Update moves sources to newer releases, and renders them. The request is "SOURCE", "SOURCE@VERSION", "@VERSION"
// for the only remote source, or empty for every source. SOURCE may be any run of whole words of one, such as the
// name of its repository. Without a version, each goes to its newest release. Local sources are just read again.
func (p *Project) Update(ctx context.Context, request string, options Options) (*Update, error) {
	r, err := p.start(options)
	if err != nil {
		return nil, err
	}
	u := &Update{moves: make([]move, len(p.config.sources))}
	inputs := r.pinnedInputs()
	if err := r.advance(ctx, inputs, request, u.moves); err != nil {
		return nil, err
	}
	config, err := p.withSources(inputs)
	if err != nil {
		return nil, err
	}
	if err := r.open(ctx, inputs); err != nil {
		return nil, err
	}
	m, warnings, err := r.loadForOutput(ctx, inputs, nil)
	if err != nil {
		return nil, err
	}
	before := r.earlier(ctx, inputs, u.moves)
	if u.compared = before != nil; u.compared {
		// Upstream's changes are found before the overrides hide any.
		u.Findings = diff.Compare(before, m)
		diff.Accept(u.Findings, p.config.accept)
		if err := u.tryObjects(ctx, p.ObjectSources(options.Objects), options.Stdin, before, m); err != nil {
			return nil, err
		}
	}
	result, err := r.finish(inputs, m, append(warnings, moveWarnings(inputs, u.moves)...))
	if err != nil {
		return nil, err
	}
	u.Result = *result
	u.WriteOptions.Also[p.path] = config
	u.apis, err = compareAPIs(result, r.lock.names, func() *generator.Output {
		if before == nil {
			return nil
		}
		return r.renderEarlier(before, nil)
	})
	if err != nil {
		return nil, err
	}
	return u, ctx.Err()
}

func (u *Update) tryObjects(ctx context.Context, sources ObjectSources, stdin io.Reader, before, after *model.Model) error {
	if len(sources.Sources) == 0 {
		return nil
	}
	objects, problems, err := sources.Read(ctx, stdin, diff.ChangedKinds(before, after, u.Findings))
	if err == nil {
		_, err = diag.Split(problems)
	}
	u.Objects = diff.Try(before, after, u.Findings, objects)
	return err
}

// Report gives the findings together with the objects.
func (u *Update) Report() diff.Report { return diff.Report{Findings: u.Findings, Objects: u.Objects} }

// advance gives the chosen inputs their new versions, and drops their pins.
func (r *run) advance(ctx context.Context, inputs []input, request string, moves []move) error {
	chosen, version, err := r.config.choose(request)
	if err != nil {
		return err
	}
	for _, i := range chosen {
		in := &inputs[i]
		if in.pin = (source.Pin{}); version != "" && version != "latest" {
			in.spec, err = in.spec.MoveTo(ctx, version)
		} else {
			in.spec, err = in.spec.Newest(ctx, r.sourceOptions())
		}
		if moves[i].held = errors.Is(err, source.ErrNoReleases); err != nil && !moves[i].held {
			return err
		}
	}
	return nil
}

func moveWarnings(inputs []input, moves []move) []diag.Diagnostic {
	var warnings []diag.Diagnostic
	for i, m := range moves {
		if m.lost != nil {
			reason := strings.Join(strings.Fields(m.lost.Error()), " ")
			warnings = append(warnings, diag.Warnf(inputs[i].pos, "update-not-compared", "",
				"the earlier content of %s cannot be had, so its schema changes are not listed: %s", m.spec, reason))
		}
		if m.held {
			warnings = append(warnings, diag.Warnf(inputs[i].pos, "update-needs-version", "",
				"no newer release of %s can be looked up; to move it, run `crdbind update SOURCE@VERSION`", m.spec))
		}
	}
	return warnings
}
