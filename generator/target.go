package generator

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// A Target is an emitter and the folder for its files.
type Target struct {
	// Name stands in the header of each file. It has no spaces.
	Name    string
	Dir     string
	Emitter Emitter
}

// edition gives the edition of the target's names in a run of the given one.
func (t Target) edition(run int) int {
	if recent, ok := t.Emitter.(interface{ FirstEdition() int }); ok && recent.FirstEdition() > max(run, 1) {
		return min(recent.FirstEdition(), model.NewestEdition)
	}
	return run
}

// Target checks the options and makes the emitter. An empty dir means gen/NAME.
func (f Factory) Target(dir string, options map[string]string) (Target, error) {
	for _, key := range slices.Sorted(maps.Keys(options)) {
		if err := f.check(key, options[key]); err != nil {
			return Target{}, err
		}
	}
	dir = cmp.Or(dir, filepath.Join("gen", f.Name))
	emitter, err := f.New(dir, options)
	return Target{Name: f.Name, Dir: dir, Emitter: emitter}, err
}

func (f Factory) check(key, value string) error {
	var keys []string
	for _, option := range f.Options {
		keys = append(keys, option.Key)
		if option.Key == key && len(option.Values) > 0 && !slices.Contains(option.Values, value) {
			return fmt.Errorf("%s.%s cannot be %q; %s", f.Name, key, value, words.Suggest(value, option.Values))
		}
	}
	if !f.AnyOptions && !slices.Contains(keys, key) {
		return fmt.Errorf("the %s emitter has no option %q; %s", f.Name, key, words.Suggest(key, keys))
	}
	return nil
}
