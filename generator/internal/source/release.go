package source

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

var (
	// releaseForm splits a tag into its series, such as "v" or "api/v", and its number.
	releaseForm  = regexp.MustCompile(`^(.*?)(\d+\.\d+(?:\.\d+)?(?:[-+][\w.+-]+)?)$`)
	wordOrNumber = regexp.MustCompile(`[A-Za-z]+|\d+`)
	digits       = regexp.MustCompile(`\d+`)
)

// A release is a tag, respelled so that package semver orders it as people do: rc9 comes before rc10.
type release struct {
	tag string
	// series is what stands before the number, without a "v".
	series string
	hasV   bool
	// number is empty for a tag that is no release.
	number string
	// floating is set for a tag such as v1.3, which often follows v1.3.x and has no files of its own.
	floating bool
	// flavor is the build suffix without its numbers, and build is that suffix as a version: +k3s2 follows +k3s1.
	flavor, build string
}

func parseRelease(tag string) release {
	match := releaseForm.FindStringSubmatch(tag)
	if match == nil {
		return release{tag: tag, series: tag}
	}
	r := release{tag: tag}
	r.series, r.hasV = strings.CutSuffix(match[1], "v")
	number, build, _ := strings.Cut(match[2], "+")
	core, prerelease, _ := strings.Cut(number, "-")
	if r.floating = strings.Count(core, ".") == 1; r.floating {
		core += ".0"
	}
	r.number = strings.TrimSuffix("v"+identifiers(core)+"-"+identifiers(prerelease), "-")
	r.flavor, r.build = digits.ReplaceAllString(build, ""), "v0.0.0-"+identifiers(build)
	return r
}

// identifiers puts dots between words and numbers, and drops the leading zeros of dates such as 2024.05.1.
func identifiers(text string) string {
	all := wordOrNumber.FindAllString(text, -1)
	for i, identifier := range all {
		all[i] = cmp.Or(strings.TrimLeft(identifier, "0"), "0")
	}
	return strings.Join(all, ".")
}

func (r release) isPrerelease() bool { return semver.Prerelease(r.number) != "" }

func (r release) compare(other release) int {
	if order := semver.Compare(r.number, other.number); order != 0 || r.flavor != other.flavor {
		return order
	}
	return semver.Compare(r.build, other.build)
}

// likeness ranks the tags of one version: the best is whole, and spelled as the current one is.
func (r release) likeness(current release) int {
	score := 0
	for _, alike := range []bool{!r.floating, r.flavor == current.flavor, r.hasV == current.hasV} {
		if score *= 2; alike {
			score++
		}
	}
	return score
}

// newestTag gives the highest release in the series of the current tag, or with none, among the plain version tags.
// It takes a pre-release only to follow another, while there is no newer release.
func newestTag(tags []string, currentTag string) string {
	current := parseRelease(currentTag)
	var newer []release
	for _, tag := range tags {
		if r := parseRelease(tag); r.series == current.series && r.compare(current) > 0 {
			newer = append(newer, r)
		}
	}
	if releases := slices.DeleteFunc(slices.Clone(newer), release.isPrerelease); len(releases) > 0 || !current.isPrerelease() {
		newer = releases
	}
	if len(newer) == 0 {
		return currentTag
	}
	return slices.MaxFunc(newer, func(a, b release) int {
		return cmp.Or(semver.Compare(a.number, b.number), a.likeness(current)-b.likeness(current), a.compare(b))
	}).tag
}
