// Package upstream answers a surface's upstream specs by calling an existing HTTP API.
package upstream

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/phrase"
	"github.com/waymark/waymark/runtime/waymark"
)

// Client calls one API. It is safe for concurrent use.
type Client struct {
	def         *waymark.Definition
	base        *url.URL // nil until it is given
	rawBase     string
	credentials func(context.Context) (string, error)
	transport   http.RoundTripper
	timeout     time.Duration
	plan        func() (*plan, error)
}

// Option configures [New].
type Option func(*Client)

// WithURL gives the API's base URL. Without one, every call is refused.
func WithURL(base string) Option { return func(c *Client) { c.rawBase = base } }

// WithToken sends one token with every request, in the way that the spec says.
func WithToken(token string) Option {
	return WithCredentials(func(context.Context) (string, error) { return token, nil })
}

// WithCredentials asks for the token at each call, so that it can depend on
// [waymark.CallerFrom]. For "" none is sent, and an error refuses the call as a handler's does.
func WithCredentials(token func(ctx context.Context) (string, error)) Option {
	return func(c *Client) { c.credentials = token }
}

// WithTransport replaces [http.DefaultTransport].
func WithTransport(transport http.RoundTripper) Option {
	return func(c *Client) { c.transport = transport }
}

// WithTimeout bounds a call, with its retries. The default is 30 seconds.
func WithTimeout(d time.Duration) Option { return func(c *Client) { c.timeout = d } }

// New returns the client of a surface, to give to [waymark.WithUpstream].
func New(def *waymark.Definition, options ...Option) (*Client, error) {
	c := &Client{def: def, timeout: 30 * time.Second}
	WithToken("")(c)
	for _, option := range options {
		option(c)
	}
	c.plan = sync.OnceValues(c.readPlan)
	if raw := strings.TrimSpace(c.rawBase); raw != "" {
		base, err := url.Parse(raw)
		if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" || base.User != nil || base.RawQuery != "" || base.Fragment != "" {
			return nil, errors.New("the upstream URL must be like https://api.example.com/v1, with no password or query")
		}
		c.base = base
	}
	return c, nil
}

// URL returns the API's base URL, or "" if none was given.
func (c *Client) URL() string { return strings.TrimSpace(c.rawBase) }

// plan is upstream.json.
type plan struct {
	URL      string
	Auth     auth
	Headers  map[string]string
	Requests map[string]*operation
}

type auth struct{ Scheme, Name, Prefix string }

type operation struct {
	Method, Path                  string
	Encoding, ContentType, Accept string
	Idempotent                    bool
	OptionalBody                  bool
	Params                        []param
	Auth                          *auth
	Paged                         bool
	Items                         string
	Paging                        paging // its Style is "" when one reply holds every row
	FullOnly                      []string
	Errors                        map[int]waymark.Code // the spec's own, by status
}

func (c *Client) readPlan() (*plan, error) {
	data, err := fs.ReadFile(c.def.Documents, "upstream.json")
	if err != nil {
		return nil, err
	}
	p := &plan{}
	return p, json.Unmarshal(data, p)
}

var (
	noURL   = phrase.Phrase{En: "The server has not been told where its upstream API is: set %s.", Zh: "服务器还不知道上游接口的地址，请设置 %s。"}
	usualIs = phrase.Phrase{En: " The usual value is %s", Zh: "通常的取值是 %s"}
)

// call is one call of an upstream spec.
type call struct {
	*Client
	*operation
	ctx     context.Context
	lang    string
	args    jsontree.Node
	headers map[string]string
	auth    auth
	token   string
}

// Forward implements [waymark.Forwarder], for the generated handlers.
func (c *Client) Forward(ctx context.Context, spec string, args json.RawMessage) (json.RawMessage, error) {
	p, err := c.plan()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	k := &call{Client: c, operation: p.Requests[spec], ctx: ctx, lang: waymark.Lang(ctx), headers: p.Headers, auth: p.Auth}
	switch {
	case k.operation == nil:
		return nil, fmt.Errorf("upstream.json has no request for %s", spec)
	case c.base == nil:
		message := noURL.In(k.lang, strings.ToUpper(strings.ReplaceAll(c.def.Name, "-", "_"))+"_UPSTREAM_URL")
		if p.URL != "" {
			message += usualIs.In(k.lang, p.URL)
		}
		return nil, &waymark.Error{Code: waymark.Upstream, Message: message}
	case k.Auth != nil:
		k.auth = *k.Auth
	}
	if k.args, err = jsontree.Parse(string(args), maxDepth); err != nil {
		return nil, err
	}
	if k.auth.Scheme != "none" {
		if k.token, err = c.credentials(ctx); err != nil {
			return nil, err
		}
		if strings.HasSuffix(k.auth.Prefix, " ") { // a word such as "token ", which may have been pasted too
			k.token = strings.TrimPrefix(k.token, k.auth.Prefix)
		}
	}
	req, err := k.request()
	if err != nil {
		return nil, err
	}
	if k.Paged {
		return k.page(req)
	}
	reply, err := k.send(req)
	if err != nil {
		return nil, err
	}
	return reply.value.Append(nil), nil
}
