package upstream

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/waymark/waymark/runtime/internal/phrase"
	"github.com/waymark/waymark/runtime/waymark"
)

const (
	maxReply     = 16 << 20
	maxDepth     = 256
	maxRedirects = 5
	maxAttempts  = 3
	maxWait      = 10 * time.Second // a longer Retry-After is passed on to the caller
	firstWait    = 200 * time.Millisecond
)

// stayOnOrigin follows a redirect only within the origin that the credentials
// are for, and only if it keeps the method. Any other becomes the result.
func (k *call) stayOnOrigin(next *http.Request, before []*http.Request) error {
	if !sameOrigin(next.URL, before[0].URL) || next.Method != before[0].Method || len(before) > maxRedirects {
		return http.ErrUseLastResponse
	}
	if k.tokenInQuery() {
		next.URL.RawQuery = join(with(split(next.URL.RawQuery), k.auth.Name, k.auth.Prefix+k.token), "&")
	}
	return nil
}

func (k *call) tokenInQuery() bool { return k.auth.Scheme == "query" && k.token != "" }

func (k *call) reads() bool { return k.Method == http.MethodGet || k.Method == http.MethodHead }

func sameOrigin(a, b *url.URL) bool { return a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host) }

var (
	unreachable = phrase.Phrase{En: "The upstream API could not be reached; the server's log has the cause.", Zh: "连不上上游接口，原因见服务器日志。"}
	tooSlow     = phrase.Phrase{En: "The upstream API did not answer within %v.", Zh: "上游接口在 %v 内没有响应。"}
	tooLong     = phrase.Phrase{En: "The upstream API's reply is over %d MiB.", Zh: "上游接口的回复超过了 %d MiB 的上限。"}
	mayBeDone   = phrase.Phrase{En: " The change may have been made; check before you send it again.", Zh: "改动可能已经生效，重发之前请先确认。"}
)

// send makes a request, again if it is idempotent and the failure may pass.
func (k *call) send(req request) (*reply, error) {
	repeatable := k.Idempotent || slices.Contains([]string{"GET", "HEAD", "OPTIONS", "PUT", "DELETE"}, k.Method)
	for attempt := 1; ; attempt++ {
		r, err := k.attempt(req)
		if _, refused := errors.AsType[*waymark.Error](err); refused {
			return nil, err
		}
		if err == nil && k.succeeded(r) {
			return r, nil
		}
		wait := firstWait<<(attempt-1) + rand.N(firstWait)
		if err == nil {
			wait = cmp.Or(r.retryAfter(), wait)
		}
		passing := err != nil || slices.Contains([]int{429, 502, 503, 504}, r.status)
		if repeatable && passing && attempt < maxAttempts && k.sleep(wait) {
			continue
		}
		if err != nil {
			return nil, k.failure(err)
		}
		return nil, k.refusal(r)
	}
}

// sleep waits, unless that would take too long.
func (k *call) sleep(d time.Duration) bool {
	if deadline, _ := k.ctx.Deadline(); d > maxWait || d >= time.Until(deadline) {
		return false
	}
	select {
	case <-time.After(d):
		return true
	case <-k.ctx.Done():
		return false
	}
}

func (k *call) attempt(req request) (*reply, error) {
	built, err := k.build(req)
	if err != nil {
		return nil, err
	}
	web := http.Client{Transport: k.transport, CheckRedirect: k.stayOnOrigin}
	response, err := web.Do(built)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReply+1))
	if err != nil {
		return nil, err
	}
	if len(body) > maxReply {
		return nil, k.unsure(waymark.Upstream, tooLong.In(k.lang, maxReply>>20))
	}
	r := readReply(response, body)
	if k.tokenInQuery() {
		k.hideQueryToken(&r.value)
	}
	return r, nil
}

func (r *reply) retryAfter() time.Duration {
	const longest = 1 << 20 // seconds; it keeps the product from overflowing
	text := r.header.Get("Retry-After")
	if seconds, err := strconv.Atoi(text); err == nil {
		return time.Duration(min(max(seconds, 0), longest)) * time.Second
	}
	if at, err := http.ParseTime(text); err == nil {
		return max(time.Until(at), 0)
	}
	return 0
}

func (k *call) failure(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return k.unsure(waymark.Timeout, tooSlow.In(k.lang, k.timeout))
	}
	if errors.Is(err, context.Canceled) {
		return context.Canceled
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err // the URL may hold the token
	}
	slog.WarnContext(k.ctx, "the upstream API could not be reached", "host", k.base.Host, "err", k.redact(err.Error()))
	return k.unsure(waymark.Upstream, unreachable.In(k.lang))
}

// unsure refuses a call of which the upstream API may have done its part.
func (k *call) unsure(code waymark.Code, message string) error {
	if !k.reads() {
		message += mayBeDone.In(k.lang)
	}
	return &waymark.Error{Code: code, Message: message}
}
