package source

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/crdbind/crdbind/internal/program"
)

const (
	attempts   = 3
	firstPause = 250 * time.Millisecond
	// A whole download, or a run of a program, may take this many times as long as a silence.
	silencesInAll = 20
	// A server that asks for a pause is granted this many.
	silencesInPause = 4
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
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.Multiplier = firstPause, 4
	tried := 0
	data, err := backoff.Retry(ctx, func() ([]byte, error) {
		tried++
		return downloadOnce(ctx, address)
	}, backoff.WithBackOff(pauses), backoff.WithMaxTries(attempts), backoff.WithMaxElapsedTime(0))
	if err != nil && tried == attempts {
		err = fmt.Errorf("%w; tried %d times", err, attempts)
	}
	return data, err
}

func downloadOnce(ctx context.Context, address string) ([]byte, error) {
	silence, whole, err := timeouts()
	if err != nil {
		return nil, backoff.Permanent(err)
	}
	ctx, stopWhole := context.WithTimeoutCause(ctx, whole.Duration, backoff.Permanent(fmt.Errorf("the download did not finish within %s", whole)))
	defer stopWhole()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	watchdog := time.AfterFunc(silence.Duration, func() { stop(fmt.Errorf("timed out: the server sent nothing for %s", silence)) })
	defer watchdog.Stop()

	data, err := get(ctx, address, silencesInPause*silence.Duration, func() { watchdog.Reset(silence.Duration) })
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.Is(err, errTooLarge):
		return nil, backoff.Permanent(fmt.Errorf("the download is %w", err))
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return nil, backoff.Permanent(err)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the reply was cut off")
	}
	return data, err
}

func get(ctx context.Context, address string, patience time.Duration, progress func()) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, backoff.Permanent(errors.New("this is not a valid URL"))
	}
	request.Header.Set("User-Agent", "crdbind")
	// Asking for it ourselves keeps the client from decoding what may be the file itself.
	request.Header.Set("Accept-Encoding", "gzip")
	if user, password, ok := netrcLogin(request.URL.Hostname()); ok && request.URL.User == nil && (request.URL.Scheme == "https" || isLoopback(request.URL)) {
		request.SetBasicAuth(user, password)
	}
	response, err := (&http.Client{CheckRedirect: checkRedirect}).Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		// Its message repeats the URL, which after a redirect is often a signed one.
		return nil, failed.Err
	}
	defer response.Body.Close()
	if err := replyError(response, patience); err != nil {
		return nil, err
	}
	body, err := readAtMost(io.TeeReader(response.Body, progressWriter(progress)), response.ContentLength, maxSize)
	if err != nil {
		return nil, err
	}
	return fileOf(body, request, response)
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
	const most = 10
	switch {
	case len(earlier) > most:
		return backoff.Permanent(fmt.Errorf("the server redirected more than %d times", most))
	case next.URL.Scheme != "https" && earlier[len(earlier)-1].URL.Scheme == "https":
		return backoff.Permanent(errors.New("the server redirected from https to plain http; if you trust that, give the http:// URL"))
	}
	// The client would pass the URL, query and all, to the next server.
	next.Header.Del("Referer")
	return nil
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
