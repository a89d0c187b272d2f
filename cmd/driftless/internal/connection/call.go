package connection

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"
	"unicode"
)

// Reply is what a service answered.
type Reply struct {
	Status    int
	Text      string
	Truncated bool
}

// Kind says why a call has no reply.
type Kind int

// With the first two kinds, nothing was sent.
const (
	BadParams Kind = iota
	NoCredential
	Unreachable
	TimedOut
)

// Failure is a call without a reply. Its message holds no address or secret.
type Failure struct {
	Kind    Kind
	Message string
}

func (f *Failure) Error() string { return f.Message }

func fail(kind Kind, format string, args ...any) error {
	return &Failure{kind, fmt.Sprintf(format, args...)}
}

const (
	maxReply   = 16_000
	maxEncoded = 2 * maxReply // as a JSON string, where one byte may take six
)

// client keeps no connection open, because net/http sends a request again when a reused one fails.
var client = &http.Client{
	Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true, MaxResponseHeaderBytes: 64 << 10},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Call sends one request. A nil body is none.
func (c *Connection) Call(ctx context.Context, op Operation, params map[string]string, body []byte) (Reply, error) {
	target, err := op.target(params)
	if err != nil {
		return Reply{}, err
	}
	if body != nil && (op.Method == http.MethodGet || op.Method == http.MethodDelete) {
		return Reply{}, fail(BadParams, "%s is a %s, and takes no body.", op.ID, op.Method)
	}
	ctx, cancel := context.WithTimeout(ctx, time.Duration(c.TimeoutSeconds*float64(time.Second)))
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, op.Method, c.BaseURL+target, bytes.NewReader(body))
	if err != nil {
		return Reply{}, err
	}
	req.Header.Set("Accept", "application/json")
	req.Header.Set("User-Agent", "driftless")
	if body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	secret, err := c.authorize(req)
	if err != nil {
		return Reply{}, err
	}
	reply, err := send(req, secret)
	switch {
	case err == nil:
		return reply, nil
	case ctx.Err() != nil:
		return reply, fail(TimedOut, "%s did not answer in time. The call may have taken effect.", c.Provider)
	}
	return reply, fail(Unreachable, "%s could not be reached, or broke off. The call may have taken effect.", c.Provider)
}

// target returns the path and query, escaped.
func (op Operation) target(params map[string]string) (string, error) {
	required, query := op.Required(), url.Values{}
	for _, name := range slices.Sorted(maps.Keys(params)) {
		if slices.Contains(op.Query, name) {
			query.Set(name, params[name])
		} else if !slices.Contains(required, name) {
			return "", fail(BadParams, "%s takes no params.%s. It takes [%s].", op.ID, name, strings.Join(append(required, op.Query...), ", "))
		}
	}
	segments := strings.Split(op.Path, "/")
	for i, segment := range segments {
		name, ok := placeholder(segment)
		if !ok {
			continue
		}
		// Escaping is not enough: some servers decode, even twice, before they route.
		switch value := params[name]; {
		case value == "":
			return "", fail(BadParams, "%s needs params.%s.", op.ID, name)
		case strings.Trim(value, ". ") == "" || strings.ContainsAny(value, `/\%;`) || strings.ContainsFunc(value, unicode.IsControl):
			return "", fail(BadParams, `params.%s must be one segment of a path: not dots alone, and with no / \ %% ; or control character.`, name)
		default:
			segments[i] = url.PathEscape(value)
		}
	}
	if len(query) == 0 {
		return strings.Join(segments, "/"), nil
	}
	return strings.Join(segments, "/") + "?" + query.Encode(), nil
}

func (c *Connection) authorize(req *http.Request) (secret string, err error) {
	if c.Credential == nil {
		return "", nil
	}
	secret = strings.TrimSpace(os.Getenv(c.Credential.Env))
	switch {
	case secret == "" || strings.ContainsFunc(secret, unicode.IsControl):
		return "", fail(NoCredential, "The variable for the credential of %s is unset or is not one line, so nothing was sent.", c.Provider)
	case c.Credential.Header == "":
		req.Header.Set("Authorization", "Bearer "+secret)
	default:
		req.Header.Set(c.Credential.Header, secret)
	}
	return secret, nil
}

func send(req *http.Request, secret string) (Reply, error) {
	resp, err := client.Do(req)
	if err != nil {
		return Reply{}, err
	}
	defer func() { _ = resp.Body.Close() }()
	echoes := spellings(secret)
	// Reading on past the limit lets a secret that straddles it be found.
	data, err := io.ReadAll(io.LimitReader(resp.Body, int64(maxReply+1+6*len(secret))))
	if err != nil {
		return Reply{}, err
	}
	for _, echo := range echoes {
		data = bytes.ReplaceAll(data, []byte(echo), bytes.Repeat([]byte("*"), len(echo)))
	}
	for size := min(len(data), maxReply); ; size = size * 3 / 4 {
		text := strings.ToValidUTF8(string(data[:size]), "\uFFFD")
		if encoded, _ := json.Marshal(text); len(encoded) <= maxEncoded {
			return Reply{resp.StatusCode, text, size < len(data)}, nil
		}
	}
}

// spellings returns the ways in which a service is likely to echo a secret.
func spellings(secret string) []string {
	if secret == "" {
		return nil
	}
	quoted, _ := json.Marshal(secret)
	return []string{secret, string(quoted[1 : len(quoted)-1]), strings.ReplaceAll(secret, "/", `\/`), url.QueryEscape(secret)}
}
