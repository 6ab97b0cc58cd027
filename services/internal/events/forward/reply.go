package forward

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
)

// maxRetryAfter keeps one reply from silencing an endpoint for days.
const maxRetryAfter = time.Hour

// ErrRejected marks an error in which the event itself is at fault, so that sending it again will not help.
var ErrRejected = errors.New("the endpoint rejects this event")

// ErrGone marks a reply which says that the endpoint will take no event again.
var ErrGone = errors.New("the endpoint is gone for good")

// busyError is a failure whose reply said when to try again.
type busyError struct {
	error
	wait time.Duration
}

// AwaitRetry waits for as long as the error's reply asked with its headers, if it did.
// For ErrGone that is until ctx ends.
func AwaitRetry(ctx context.Context, err error) {
	if errors.Is(err, ErrGone) {
		<-ctx.Done()
	}
	if busy, ok := errors.AsType[busyError](err); ok {
		pause.For(ctx, busy.wait)
	}
}

var (
	// Slack's body is one word, like channel_is_archived. Any other body may echo a secret, and is not shown.
	slackError = regexp.MustCompile(`^[a-z_]{1,64}$`)
	// A Teams connector answers 200, with the real status in its body.
	teamsError = regexp.MustCompile(`Microsoft Teams endpoint returned HTTP error (\d{3})`)
)

// judge returns nil if the reply says that the event was taken.
func judge(format v1alpha1.Format, reply *http.Response, body string, now time.Time) error {
	code := reply.StatusCode
	if hidden := teamsError.FindStringSubmatch(body); format == v1alpha1.FormatTeams && hidden != nil {
		code, _ = strconv.Atoi(hidden[1])
	}
	err := fmt.Errorf("HTTP status %d", code)
	if format == v1alpha1.FormatSlack && slackError.MatchString(body) {
		err = fmt.Errorf("%w: %s", err, body)
	}
	switch {
	case code/100 == 2:
		return nil
	case code/100 == 3:
		return fmt.Errorf("%w: use the URL that it redirects to", err)
	case code == http.StatusGone:
		return fmt.Errorf("%w: %w", ErrGone, err)
	case code == http.StatusBadRequest && strings.Contains(body, "WorkflowTriggerIsNotEnabled"):
		return fmt.Errorf("%w: its workflow is switched off", err)
	case code == http.StatusBadRequest, code == http.StatusRequestEntityTooLarge, code == http.StatusUnprocessableEntity:
		return fmt.Errorf("%w: %w", ErrRejected, err)
	}
	wait := max(retryAfter(reply.Header.Get("Retry-After"), now), untilReset(reply.Header, now))
	isLimited := code == http.StatusTooManyRequests || strings.Contains(body, "rate limit")
	switch {
	case !(Layout{Format: format}).IsCommitStatus():
	case isLimited:
		// GitHub asks for a minute where it names no time.
		return busyError{fmt.Errorf("%w: the token is at its rate limit", err), cmp.Or(wait, time.Minute)}
	case code == http.StatusUnauthorized || code == http.StatusForbidden || code == http.StatusNotFound:
		err = fmt.Errorf("%w: check the token, its rights and the repository's name", err)
	}
	return busyError{err, wait}
}

// untilReset returns how long a rate limit lasts that is used up, by GitHub's headers or GitLab's.
func untilReset(header http.Header, now time.Time) time.Duration {
	for _, prefix := range []string{"X-Ratelimit-", "Ratelimit-"} {
		if at, err := strconv.ParseInt(header.Get(prefix+"Reset"), 10, 64); err == nil &&
			header.Get(prefix+"Remaining") == "0" {
			return min(max(time.Unix(at, 0).Sub(now), 0), maxRetryAfter)
		}
	}
	return 0
}

// retryAfter reads a number of seconds or a date. It is zero for anything else.
func retryAfter(header string, now time.Time) (wait time.Duration) {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		wait = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(header); err == nil {
		wait = at.Sub(now)
	}
	return min(max(wait, 0), maxRetryAfter)
}

// withoutAddress returns the cause of a request that got no reply, with no URL or host in it.
func withoutAddress(err error) error {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New("look up the endpoint's host: " + lookup.Err)
	}
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		return errors.New("the endpoint's certificate is for another host")
	}
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return untrusted
	}
	if connection, ok := errors.AsType[*net.OpError](err); ok {
		return fmt.Errorf("reach the endpoint: %w", connection.Err)
	}
	if request, ok := errors.AsType[*url.Error](err); ok && request.Timeout() {
		return fmt.Errorf("the endpoint gave no reply within %s", timeout)
	} else if ok {
		return fmt.Errorf("reach the endpoint: %w", request.Err)
	}
	return err
}
