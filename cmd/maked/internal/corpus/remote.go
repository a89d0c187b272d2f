package corpus

import (
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"time"
)

const (
	requestTimeout = 30 * time.Second
	corpusTimeout  = 2 * time.Minute
	cacheLife      = 5 * time.Minute
)

func isWeb(address *url.URL) bool {
	return (address.Scheme == "http" || address.Scheme == "https") && address.Host != ""
}

func webAddress(text string) (*url.URL, error) {
	address, err := url.Parse(text)
	if err != nil || !isWeb(address) {
		return nil, errors.New("expected an http or https address")
	}
	return address, nil
}

// shown leaves out the user and the query, where a private feed has its key:
// errors reach MAKED's callers.
func shown(address *url.URL) string {
	return address.Scheme + "://" + address.Host + address.EscapedPath()
}

// fetchFeed returns a feed that came with an HTTP error too, since arXiv explains its errors in one.
func fetchFeed(ctx context.Context, address *url.URL) (feed, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return feed{}, err
	}
	request.Header.Set("User-Agent", "maked (github.com/waymark/waymark)")
	request.Header.Set("Accept", "application/atom+xml, application/rss+xml, application/xml;q=0.9, */*;q=0.5")
	response, err := (&http.Client{Timeout: requestTimeout}).Do(request)
	if err != nil {
		if wrapped, ok := errors.AsType[*url.Error](err); ok {
			err = wrapped.Err
		}
		return feed{}, err
	}
	defer response.Body.Close()
	var f feed
	data, err := readAll(response.Body, maxFeedBytes)
	if err == nil {
		_, params, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
		f, err = parseFeed(data, params["charset"], response.Request.URL)
	} else {
		err = fmt.Errorf("the answer did not arrive whole: %w", err)
	}
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("the server answered %s", response.Status)
	}
	return f, err
}

// cache keeps a remote corpus for a while, and lets one caller fetch at a time.
// It keeps no failure.
type cache struct {
	fetch     func(context.Context) ([]Document, error)
	turn      chan struct{} // a lock that a caller can give up waiting for
	documents []Document
	expires   time.Time
}

func newCache(fetch func(context.Context) ([]Document, error)) *cache {
	return &cache{fetch: fetch, turn: make(chan struct{}, 1)}
}

func (c *cache) Documents(ctx context.Context) ([]Document, error) {
	ctx, cancel := context.WithTimeout(ctx, corpusTimeout)
	defer cancel()
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return nil, fmt.Errorf("waiting for the corpus: %w", ctx.Err())
	}
	if !time.Now().Before(c.expires) {
		documents, err := c.fetch(ctx)
		if err != nil {
			return nil, err
		}
		c.documents, c.expires = documents, time.Now().Add(cacheLife)
	}
	return slices.Clone(c.documents), nil
}
