package plane

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/cmd/internal/sqlrows"
	api "github.com/waymark/waymark/generated/meridians-central"
	"github.com/waymark/waymark/runtime/fold"
	"github.com/waymark/waymark/runtime/waymark"
)

const (
	// visible is the one rule of who sees a listing, l. The director who asks is $1.
	visible = `(l.director = $1 OR l.visibility = 'public' OR l.visibility = 'granted'
		AND EXISTS (SELECT 1 FROM central_grants g WHERE g.listing = l.id AND g.director = $1))`

	cardColumns    = `l.id, l.kind, l.title, l.director, l.visibility, l.version`
	summaryColumns = cardColumns + `, l.summary, l.topic,
		(SELECT count(*) FROM central_adoptions WHERE listing = l.id),
		(SELECT count(*) FROM central_ratings WHERE listing = l.id),
		(SELECT round(avg(stars), 2) FROM central_ratings WHERE listing = l.id)`
)

func cardFields(c *api.ShelfCard) []any {
	return []any{&c.ListingID, &c.Kind, &c.Title, &c.Director, &c.Visibility, &c.Version}
}

func summaryFields(s *api.ListingSummary) []any {
	return []any{&s.ListingID, &s.Kind, &s.Title, &s.Director, &s.Visibility, &s.Version,
		&s.Summary, &s.Topic, &s.Adopters, &s.Ratings.Count, &s.Ratings.Mean}
}

// unixTime scans Unix seconds.
type unixTime time.Time

func (t *unixTime) Scan(value any) error {
	seconds, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a stored time is %T, not Unix seconds", value)
	}
	*t = unixTime(time.Unix(seconds, 0).UTC())
	return nil
}

// seen reads a listing as the caller sees it. One that is hidden is refused as one that does not exist.
func seen[T any](ctx context.Context, q sqlrows.Querier, director string, id api.ListingID, columns string, fields func(*T) []any) (listing T, err error) {
	rows, err := sqlrows.Collect(ctx, q, fields, `SELECT `+columns+` FROM central_listings l WHERE `+visible+` AND l.id = $2`, director, id)
	if err != nil {
		return listing, err
	}
	if len(rows) == 0 {
		return listing, waymark.NotFound.Errorf("There is no listing %d that you can see.", id)
	}
	return rows[0], nil
}

func (p *Plane) card(ctx context.Context, q sqlrows.Querier, id api.ListingID) (api.ShelfCard, error) {
	return seen(ctx, q, p.director(ctx), id, cardColumns, cardFields)
}

// cards reads a page of the listings that meet a condition, newest first.
func (p *Plane) cards(ctx context.Context, limit int, cursor, condition string, args ...any) ([]api.ShelfCard, string, error) {
	if cursor != "" {
		args = append(args, cursor)
		condition += fmt.Sprintf(` AND l.id < CAST($%d AS INTEGER)`, len(args))
	}
	rows, err := sqlrows.Collect(ctx, p.db, cardFields,
		fmt.Sprintf(`SELECT %s FROM central_listings l WHERE %s ORDER BY l.id DESC LIMIT %d`, cardColumns, condition, limit+1), args...)
	items, next := waymark.Cut(rows, limit, func(c api.ShelfCard) string { return fmt.Sprint(c.ListingID) })
	return items, next, err
}

// ExchangeBrowse reads a page of the shelf.
func (p *Plane) ExchangeBrowse(ctx context.Context, args api.ExchangeBrowseArgs) (page api.ExchangeBrowseResult, err error) {
	condition, values := visible, []any{p.director(ctx)}
	if args.Kind != nil {
		values = append(values, *args.Kind)
		condition += ` AND l.kind = $2`
	}
	if args.Q != nil {
		words, err := json.Marshal(append([]string{""}, strings.Fields(fold.Text(*args.Q))...))
		if err != nil {
			return page, err
		}
		values = append(values, string(words))
		condition += fmt.Sprintf(` AND NOT EXISTS (SELECT 1 FROM json_each($%d) word WHERE instr(l.folded, word.value) = 0)`, len(values))
	}
	page.Items, page.NextCursor, err = p.cards(ctx, args.Limit, args.Cursor, condition, values...)
	return page, err
}

