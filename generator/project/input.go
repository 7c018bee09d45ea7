package project

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/load"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// An input is a source of the config at one version, and once opened, its files.
type input struct {
	sourceConfig
	pin   source.Pin
	files []source.File
}

func (r *run) pinnedInputs() []input {
	inputs := make([]input, len(r.config.sources))
	for i, s := range r.config.sources {
		inputs[i] = input{sourceConfig: s, pin: r.lock.pins[s.spec.String()]}
	}
	return inputs
}

// open fetches one source at a time, as any of them may ask for a password on the terminal.
func (r *run) open(ctx context.Context, inputs []input) error {
	// Entries that differ only in their options share a pin.
	pins := map[string]source.Pin{}
	for i := range inputs {
		in := &inputs[i]
		if pin, known := pins[in.spec.String()]; known {
			in.pin = pin
		}
		var err error
		if in.files, in.pin, err = in.spec.Open(ctx, in.pin, r.sourceOptions()); err != nil {
			return fmt.Errorf("%s: %w", in.pos, err)
		}
		pins[in.spec.String()] = in.pin
	}
	return nil
}

// A batch is the files of the sources that have the same options, which load as they would from one command line.
type batch struct {
	options load.Options
	noReuse bool
	files   []source.File
}

func (r *run) batches(inputs []input) []batch {
	var all []batch
	for _, in := range inputs {
		options := load.Options{Edition: r.config.edition, Include: in.include, Exclude: slices.Concat(r.config.exclude, in.exclude), Documents: in.documents}
		if len(in.include) == 0 {
			options.Include = r.config.include
		}
		i := slices.IndexFunc(all, func(b batch) bool { return b.noReuse == in.noReuse && reflect.DeepEqual(b.options, options) })
		if i < 0 {
			i, all = len(all), append(all, batch{options: options, noReuse: in.noReuse})
		}
		all[i].files = append(all[i].files, in.files...)
	}
	return all
}

// load reads the inputs, and their remote $refs as the lock pins them.
func (r *run) load(ctx context.Context, inputs []input) (*model.Model, []diag.Diagnostic, error) {
	return r.loadThrough(ctx, inputs, &source.References{Pinned: r.lock.references, Cache: r.cache})
}

// loadForOutput notes the remote $refs for the next lock. It reads those that pinned lacks as they are now.
func (r *run) loadForOutput(ctx context.Context, inputs []input, pinned map[string]string) (*model.Model, []diag.Diagnostic, error) {
	references := &source.References{Pinned: pinned, Cache: r.cache}
	m, warnings, err := r.loadThrough(ctx, inputs, references)
	r.references = references.Used()
	return m, warnings, err
}

func (r *run) loadThrough(ctx context.Context, inputs []input, references *source.References) (*model.Model, []diag.Diagnostic, error) {
	var models []*model.Model
	var warnings []diag.Diagnostic
	// The config's own include has missed only if it did so in every batch that uses it.
	misses, users := map[diag.Diagnostic]int{}, 0
	defining := map[string]bool{}
	for _, b := range r.batches(inputs) {
		b.options.Progress, b.options.Defining = r.progress, func(name string) { defining[name] = true }
		b.options.Documents.Download = references.Download
		if r.onlyShares && !b.noReuse {
			b.options.PackAfter = load.LargeInput
		}
		m, found, err := load.Files(ctx, b.files, b.options)
		if err != nil {
			return nil, nil, err
		}
		if b.noReuse {
			refuseAllReuse(m)
		}
		models = append(models, m)
		usesShared := slices.Equal(b.options.Include, r.config.include)
		if usesShared {
			users++
		}
		for _, warning := range found {
			if usesShared && warning.ID == "filter-unmatched" {
				misses[warning]++
			} else {
				warnings = append(warnings, warning)
			}
		}
	}
	for warning, count := range misses {
		if count == users {
			warnings = append(warnings, warning)
		}
	}
	m, err := load.Merge(models...)
	return m, diag.Sort(append(warnings, barren(inputs, defining)...)), err
}

const barrenID = "no-crd"

// barren warns of each source that defines nothing, as a chart does whose CRDs have been switched off.
func barren(inputs []input, defining map[string]bool) []diag.Diagnostic {
	var warnings []diag.Diagnostic
	for _, in := range inputs {
		if !slices.ContainsFunc(in.files, func(file source.File) bool { return defining[file.Name] }) {
			warnings = append(warnings, diag.Warnf(in.pos, barrenID, "",
				"the source %s holds no CRD and no document; correct its path or options, or remove it", in.spec))
		}
	}
	return warnings
}

// checkBarren refuses a run in which a source defines nothing while kinds or schemas of the lock are gone. The source
// is then most likely an error page or an emptied file, and the run would delete code and names.
func (r *run) checkBarren(warnings []diag.Diagnostic, names generator.Names) error {
	var refusals diag.Errors
	for _, warning := range warnings {
		if warning.ID == barrenID {
			refusals = append(refusals, warning)
		}
	}
	if refusals == nil {
		return nil
	}
	kept := definedIn(names)
	lost := slices.DeleteFunc(definedIn(r.lock.names), func(name string) bool {
		_, found := slices.BinarySearch(kept, name)
		return found
	})
	if len(lost) == 0 {
		return nil
	}
	what := lost[0]
	if len(lost) > 1 {
		what += " and " + words.Count(len(lost)-1, "other")
	}
	for i := range refusals {
		refusals[i].Severity = diag.Error
		refusals[i].Message += "; no file was changed, as the code for " + what + " would be deleted"
	}
	return refusals
}

// definedIn lists the kinds and named schemas behind a set of names, sorted, as "example.com/v1 Coop".
func definedIn(names generator.Names) []string {
	var all []string
	for key, types := range names {
		// The key of a later edition has a suffix.
		path, _, _ := strings.Cut(key, " ")
		for _, sites := range types {
			for _, site := range sites {
				if name, ok := strings.CutPrefix(site, "#"); ok {
					all = append(all, path+" "+name)
				}
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
