package source

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/mod/module"

	"github.com/crdbind/crdbind/internal/words"
)

type kind int

const (
	localPath kind = iota
	standardInput
	webURL
	gitRepository
	goModule
	helmChart
	liveCluster
)

// A Spec is a parsed source: [PREFIX:]LOCATION[//PATH][@VERSION][#OPTION=VALUE]...
type Spec struct {
	kind kind
	// prefix is as written, such as "git:". A URL and an oci:// chart need none.
	prefix   string
	location string
	// path is a file or folder inside the location.
	path string
	// query is a URL's own, with its "?".
	query   string
	version string
	// chartOptions are "set=...", "values=..." or "kube-version=...".
	chartOptions []string
}

var (
	chartOptionKeys = []string{"set", "values", "kube-version"}
	chartOption     = regexp.MustCompile(`#(?:` + strings.Join(chartOptionKeys, "|") + `)=`)
	anyOption       = regexp.MustCompile(`#([\w-]+)=`)
	prefixForm      = regexp.MustCompile(`^(?:git:|go:|helm:|cluster:)`)
	schemeForm      = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+)://`)
	// authorityForm matches the start of a URL, or of git's user@host:path, in which "//" and "@" separate nothing.
	authorityForm = regexp.MustCompile(`^(?:[A-Za-z][A-Za-z0-9+.-]*://[^/]*/?|[^/:]*:)`)
	versionMark   = regexp.MustCompile(`[^/]@|/@[^/]*$`)
	ociTag        = regexp.MustCompile(`^(oci://[^/]+/.+):([^/:]+)$`)
	gitHelperForm = regexp.MustCompile(`^[\w+.-]*::`)
	gitRefForm    = regexp.MustCompile(`^[^-+\s:*?^~\\][^\s:*?^~\\]*$`)
)

// Parse reads the name of a source. It looks at neither the disk nor the network.
func Parse(name string) (Spec, error) {
	var s Spec
	if err := s.parse(name); err != nil {
		return Spec{}, fmt.Errorf("%s: %w", words.Printable(Redact(name)), err)
	}
	return s, nil
}

func (s *Spec) parse(text string) error {
	for _, match := range slices.Backward(chartOption.FindAllStringIndex(text, -1)) {
		s.chartOptions = slices.Insert(s.chartOptions, 0, text[match[0]+1:])
		text = text[:match[0]]
	}
	if !strings.HasPrefix(text, "git://") {
		s.prefix = prefixForm.FindString(text)
	}
	text = text[len(s.prefix):]
	scheme := schemeOf(text)
	isChartPath := s.prefix == "helm:" && (strings.HasPrefix(text, ".") || strings.HasPrefix(text, "/"))
	if s.prefix == "" && scheme == "" || isChartPath {
		return s.parseLocal(text)
	}
	if strings.ContainsFunc(text, unicode.IsControl) || strings.HasPrefix(text, "-") {
		return errors.New("a source cannot start with a hyphen or hold a control character")
	}
	if match := anyOption.FindStringSubmatch(text); match != nil {
		return fmt.Errorf("unknown option %q; %s", match[1], words.Suggest(match[1], chartOptionKeys))
	}
	switch _, err := url.Parse(text); {
	case s.prefix == "cluster:":
		return s.parseCluster(text)
	case scheme != "" && err != nil:
		return errors.New("this is not a valid URL; percent-encode any special character in it")
	case s.prefix == "go:":
		return s.parseModule(text)
	case s.prefix == "git:", s.prefix == "" && scheme == "git":
		return s.parseGit(text)
	case s.prefix == "helm:", scheme == "oci":
		return s.parseChart(text)
	case scheme == "https", scheme == "http":
		return s.parseURL(text)
	}
	return errors.New("unknown kind of source; give a path, an https:// URL, git:URL, go:MODULE, helm:CHART, oci://CHART or cluster:CONTEXT")
}

func schemeOf(text string) string {
	if match := schemeForm.FindStringSubmatch(text); match != nil {
		return strings.ToLower(match[1])
	}
	return ""
}

func (s *Spec) parseLocal(text string) error {
	s.location = text
	switch archive, inside, _ := strings.Cut(text, "//"); {
	case text == "":
		return errors.New("the source is empty; give a file, a folder or a remote source")
	case text == "-":
		s.kind = standardInput
	case isArchiveName(archive):
		s.location = archive
		return s.setPath(inside)
	}
	return nil
}

func (s *Spec) parseURL(text string) error {
	s.kind = webURL
	text, s.query = cutQuery(text)
	return s.splitPath(text)
}

