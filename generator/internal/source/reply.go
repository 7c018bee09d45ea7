package source

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// replyError says why a reply holds no file, and whether and when to ask again. patience is the longest wait.
func replyError(response *http.Response, patience time.Duration) error {
	code := response.StatusCode
	answer := fmt.Errorf("the server answered %d %s", code, http.StatusText(code))
	wait, told := retryAfter(response.Header)
	limited := code == http.StatusTooManyRequests || code == http.StatusForbidden && (told || response.Header.Get("X-RateLimit-Remaining") == "0")
	if limited {
		answer = fmt.Errorf("%w, as its rate limit is reached", answer)
	}
	switch passing := limited || code >= http.StatusInternalServerError || code == http.StatusRequestTimeout; {
	case code == http.StatusOK:
		return nil
	case passing && wait > patience:
		return backoff.Permanent(fmt.Errorf("%w; try again in %s", answer, wait.Round(time.Second)))
	case passing && told:
		return pausedError{answer, &backoff.RetryAfterError{Duration: wait}}
	case passing:
		return answer
	case code == http.StatusUnauthorized, code == http.StatusForbidden:
		return backoff.Permanent(fmt.Errorf("%w; put a login for this host in ~/.netrc", answer))
	}
	return backoff.Permanent(fmt.Errorf("%w; check the URL", answer))
}

// A pausedError is a failure that says how long to pause before the next attempt.
type pausedError struct {
	error
	pause *backoff.RetryAfterError
}

func (e pausedError) Unwrap() error { return e.pause }

// retryAfter reads the standard header, or else the end of a rate limit as GitHub gives it.
func retryAfter(header http.Header) (time.Duration, bool) {
	if seconds, err := strconv.ParseUint(header.Get("Retry-After"), 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if at, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(0, time.Until(at)), true
	}
	if at, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64); err == nil && header.Get("X-RateLimit-Remaining") == "0" {
		return max(0, time.Until(time.Unix(at, 0))), true
	}
	return 0, false
}

// fileOf gives the file that a reply's body holds, whose digest is what sha256sum gives upstream. Many servers say
// "Content-Encoding: gzip" of a .tgz that they send as it is, and then the body is the file.
func fileOf(body []byte, asked *http.Request, response *http.Response) ([]byte, error) {
	if !strings.EqualFold(response.Header.Get("Content-Encoding"), "gzip") {
		return body, nil
	}
	decoder, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	decoded := bufio.NewReader(decoder)
	start, _ := decoded.Peek(2) // reading on gives any error again
	namesGzip := func(r *http.Request) bool {
		return slices.Contains([]string{".gz", ".tgz"}, strings.ToLower(path.Ext(r.URL.Path)))
	}
	if !isGzip(start) && (namesGzip(asked) || namesGzip(response.Request) || strings.HasSuffix(response.Header.Get("Content-Type"), "gzip")) {
		return body, nil
	}
	return readAtMost(decoded, 0, maxSize)
}

// isDigestOfContent reports whether a digest is that of what a gzipped file holds. Older locks have such digests.
func isDigestOfContent(digest string, blob []byte) bool {
	content, err := decompress(blob)
	sum := sha256.New()
	if err == nil {
		_, err = io.Copy(sum, io.LimitReader(content, maxSize+1))
	}
	return err == nil && digest == fmt.Sprintf("sha256:%x", sum.Sum(nil))
}

func sha256Digest(blob []byte) string {
	return fmt.Sprintf("sha256:%x", sha256.Sum256(blob))
}
