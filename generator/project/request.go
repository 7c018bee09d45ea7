package project

import (
	"errors"
	"fmt"
	"strings"

	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/internal/words"
)

// choose gives the indexes of the sources that an update's request names, and the version that it asks for.
func (c config) choose(request string) (chosen []int, version string, err error) {
	if request == "" {
		return c.matching(func(source.Spec) bool { return true }), "", nil
	}
	// An unset variable in a script must not pass for the newest release.
	if strings.HasSuffix(request, "@") {
		return nil, "", errors.New("there is no version after the @; give one, or leave the @ out for the newest release")
	}
	if version, ok := strings.CutPrefix(request, "@"); ok {
		if chosen = c.matching(source.Spec.IsRemote); len(chosen) != 1 {
			return nil, "", fmt.Errorf("the config has %s, so name the one to move, as in SOURCE%s", words.Count(len(chosen), "remote source"), request)
		}
		return chosen, version, nil
	}
	if chosen, version = c.named(request); chosen != nil {
		return chosen, version, nil
	}
	if at := strings.LastIndex(request, "@"); at > 0 {
		if chosen, _ = c.named(request[:at]); chosen != nil {
			return chosen, request[at+1:], nil
		}
	}
	var known []string
	for _, s := range c.sources {
		known = append(known, s.spec.String())
	}
	request = source.Redact(request)
	return nil, "", fmt.Errorf("%s has no source %q; %s", c.pos.File, request, words.Suggest(request, known))
}

// named finds the source that name is at some version, or else those that have its words in a row.
func (c config) named(name string) (chosen []int, version string) {
	if given, err := source.Parse(name); err == nil {
		if chosen = c.matching(func(s source.Spec) bool { return s.Identity() == given.Identity() }); chosen != nil {
			// A URL cannot be named without a version, so its present one asks for none.
			if given.IsURL() && given.Version() == c.sources[chosen[0]].spec.Version() {
				return chosen, ""
			}
			return chosen, given.Version()
		}
	}
	spaced := func(text string) string {
		return " " + strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(`/\:.`, r) }), " ") + " "
	}
	return c.matching(func(s source.Spec) bool { return strings.Contains(spaced(s.Identity()), spaced(name)) }), ""
}

func (c config) matching(test func(source.Spec) bool) (indexes []int) {
	for i, s := range c.sources {
		if test(s.spec) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
