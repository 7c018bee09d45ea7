package project

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/generator/model"
)

// earlier loads the sources as they were before an update, and notes in moves what became of each. A source whose
// earlier content cannot be had stands in for itself, and so shows no change. It gives nil if that is true of all.
func (r *run) earlier(ctx context.Context, now []input, moves []move) *model.Model {
	before := slices.Clone(now)
	var local []int
	for i, in := range now {
		moves[i].spec, moves[i].after = in.spec, in.pin
		if in.spec.IsRemote() {
			before[i].files, moves[i].before, moves[i].lost = r.earlierRemote(ctx, i, in)
		} else {
			local = append(local, i)
		}
		if moves[i].lost != nil {
			before[i] = in
		}
	}
	recalled := r.earlierLocal(ctx, before, local)
	for _, i := range local {
		if recalled[i] != nil {
			before[i].files = recalled[i]
		} else {
			moves[i].lost = errors.New("neither the cache nor git's HEAD holds what the generated files were made from")
		}
	}
	if !slices.ContainsFunc(moves, func(m move) bool { return m.lost == nil }) {
		return nil
	}
	m, _, err := r.load(ctx, before)
	for i := range moves {
		moves[i].lost = cmp.Or(moves[i].lost, err)
	}
	return m
}

func (r *run) earlierRemote(ctx context.Context, index int, now input) ([]source.File, source.Pin, error) {
	spec, found := r.lockedSpec(r.config.sources[index].spec)
	pin := r.lock.pins[spec.String()]
	switch {
	case !found:
		return nil, source.Pin{}, errors.New("the lock has no pin for it")
	case pin == now.pin && spec.String() == now.spec.String():
		return now.files, pin, nil
	}
	files, _, err := spec.Open(ctx, pin, r.sourceOptions())
	if errors.As(err, new(*source.ChangedError)) {
		err = errors.New("it has changed upstream, and is not in the cache")
	}
	return files, pin, err
}

// lockedSpec finds what a source was when the lock was written, as the config may have been edited since.
func (r *run) lockedSpec(now source.Spec) (source.Spec, bool) {
	if _, pinned := r.lock.pins[now.String()]; pinned {
		return now, true
	}
	var dropped []source.Spec
	for _, name := range slices.Sorted(maps.Keys(r.lock.pins)) {
		was, err := source.Parse(name)
		if err != nil || r.config.matching(func(s source.Spec) bool { return s.String() == name }) != nil {
			continue
		}
		// The config has the credentials and options, which the lock leaves out.
		if same, err := now.At(was.Version()); err == nil && same.String() == name {
			return same, true
		}
		dropped = append(dropped, was)
	}
	unpinned := r.config.matching(func(s source.Spec) bool { return s.IsRemote() && r.lock.pins[s.String()] == source.Pin{} })
	if len(dropped) == 1 && len(unpinned) == 1 {
		return dropped[0], true
	}
	return source.Spec{}, false
}

// renderEarlier gives nil where it cannot. An override may be for a path that only the newer release has.
func (r *run) renderEarlier(m *model.Model, targets []generator.Target) *generator.Output {
	applyOverrides(m, r.config.overrides)
	out, _, _ := r.render(m, targets)
	return out
}
