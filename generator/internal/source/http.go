package source

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/crdbind/crdbind/internal/program"
)

const (
	attempts   = 3
	firstPause = 250 * time.Millisecond
	// A whole download, or a run of a program, may take this many times as long as a silence.
	silencesInAll = 20
)

// timeouts gives how long a server may stay silent, and how long one fetch may take.
func timeouts() (silence, whole program.Timeout, err error) {
	silence, err = program.TimeoutFrom("CRDBIND_TIMEOUT", 15*time.Second)
	whole = silence
	whole.Duration *= silencesInAll
	return silence, whole, err
}

// Download gets a URL, with time-outs, a few retries and the size limit. Its errors hold no credential.
func Download(ctx context.Context, address string) ([]byte, error) {
	data, err := download(ctx, address)
	if err != nil {
		return nil, Spec{location: Redact(address)}.failure(err)
	}
	return data, nil
}

func download(ctx context.Context, address string) ([]byte, error) {
	for attempt := 1; ; attempt++ {
		data, err := downloadOnce(ctx, address)
		if err == nil || ctx.Err() != nil || errors.As(err, new(lasting)) || errors.As(err, new(*tls.CertificateVerificationError)) {
			return data, err
		}
		if attempt == attempts {
			return nil, fmt.Errorf("%w; tried %d times", err, attempts)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(firstPause * time.Duration(attempt*attempt)):
		}
	}
}

// lasting marks a failure that another attempt would meet again.
type lasting struct{ error }

func downloadOnce(ctx context.Context, address string) ([]byte, error) {
	silence, whole, err := timeouts()
	if err != nil {
		return nil, lasting{err}
	}
	ctx, stopWhole := context.WithTimeoutCause(ctx, whole.Duration, lasting{fmt.Errorf("the download did not finish within %s", whole)})
	defer stopWhole()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	watchdog := time.AfterFunc(silence.Duration, func() { stop(fmt.Errorf("timed out: the server sent nothing for %s", silence)) })
	defer watchdog.Stop()

	data, err := get(ctx, address, func() { watchdog.Reset(silence.Duration) })
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.Is(err, errTooLarge):
		return nil, lasting{fmt.Errorf("the download is %w", err)}
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the reply was cut off")
	}
	return data, err
}

func get(ctx context.Context, address string, progress func()) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, lasting{errors.New("this is not a valid URL")}
	}
	request.Header.Set("User-Agent", "crdbind")
	if user, password, ok := netrcLogin(request.URL.Hostname()); ok && request.URL.User == nil && (request.URL.Scheme == "https" || isLoopback(request.URL)) {
		request.SetBasicAuth(user, password)
	}
	response, err := (&http.Client{CheckRedirect: checkRedirect}).Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		// Its message repeats the URL, which after a redirect is often a signed one.
		return nil, failed.Err
	}
	defer response.Body.Close()
	if err := statusError(response.StatusCode); err != nil {
		return nil, err
	}
	return readAtMost(io.TeeReader(response.Body, progressWriter(progress)), response.ContentLength, maxSize)
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
	const most = 10
	switch {
	case len(earlier) > most:
		return lasting{fmt.Errorf("the server redirected more than %d times", most)}
	case next.URL.Scheme != "https" && earlier[len(earlier)-1].URL.Scheme == "https":
		return lasting{errors.New("the server redirected from https to plain http; if you trust that, give the http:// URL")}
	}
	// The client would pass the URL, query and all, to the next server.
	next.Header.Del("Referer")
	return nil
}

func statusError(code int) error {
	answer := fmt.Errorf("the server answered %d %s", code, http.StatusText(code))
	switch {
	case code == http.StatusOK:
		return nil
	case code >= http.StatusInternalServerError, code == http.StatusTooManyRequests, code == http.StatusRequestTimeout:
		return answer
	case code == http.StatusUnauthorized, code == http.StatusForbidden:
		return lasting{fmt.Errorf("%w; put a login for this host in ~/.netrc", answer)}
	}
	return lasting{fmt.Errorf("%w; check the URL", answer)}
}

type progressWriter func()

func (progress progressWriter) Write(p []byte) (int, error) {
	progress()
	return len(p), nil
}

func isWebPage(blob []byte) bool {
	return strings.HasPrefix(http.DetectContentType(blob), "text/html")
}

func isLoopback(address *url.URL) bool {
	return address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback()
}

func sha256Digest(blob []byte) string {
	return fmt.Sprintf("sha256:%x", sha256.Sum256(blob))
}
