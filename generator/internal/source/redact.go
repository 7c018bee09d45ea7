package source

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/words"
)

var (
	// An ssh user is no secret, while a token often stands in the place of an https user.
	userInURL     = regexp.MustCompile(`(?i)\b(https?://|oci://)[^/\s]*@|(://[^/\s:@]*):[^/\s]*(@)`)
	queryInURL    = regexp.MustCompile(`(://[^\s?"']*)\?[^\s"']*`)
	unescapedUser = regexp.MustCompile(`(://)[^/]*:[^/]*[^/\d][^/]*/.*@|(://)[^/]*@`)
	// publicParameters are the query parameters that say what to fetch. Any other may be a token or a signature.
	publicParameters = []string{"at", "branch", "file", "format", "inline", "name", "path", "raw", "redacted", "ref", "ref_type", "sha", "tag", "version"}
)

// Redact makes text that was meant as a source safe to show, even when it is malformed.
func Redact(text string) string {
	text = chartOption.Split(text, 2)[0]
	return queryInURL.ReplaceAllString(unescapedUser.ReplaceAllString(text, "$1$2"), "$1")
}

// HasCredential reports whether the source may hold a password or a token.
func (s Spec) HasCredential() bool {
	return withoutUser(s.location) != s.location || publicQuery(s.query) != s.query
}

func withoutUser(text string) string {
	return userInURL.ReplaceAllString(text, "$1$2$3")
}

// publicQuery replaces the parameters that may be secret by a fingerprint. That is long enough to tell two sources
// apart, and far too short to give a token back.
func publicQuery(query string) string {
	if query == "" {
		return ""
	}
	var public, secret []string
	for parameter := range strings.SplitSeq(query[1:], "&") {
		if key, _, _ := strings.Cut(parameter, "="); slices.Contains(publicParameters, key) {
			public = append(public, parameter)
		} else {
			secret = append(secret, parameter)
		}
	}
	if secret != nil {
		public = append(public, fmt.Sprintf("redacted=%.3x", sha256.Sum256([]byte(strings.Join(secret, "&")))))
	}
	return "?" + strings.Join(public, "&")
}

// failure names the source in an error, and removes the credentials from whatever a program or a library put there.
func (s Spec) failure(err error) error {
	message := queryInURL.ReplaceAllString(withoutUser(err.Error()), "$1")
	return &redactedError{words.Printable(s.String()) + ": " + message, err}
}

type redactedError struct {
	message string
	cause   error
}

func (e *redactedError) Error() string { return e.message }
func (e *redactedError) Unwrap() error { return e.cause }
