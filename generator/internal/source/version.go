package source

import (
	"cmp"
	"context"
	"errors"
	"path"
	"regexp"
	"strings"

	"golang.org/x/mod/semver"
)

// latest asks for the newest release.
const latest = "latest"

var (
	// releaseForm splits a tag into its series, such as "v" or "api/v", and its number.
	releaseForm = regexp.MustCompile(`^(.*?)(\d+\.\d+(?:\.\d+)?(?:[-+][\w.+-]+)?)$`)
	// leadingZeros are in dates such as 2024.05.1, and are not valid in a semantic version.
	leadingZeros = regexp.MustCompile(`\b0+(\d)`)
	// numberInURL leaves out a suffix that names a file, as in operator-2.12.0-core.yaml.
	numberInURL = regexp.MustCompile(`v?\d+\.\d+\.\d+(?:-(?:alpha|beta|rc)(?:[.-]?\d+)?)?`)
	// forgeURL finds the repository and the tag in the URL of a release's file or archive on GitHub, GitLab or Gitea.
	forgeURL = regexp.MustCompile(`^(\w+://[^/]+/[^/]+/.+?)/(?:-/releases|-/archive|-/raw|releases/download|archive/refs/tags|archive|raw/refs/tags|raw/tag|raw)/(.+)$`)
	rawURL   = regexp.MustCompile(`^https://raw\.githubusercontent\.com/([^/]+/[^/]+)/(?:refs/tags/)?(.+)$`)
)

// ErrNoReleases says that a source names a version, but has no list of releases in which to find a newer one.
var ErrNoReleases = errors.New("its releases cannot be listed")

// Version gives the version that the source asks for, if any. That of a URL is the first release number in its path.
func (s Spec) Version() string {
	if s.kind == webURL {
		return numberInURL.FindString(s.location[len(authorityForm.FindString(s.location)):] + publicQuery(s.query))
	}
	return s.version
}

// At gives the same source at another version.
func (s Spec) At(version string) (Spec, error) {
	switch current := s.Version(); {
	case s.kind == webURL && current != "":
		// The number may stand both with and without its "v", as in v1.2.3/operator-1.2.3.yaml.
		replace := strings.NewReplacer(strings.TrimPrefix(current, "v"), strings.TrimPrefix(version, "v")).Replace
		host := authorityForm.FindString(s.location)
		s.location, s.path, s.query = host+replace(s.location[len(host):]), replace(s.path), replace(s.query)
	case s.kind == gitRepository, s.kind == goModule, s.kind == helmChart:
		s.version = version
	case s.kind == webURL:
		return Spec{}, s.failure(errors.New("the URL holds no version such as 1.2.3 to replace; change it in the config, and then run `crdbind update`"))
	default:
		return Spec{}, s.failure(errors.New("a local source or a cluster has no versions; leave out @VERSION"))
	}
	return Parse(s.Text())
}

// Identity is the same for all versions of a source.
func (s Spec) Identity() string {
	if s.kind == webURL {
		if masked, err := s.At("0.0.0"); err == nil {
			s = masked
		}
	}
	if s.kind == localPath {
		s.prefix, s.location = "", path.Clean(s.location)
	}
	s.version = ""
	return s.String()
}

// Newest gives the source at its newest release, and never at an older one. A source that names no release stays
// as it is: opening it without a pin finds the tip of its branch, or the newest version in its range.
func (s Spec) Newest(ctx context.Context, options Options) (Spec, error) {
	current := s.Version()
	if s.kind == gitRepository && commitForm.MatchString(current) || isManifestDigest(current) {
		return s, ErrNoReleases
	}
	if !s.NamesRelease() {
		return s, nil
	}
	newest, err := s.newestRelease(ctx, options)
	switch {
	case errors.Is(err, ErrNoReleases):
		return s, err
	case err != nil:
		return s, s.failure(err)
	case semver.Compare(releaseNumber(newest), releaseNumber(current)) <= 0:
		return s, nil
	}
	return s.At(newest)
}

