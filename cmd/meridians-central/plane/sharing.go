package plane

import (
	"context"
	"database/sql"
	"time"

	"github.com/waymark/waymark/cmd/internal/sqlrows"
	api "github.com/waymark/waymark/generated/meridians-central"
	"github.com/waymark/waymark/runtime/waymark"
)

// owned reads a listing, and refuses anyone but its director.
func (p *Plane) owned(ctx context.Context, q sqlrows.Querier, id api.ListingID) (api.ShelfCard, error) {
	card, err := p.card(ctx, q, id)
	if err == nil && card.Director != p.director(ctx) {
		err = waymark.Forbidden.Errorf("Listing %d belongs to %s, and you are %s.", id, card.Director, p.director(ctx))
	}
	return card, err
}

// ExchangeSetVisibility keeps the grants, which count only while the listing is granted.
func (p *Plane) ExchangeSetVisibility(ctx context.Context, args api.ExchangeSetVisibilityArgs) (card api.ShelfCard, delta api.ExchangeSetVisibilityDelta, err error) {
	err = p.db.Tx(ctx, func(tx *sql.Tx) (err error) {
		if card, err = p.owned(ctx, tx, args.ListingID); err != nil {
			return err
		}
		delta = api.ExchangeSetVisibilityDelta{From: card.Visibility, To: args.Visibility}
		card.Visibility = args.Visibility
		return setVisibility(ctx, tx, card.ListingID, card.Visibility)
	})
	return card, delta, err
}

func setVisibility(ctx context.Context, tx *sql.Tx, id api.ListingID, to api.Visibility) error {
	_, err := tx.ExecContext(ctx, `UPDATE central_listings SET visibility = $1 WHERE id = $2`, to, id)
	return err
}

func grantFields(g *api.ListingGrant) []any {
	return []any{&g.ListingID, &g.Director, (*unixTime)(&g.GrantedAt)}
}

// ExchangeGrant takes any handle, since a director has no account before their first write.
func (p *Plane) ExchangeGrant(ctx context.Context, args api.ExchangeGrantArgs) (grant api.ListingGrant, err error) {
	err = p.db.Tx(ctx, func(tx *sql.Tx) error {
		card, err := p.owned(ctx, tx, args.ListingID)
		switch {
		case err != nil:
			return err
		case string(args.Director) == card.Director:
			return waymark.InvalidField("director", "is you, and you need no grant on your own listing")
		case card.Visibility == api.VisibilitySnapshot:
			return api.ErrStillASnapshot
		}
		if err := enrol(ctx, tx, string(args.Director)); err != nil {
			return err
		}
		return tx.QueryRowContext(ctx, `
			INSERT INTO central_grants (listing, director, granted_at) VALUES ($1, $2, $3)
			ON CONFLICT DO UPDATE SET granted_at = granted_at RETURNING listing, director, granted_at`,
			card.ListingID, args.Director, time.Now().Unix()).Scan(grantFields(&grant)...)
	})
	return grant, err
}

// ExchangeListGrants reads a page of grants, by handle.
func (p *Plane) ExchangeListGrants(ctx context.Context, args api.ExchangeListGrantsArgs) (page api.ExchangeListGrantsResult, err error) {
	if _, err := p.owned(ctx, p.db, args.ListingID); err != nil {
		return page, err
	}
	rows, err := sqlrows.Collect(ctx, p.db, grantFields, `SELECT listing, director, granted_at FROM central_grants
		WHERE listing = $1 AND director > $2 ORDER BY director LIMIT $3`, args.ListingID, args.Cursor, args.Limit+1)
	page.Items, page.NextCursor = waymark.Cut(rows, args.Limit, func(g api.ListingGrant) string { return g.Director })
	return page, err
}

// ExchangeRevoke refuses a handle that has no grant, so that a misspelt one is noticed.
func (p *Plane) ExchangeRevoke(ctx context.Context, args api.ExchangeRevokeArgs) (card api.ShelfCard, err error) {
	err = p.db.Tx(ctx, func(tx *sql.Tx) (err error) {
		if card, err = p.owned(ctx, tx, args.ListingID); err != nil {
			return err
		}
		revoked, err := sqlrows.Collect(ctx, tx, grantFields, `DELETE FROM central_grants WHERE listing = $1 AND director = $2
			RETURNING listing, director, granted_at`, card.ListingID, args.Director)
		if err == nil && len(revoked) == 0 {
			return waymark.NotFound.Errorf("%s has no grant on listing %d.", args.Director, card.ListingID)
		}
		return err
	})
	return card, err
}
