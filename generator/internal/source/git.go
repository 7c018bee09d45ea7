package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/internal/program"
)

const gitDigest = "git:"

var commitForm = regexp.MustCompile(`^[0-9a-f]{7,64}$`)

// hookVariables point git at the repository whose hook is running us, wherever we ask it to work.
var hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"}

// A repository is the arguments that make git work in one.
type repository []string

func (r repository) run(ctx context.Context, stdin []byte, args ...string) ([]byte, error) {
	silence, _, err := timeouts()
	if err != nil {
		return nil, err
	}
	// A server is silent while it packs, so git gets longer than a plain download.
	seconds := strconv.Itoa(int(4*silence.Duration.Seconds()) + 1)
	settings := []string{"-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=" + seconds, "-c", "gc.auto=0", "-c", "maintenance.auto=false"}
	return run(ctx, program.Command{Name: "git", Args: slices.Concat(settings, r, args), Stdin: stdin, Unset: hookVariables})
}

func (r repository) text(ctx context.Context, args ...string) (string, error) {
	out, err := r.run(ctx, nil, args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

func (r repository) commit(ctx context.Context, revision string) (string, error) {
	commit, err := r.text(ctx, "rev-parse", "--verify", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return "", &noRevisionError{revision, err}
	}
	return commit, nil
}

type noRevisionError struct {
	revision string
	cause    error
}

func (e *noRevisionError) Error() string {
	return fmt.Sprintf("the repository has no revision %q; check it, or fetch it if the clone is shallow: %v", e.revision, e.cause)
}

func (e *noRevisionError) Unwrap() error { return e.cause }

// reader reads blobs rather than an archive or a checkout, which attributes and settings would filter and rewrite.
func (r repository) reader(ctx context.Context, commit string) treeReader {
	return func(keep func(string) bool) (*tree, error) {
		listing, err := r.text(ctx, "ls-tree", "-r", "-z", "--full-tree", commit)
		if err != nil {
			return nil, err
		}
		var request bytes.Buffer
		var names []string
		isLink := map[string]bool{}
		t := newTree()
		for entry := range strings.SplitSeq(listing, "\x00") {
			about, name, _ := strings.Cut(entry, "\t")
			if commit, ok := strings.CutPrefix(about, "160000 commit "); ok && !escapes(name) {
				t.add(name, []byte(submoduleMark+commit), true)
			}
			mode, object, isBlob := strings.Cut(about, " blob ")
			if isLink[name] = mode == "120000"; isBlob && (isLink[name] || keep(name)) {
				names = append(names, name)
				fmt.Fprintln(&request, object)
			}
		}
		blobs, err := r.run(ctx, request.Bytes(), "cat-file", "--batch=%(objectsize)")
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			header, rest, _ := bytes.Cut(blobs, []byte("\n"))
			size, err := strconv.Atoi(string(header))
			if err != nil || size >= len(rest) || escapes(name) {
				return nil, fmt.Errorf("git cannot read %q", name)
			}
			t.add(name, rest[:size], isLink[name])
			blobs = rest[size+1:]
		}
		return t, nil
	}
}

// remoteRefs maps the names of a remote's HEAD, branches and tags to their commits.
type remoteRefs map[string]string

func listRefs(ctx context.Context, remote string) (remoteRefs, error) {
	listing, err := repository{}.text(ctx, "ls-remote", "--", remote, "HEAD", "refs/heads/*", "refs/tags/*")
	refs := remoteRefs{}
	for line := range strings.SplitSeq(listing, "\n") {
		// The commit of an annotated tag follows the tag's own object, and so replaces it.
		commit, name, _ := strings.Cut(line, "\t")
		refs[strings.TrimSuffix(name, "^{}")] = commit
	}
	return refs, err
}

func (refs remoteRefs) tags() []string {
	var tags []string
	for _, name := range slices.Sorted(maps.Keys(refs)) {
		if tag, ok := strings.CutPrefix(name, "refs/tags/"); ok {
			tags = append(tags, tag)
		}
	}
	return tags
}

// named gives the tag or branch that a version names, or "".
func (refs remoteRefs) named(version string) string {
	for _, ref := range []string{"refs/tags/" + version, "refs/heads/" + version, version} {
		if refs[ref] != "" {
			return ref
		}
	}
	return ""
}

// choose says what to fetch for a version: its ref or, where that has moved away from the pin, the pinned commit.
func (refs remoteRefs) choose(version, pinned string) (string, error) {
	if ref := refs.named(version); ref != "" && (pinned == "" || refs[ref] == pinned) {
		return ref, nil
	}
	if commit := cmp.Or(pinned, version); commitForm.MatchString(commit) {
		return commit, nil
	}
	if newest := newestTag(refs.tags(), ""); newest != "" {
		return "", fmt.Errorf("the repository has no tag or branch %q; its newest release is %q", version, newest)
	}
	return "", fmt.Errorf("the repository has no tag or branch %q", version)
}

// remote gives the address that git takes. A folder's is relative to the config.
func (s Spec) remote(options Options) string {
	if authorityForm.MatchString(s.location) {
		return s.location
	}
	return options.locate(s.location)
}

func (s Spec) fetchGit(ctx context.Context, version, digest string, options Options) ([]byte, Pin, error) {
	remote := s.remote(options)
	refs, err := listRefs(ctx, remote)
	if err != nil {
		return nil, Pin{}, err
	}
	if version == "" || version == latest {
		version = cmp.Or(newestTag(refs.tags(), ""), "HEAD")
	}
	want, err := refs.choose(version, strings.TrimPrefix(digest, gitDigest))
	if err != nil {
		return nil, Pin{}, err
	}
	dir, err := os.MkdirTemp("", "crdbind-git-")
	if err != nil {
		return nil, Pin{}, err
	}
	defer os.RemoveAll(dir)
	repo := repository{"--git-dir=" + dir}
	commit, err := repo.fetch(ctx, remote, want, refs)
	if now := refs[refs.named(version)]; errors.As(err, new(*noRevisionError)) && digest != "" && now != "" {
		err = &ChangedError{Pin{version, digest}, Pin{version, gitDigest + now}}
	}
	if err != nil {
		return nil, Pin{}, err
	}
	t, err := readTree(repo.reader(ctx, commit), s.path)
	if err != nil {
		return nil, Pin{}, err
	}
	blob, err := t.zip()
	return blob, Pin{version, gitDigest + commit}, err
}

// fetch makes the repository, and gets one ref or commit into it.
func (r repository) fetch(ctx context.Context, remote, want string, refs remoteRefs) (string, error) {
	format := "sha1"
	if len(cmp.Or(refs[want], refs["HEAD"])) == 64 {
		format = "sha256"
	}
	if _, err := r.text(ctx, "init", "--quiet", "--bare", "--template=", "--object-format="+format); err != nil {
		return "", err
	}
	if _, err := r.text(ctx, "fetch", "--quiet", "--no-tags", "--depth=1", "--", remote, want); err == nil {
		return r.commit(ctx, "FETCH_HEAD")
	}
	// No server gives a commit by a short hash, and some give none by hash or no shallow history.
	if _, err := r.text(ctx, "fetch", "--quiet", "--", remote, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"); err != nil {
		return "", err
	}
	return r.commit(ctx, cmp.Or(refs[want], want))
}
