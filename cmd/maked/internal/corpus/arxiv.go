package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The address, the pause and the window are those of arXiv's API manual,
// https://info.arxiv.org/help/api/user-manual.html.
const (
	arxivURL    = "https://export.arxiv.org/api/query"
	arxivPause  = 3 * time.Second
	arxivWindow = 30_000

	arxivPage       = 200
	arxivMaxResults = 2000
	arxivResults    = 25
)

// arxivQuery has the API's own parameter names.
type arxivQuery struct {
	SearchQuery string `json:"search_query"`
	Start       int    `json:"start"`
	MaxResults  *int   `json:"max_results"`
	SortBy      string `json:"sortBy"`
	SortOrder   string `json:"sortOrder"`
	BaseURL     string `json:"base_url"`
}

// arxiv is used under its cache's lock, so it has one request under way at most.
type arxiv struct {
	query arxivQuery
	base  *url.URL
	pause time.Duration
	last  time.Time // when the last request ended
}

func newArxiv(q arxivQuery) (Source, error) {
	a, err := checkArxiv(q)
	if err != nil {
		return nil, fmt.Errorf("arxiv.%w", err)
	}
	return newCache(a.documents), nil
}

func checkArxiv(q arxivQuery) (*arxiv, error) {
	q.MaxResults = cmp.Or(q.MaxResults, new(arxivResults))
	q.SortBy, q.SortOrder = cmp.Or(q.SortBy, "submittedDate"), cmp.Or(q.SortOrder, "descending")
	base, err := webAddress(cmp.Or(strings.TrimSpace(q.BaseURL), arxivURL))
	switch {
	case err != nil:
		return nil, fmt.Errorf("base_url: %w", err)
	case strings.TrimSpace(q.SearchQuery) == "":
		return nil, errors.New(`search_query is missing; an example is "cat:cs.AI AND ti:agent"`)
	case *q.MaxResults < 1 || *q.MaxResults > arxivMaxResults:
		return nil, fmt.Errorf("max_results must be from 1 to %d", arxivMaxResults)
	case q.Start < 0 || q.Start > arxivWindow-*q.MaxResults:
		return nil, fmt.Errorf("start must be from 0 to %d, since arXiv serves a query's first %d results", arxivWindow-*q.MaxResults, arxivWindow)
	case !slices.Contains([]string{"relevance", "lastUpdatedDate", "submittedDate"}, q.SortBy):
		return nil, fmt.Errorf("sortBy is %q; expected relevance, lastUpdatedDate or submittedDate", q.SortBy)
	case q.SortOrder != "ascending" && q.SortOrder != "descending":
		return nil, fmt.Errorf("sortOrder is %q; expected ascending or descending", q.SortOrder)
	}
	return &arxiv{query: q, base: base, pause: arxivPause}, nil
}

func (a *arxiv) documents(ctx context.Context) ([]Document, error) {
	var documents []Document
	total := 0 // the largest that any page gave, so that a page that is empty by mistake does not end the list
	for at, end := a.query.Start, a.query.Start+*a.query.MaxResults; at < end; {
		page, pageTotal, err := a.page(ctx, at, min(arxivPage, end-at))
		total = max(total, pageTotal)
		if err == nil && len(page) == 0 && at < total {
			err = fmt.Errorf("it counts %d results but sent none from %d on; try again", total, at)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read the arXiv query %q at %s: %w", a.query.SearchQuery, shown(a.base), err)
		}
		documents = append(documents, page...)
		at, end = at+len(page), min(end, total)
	}
	return distinct(documents), nil
}

func (a *arxiv) page(ctx context.Context, start, count int) (page []Document, total int, err error) {
	select {
	case <-time.After(time.Until(a.last.Add(a.pause))):
	case <-ctx.Done():
		return nil, 0, ctx.Err()
	}
	address, values := *a.base, a.base.Query()
	values.Set("search_query", a.query.SearchQuery)
	values.Set("start", strconv.Itoa(start))
	values.Set("max_results", strconv.Itoa(count))
	values.Set("sortBy", a.query.SortBy)
	values.Set("sortOrder", a.query.SortOrder)
	address.RawQuery = values.Encode()
	f, err := fetchFeed(ctx, &address)
	a.last = time.Now()
	if len(f.documents) == 1 && strings.Contains(f.documents[0].ID, "/api/errors") {
		return nil, 0, fmt.Errorf("arXiv refused it: %.300s", f.documents[0].Text)
	}
	if err != nil {
		return nil, 0, err
	}
	if total, err = strconv.Atoi(f.total); err != nil || total < 0 {
		return nil, 0, errors.New("the answer has no opensearch:totalResults, so it is not from arXiv's API")
	}
	return f.documents[:min(count, len(f.documents))], total, nil
}