// ExchangeGetListing reads one listing in full.
func (p *Plane) ExchangeGetListing(ctx context.Context, args api.ExchangeGetListingArgs) (listing api.Listing, err error) {
	err = p.db.Read(ctx, func(tx *sql.Tx) (err error) {
		listing, err = p.listing(ctx, tx, args.ListingID)
		return err
	})
	return listing, err
}

func (p *Plane) listing(ctx context.Context, tx *sql.Tx, id api.ListingID) (api.Listing, error) {
	s, err := seen(ctx, tx, p.director(ctx), id, summaryColumns, summaryFields)
	if err != nil {
		return api.Listing{}, err
	}
	versions, err := sqlrows.Collect(ctx, tx,
		func(v *api.ListingVersion) []any {
			return []any{&v.Version, &v.Digest, &v.Note, (*unixTime)(&v.PublishedAt), &v.Records}
		}, `
		SELECT version, digest, note, published_at,
			(SELECT count(*) FROM central_parts WHERE listing = v.listing AND version = v.version)
		FROM central_versions v WHERE listing = $1 ORDER BY version DESC LIMIT 20`, id)
	return api.Listing{
		ListingID: s.ListingID, Kind: s.Kind, Title: s.Title, Director: s.Director, Visibility: s.Visibility, Version: s.Version,
		Summary: s.Summary, Topic: s.Topic, Adopters: s.Adopters, Ratings: s.Ratings,
		Yours: s.Director == p.director(ctx), Versions: versions,
	}, err
}

// ExchangeCollectionMembers counts a member as listed when the collection's
// director has published the same snapshot as a model that the caller can see.
func (p *Plane) ExchangeCollectionMembers(ctx context.Context, args api.ExchangeCollectionMembersArgs) (result api.ExchangeCollectionMembersResult, err error) {
	err = p.db.Read(ctx, func(tx *sql.Tx) error {
		collection, err := p.card(ctx, tx, args.ListingID)
		if err != nil {
			return err
		}
		if collection.Kind != api.ListingKindCollection {
			return api.ErrNotACollection
		}
		result.ListingID, result.Title = collection.ListingID, collection.Title
		result.Roster, err = sqlrows.Collect(ctx, tx, func(e *api.RosterEntry) []any { return []any{&e.Name, &e.ListingID} }, `
			SELECT member.name, (
				SELECT min(l.id) FROM central_parts twin JOIN central_listings l ON l.id = twin.listing
				WHERE twin.digest = member.digest AND l.kind = 'model' AND `+visible+` AND l.director = $2)
			FROM central_parts member WHERE member.listing = $3 AND member.version = $4 ORDER BY member.position`,
			p.director(ctx), collection.Director, collection.ListingID, collection.Version)
		if err != nil {
			return err
		}
		for _, entry := range result.Roster {
			if entry.ListingID == nil {
				continue
			}
			member, err := p.card(ctx, tx, *entry.ListingID)
			if err != nil {
				return err
			}
			if !slices.Contains(result.Members, member) {
				result.Members = append(result.Members, member)
			}
		}
		return nil
	})
	return result, err
}

// ExchangeListingSummaries answers once for an id that is asked for twice.
func (p *Plane) ExchangeListingSummaries(ctx context.Context, args api.ExchangeListingSummariesArgs) (result api.ExchangeListingSummariesResult, err error) {
	ids, err := json.Marshal(args.ListingIDs)
	if err != nil {
		return result, err
	}
	found, err := sqlrows.Collect(ctx, p.db, summaryFields, `SELECT `+summaryColumns+` FROM central_listings l
		WHERE `+visible+` AND l.id IN (SELECT value FROM json_each($2))`, p.director(ctx), string(ids))
	for i, id := range args.ListingIDs {
		if slices.Contains(args.ListingIDs[:i], id) {
			continue
		}
		if at := slices.IndexFunc(found, func(s api.ListingSummary) bool { return s.ListingID == id }); at >= 0 {
			result.Summaries = append(result.Summaries, found[at])
		} else {
			result.Missing = append(result.Missing, id)
		}
	}
	return result, err
}
