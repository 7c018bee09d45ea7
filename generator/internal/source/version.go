package source

import (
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
	// numberInURL leaves out a suffix that names a file, as in operator-2.12.0-core.yaml.
	numberInURL = regexp.MustCompile(`v?\d+\.\d+\.\d+(?:-(?:alpha|beta|rc)(?:[.-]?\d+)?)?(?:(?:\+|%2B)[A-Za-z0-9]+)?`)
	// forgeURL finds the repository and the tag in the URL of a release's file or archive on GitHub, GitLab or Gitea.
	forgeURL = regexp.MustCompile(`^(\w+://[^/]+/[^/]+/.+?)/(?:-/releases|-/archive|-/raw|releases/download|archive/refs/tags|archive|raw/refs/tags|raw/tag|raw)/(.+)$`)
	rawURL   = regexp.MustCompile(`^https://raw\.githubusercontent\.com/([^/]+/[^/]+)/(?:refs/tags/)?(.+)$`)
)

// ErrNoReleases says that a source names a version, but has no list of releases in which to find a newer one.
var ErrNoReleases = errors.New("its releases cannot be listed")

// Version gives the version that the source asks for, if any. That of a URL is the first release number in its path.
func (s Spec) Version() string {
	if s.kind == webURL {
		return strings.Replace(s.versionInURL(), "%2B", "+", 1)
	}
	return s.version
}

func (s Spec) versionInURL() string {
	return numberInURL.FindString(s.location[len(authorityForm.FindString(s.location)):] + publicQuery(s.query))
}

// At gives the same source at another version.
func (s Spec) At(version string) (Spec, error) {
	switch current := s.Version(); {
	case s.kind == webURL && current != "":
		// The number may stand both with and without its "v", as in v1.2.3/operator-1.2.3.yaml.
		from, to := strings.TrimPrefix(current, "v"), strings.TrimPrefix(version, "v")
		escape := strings.NewReplacer("+", "%2B").Replace
		replace := strings.NewReplacer(from, to, escape(from), escape(to)).Replace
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

// MoveTo is [Spec.At] for a version that the user gave. A URL spells it as its repository's tag does.
func (s Spec) MoveTo(ctx context.Context, version string) (Spec, error) {
	remote, tag := s.forge()
	if s.kind == webURL && remote != "" && parseRelease(version).hasV != parseRelease(tag).hasV {
		// Without the list, the URL keeps its own spelling.
		if refs, _ := listRefs(ctx, remote); refs["refs/tags/"+parseRelease(tag).series+version] != "" {
			return s.atTag(version)
		}
	}
	return s.At(version)
}

// atTag is [Spec.At] for a version as a tag spells it. A URL then gains or loses the "v" with the tag.
func (s Spec) atTag(version string) (Spec, error) {
	moved, err := s.At(version)
	if err != nil || s.kind != webURL || parseRelease(version).hasV == parseRelease(s.Version()).hasV {
		return moved, err
	}
	host, written := authorityForm.FindString(moved.location), moved.versionInURL()
	if number, hasV := strings.CutPrefix(written, "v"); hasV {
		moved.location = host + strings.ReplaceAll(moved.location[len(host):], written, number)
	} else {
		// A file's name may follow the tag or the bare number, and more often does the latter.
		moved.location = host + strings.Replace(moved.location[len(host):], written, "v"+written, 1)
	}
	return moved, nil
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
	case parseRelease(newest).compare(parseRelease(current)) <= 0:
		return s, nil
	}
	return s.atTag(newest)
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
	if current := parseRelease(s.version); current.isPrerelease() && parseRelease(pin.Version).compare(current) < 0 {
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
	return strings.TrimPrefix(newestTag(refs.tags(), tag), parseRelease(tag).series), nil
}

// forge gives the repository and the tag that a URL names, if it has the form for that.
func (s Spec) forge() (remote, tag string) {
	var rest string
	if match := rawURL.FindStringSubmatch(s.location); match != nil {
		remote, rest = "https://github.com/"+match[1], match[2]
	} else if match := forgeURL.FindStringSubmatch(s.location); match != nil {
		remote, rest = match[1], match[2]
	}
	series, _, found := strings.Cut(strings.NewReplacer("%2F", "/", "%2B", "+").Replace(rest), s.Version())
	if !found {
		return "", ""
	}
	return remote, series + s.Version()
}