// cutQuery splits a URL before its "?", and drops its fragment.
func cutQuery(address string) (location, query string) {
	address, _, _ = strings.Cut(address, "#")
	location, _, _ = strings.Cut(address, "?")
	return location, address[len(location):]
}

func (s *Spec) parseGit(text string) error {
	s.kind = gitRepository
	if err := errors.Join(s.splitPath(s.cutVersion(text)), s.checkVersion(s.version)); err != nil {
		return err
	}
	// NAME::ADDRESS would run the program git-remote-NAME, and ext:: any program at all.
	if s.location == "" || gitHelperForm.MatchString(s.location) || !slices.Contains([]string{"", "https", "http", "ssh", "git", "file"}, schemeOf(s.location)) {
		return errors.New("give the repository as an https, ssh, git or file URL, as user@host:path, or as a folder")
	}
	return nil
}

func (s *Spec) parseModule(text string) error {
	s.kind = goModule
	if err := errors.Join(s.splitPath(s.cutVersion(text)), s.checkVersion(s.version)); err != nil {
		return err
	}
	if module.CheckPath(s.location) != nil {
		return errors.New("this is not the path of a Go module; write go:example.com/module//folder@version")
	}
	return nil
}

func (s *Spec) parseChart(text string) error {
	s.kind = helmChart
	if err := s.splitPath(s.cutVersion(text)); err != nil {
		return err
	}
	if match := ociTag.FindStringSubmatch(s.location); match != nil && s.version == "" {
		s.location, s.version = match[1], match[2]
	}
	rest := s.location[len(authorityForm.FindString(s.location)):]
	scheme := schemeOf(s.location)
	wellFormed := slices.Contains([]string{"https", "http", "oci"}, scheme) || scheme == "" && strings.Count(s.location, "/") == 1
	if !wellFormed || rest == "" || strings.HasSuffix(rest, "/") || strings.HasPrefix(rest, "/") || strings.Contains(s.location+s.path, "?") {
		return errors.New("write helm:https://REPOSITORY/CHART, helm:ALIAS/CHART or oci://REGISTRY/CHART, and then //PATH or @VERSION")
	}
	if isArchiveName(s.location) {
		return errors.New("a chart's archive needs no helm: before its URL or path")
	}
	return s.checkVersion(s.version)
}

// cutVersion takes "@VERSION" off the end. An "@" that starts a folder's name, as in npm's scopes, is not one.
func (s *Spec) cutVersion(text string) string {
	start := len(authorityForm.FindString(text))
	match := versionMark.FindStringIndex(text[start:])
	if match == nil {
		return text
	}
	at := start + match[0] + 1
	s.version = text[at+1:]
	return text[:at]
}

func (s *Spec) splitPath(text string) error {
	start := len(authorityForm.FindString(text))
	location, inside, _ := strings.Cut(text[start:], "//")
	s.location = text[:start] + location
	return s.setPath(inside)
}

func (s *Spec) setPath(inside string) error {
	if s.path = path.Clean(inside); s.path == "." {
		s.path = ""
	}
	if escapes(s.path) {
		return errors.New("the path after // must stay inside the source")
	}
	return nil
}

// checkVersion keeps a version from being read as an option, or by git as a refspec.
func (s Spec) checkVersion(version string) error {
	if strings.HasPrefix(version, "-") || s.kind == gitRepository && version != "" && !gitRefForm.MatchString(version) {
		return fmt.Errorf("%q is not a version; give a release, or for git a tag, branch or commit", version)
	}
	return nil
}

// IsRemote reports whether the source is fetched, and so can be pinned.
func (s Spec) IsRemote() bool { return s.kind != localPath && s.kind != standardInput }

// IsURL reports whether the source is a plain download.
func (s Spec) IsURL() bool { return s.kind == webURL }

// IsStdin reports whether the source is "-".
func (s Spec) IsStdin() bool { return s.kind == standardInput }

// Text gives the source in full, for a config. It may hold a credential.
func (s Spec) Text() string {
	return strings.Join(append([]string{s.join(s.location, s.query)}, s.chartOptions...), "#")
}

// String gives the source for a message or a lock: without credentials, and without options, which may hold some.
func (s Spec) String() string {
	return s.join(withoutUser(s.location), publicQuery(s.query))
}

func (s Spec) join(location, query string) string {
	text := s.prefix + location
	if s.path != "" {
		text += "//" + s.path
	}
	if s.version != "" {
		text += "@" + s.version
	}
	return text + query
}

// label is the start of the names of the source's files.
func (s Spec) label() string { return s.prefix + withoutUser(s.location) }