// NamesRelease reports whether the source asks for one release, rather than a branch, a range or the newest.
func (s Spec) NamesRelease() bool {
	match := releaseForm.FindStringSubmatch(s.Version())
	if match == nil || s.kind == gitRepository {
		return match != nil
	}
	// To go and helm, "v1.2" and "^1.2.3" are ranges.
	return (match[1] == "" || match[1] == "v") && semver.IsValid("v"+match[2]) && strings.Count(match[2], ".") >= 2
}

func (s Spec) newestRelease(ctx context.Context, options Options) (string, error) {
	switch s.kind {
	case goModule:
		info, err := s.downloadModule(ctx, latest)
		return info.Version, err
	case helmChart:
		return s.newestChart(ctx)
	case webURL:
		return s.newestOnForge(ctx)
	}
	refs, err := listRefs(ctx, s.remote(options))
	if refs["refs/heads/"+s.version] != "" && refs["refs/tags/"+s.version] == "" {
		return s.version, err // A branch such as release-1.2.
	}
	return newestTag(refs.tags(), s.version), err
}

func (s Spec) newestChart(ctx context.Context) (string, error) {
	_, pin, err := s.fetchChart(ctx, latest)
	if current := releaseNumber(s.version); semver.Prerelease(current) != "" && semver.Compare(releaseNumber(pin.Version), current) < 0 {
		// Helm looks at pre-releases only for a range that names one.
		_, pin, err = s.fetchChart(ctx, ">="+s.version)
	}
	return pin.Version, err
}

// newestOnForge asks the repository that the URL belongs to for its tags.
func (s Spec) newestOnForge(ctx context.Context) (string, error) {
	remote, tag := s.forge()
	if remote == "" {
		return "", ErrNoReleases
	}
	refs, err := listRefs(ctx, remote)
	if err != nil {
		return "", errors.Join(errors.New("cannot list its releases; give the version, as in `crdbind update SOURCE@VERSION`"), err)
	}
	if refs["refs/tags/"+tag] == "" {
		return "", ErrNoReleases
	}
	return releaseForm.ReplaceAllString(newestTag(refs.tags(), tag), "$2"), nil
}

// forge gives the repository and the tag that a URL names, if it has the form for that.
func (s Spec) forge() (remote, tag string) {
	var rest string
	if match := rawURL.FindStringSubmatch(s.location); match != nil {
		remote, rest = "https://github.com/"+match[1], match[2]
	} else if match := forgeURL.FindStringSubmatch(s.location); match != nil {
		remote, rest = match[1], match[2]
	}
	series, _, found := strings.Cut(strings.ReplaceAll(rest, "%2F", "/"), s.Version())
	if !found {
		return "", ""
	}
	return remote, series + s.Version()
}

// releaseNumber gives a tag's number in the form that package semver compares.
func releaseNumber(tag string) string {
	if match := releaseForm.FindStringSubmatch(tag); match != nil {
		return "v" + leadingZeros.ReplaceAllString(match[2], "$1")
	}
	return ""
}

// newestTag gives the highest release in the series of the current tag, or with none, among the plain version tags.
// It takes a pre-release only to follow another, while there is no newer release.
func newestTag(tags []string, current string) string {
	series := func(tag string) string {
		return strings.TrimSuffix(releaseForm.ReplaceAllString(tag, "$1"), "v")
	}
	var release, prerelease string
	for _, tag := range tags {
		number := releaseNumber(tag)
		best := &release
		if semver.Prerelease(number) != "" {
			best = &prerelease
		}
		if series(tag) == series(current) && semver.Compare(number, releaseNumber(cmp.Or(*best, current))) > 0 {
			*best = tag
		}
	}
	if semver.Prerelease(releaseNumber(current)) != "" {
		return cmp.Or(release, prerelease, current)
	}
	return cmp.Or(release, current)
}
