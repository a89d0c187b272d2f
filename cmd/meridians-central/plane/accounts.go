package plane

import (
	"context"
	"database/sql"
	"slices"

	"github.com/waymark/waymark/cmd/internal/sqlrows"
	api "github.com/waymark/waymark/generated/meridians-central"
	"github.com/waymark/waymark/runtime/waymark"
)

// accountColumns describe the handle d.director, whether or not it has an account.
const accountColumns = `d.director,
	(SELECT count(*) FROM central_listings WHERE director = d.director),
	(SELECT count(*) FROM central_adoptions WHERE director = d.director),
	(SELECT count(*) FROM central_grants WHERE director = d.director),
	EXISTS (SELECT 1 FROM central_directors WHERE director = d.director AND admin_revoked)`

func accountFields(a *api.DirectorAccount) []any {
	return []any{&a.Director, &a.Listings, &a.Adopted, &a.Grants, &a.AdminRevoked}
}

func readAccount(ctx context.Context, q sqlrows.Querier, director string) (api.DirectorAccount, error) {
	rows, err := sqlrows.Collect(ctx, q, accountFields, `SELECT `+accountColumns+` FROM (SELECT $1 AS director) d`, director)
	if err != nil {
		return api.DirectorAccount{}, err
	}
	return rows[0], nil
}

// Demote is the middleware that makes a revocation count: it turns a revoked
// admin into a director before the call is authorized.
func (p *Plane) Demote(next waymark.Handler) waymark.Handler {
	return func(ctx context.Context, req *waymark.Request) (*waymark.Envelope, error) {
		caller := waymark.CallerFrom(ctx)
		if slices.Contains(caller.Scopes, "admin") && !slices.Contains(caller.Scopes, "owner") {
			account, err := readAccount(ctx, p.db, p.director(ctx))
			if err != nil {
				return nil, err
			}
			if account.AdminRevoked {
				caller.Scopes = []string{"director"}
				ctx = waymark.WithCaller(ctx, caller)
			}
		}
		return next(ctx, req)
	}
}

// AccountGet reads the caller's account.
func (p *Plane) AccountGet(ctx context.Context, _ api.AccountGetArgs) (api.DirectorAccount, error) {
	return readAccount(ctx, p.db, p.director(ctx))
}

// AccountListings reads a page of the caller's listings.
func (p *Plane) AccountListings(ctx context.Context, args api.AccountListingsArgs) (page api.AccountListingsResult, err error) {
	page.Items, page.NextCursor, err = p.cards(ctx, args.Limit, args.Cursor, `l.director = $1`, p.director(ctx))
	return page, err
}

// AdminDirectors reads a page of accounts.
func (p *Plane) AdminDirectors(ctx context.Context, args api.AdminDirectorsArgs) (page api.AdminDirectorsResult, err error) {
	rows, err := sqlrows.Collect(ctx, p.db, accountFields, `SELECT `+accountColumns+` FROM central_directors d
		WHERE d.director > $1 ORDER BY d.director LIMIT $2`, args.Cursor, args.Limit+1)
	page.Items, page.NextCursor = waymark.Cut(rows, args.Limit, func(a api.DirectorAccount) string { return a.Director })
	return page, err
}

// AdminListings reads a page of cards, without regard to their visibility.
func (p *Plane) AdminListings(ctx context.Context, args api.AdminListingsArgs) (page api.AdminListingsResult, err error) {
	if args.Director == nil {
		page.Items, page.NextCursor, err = p.cards(ctx, args.Limit, args.Cursor, `TRUE`)
	} else {
		page.Items, page.NextCursor, err = p.cards(ctx, args.Limit, args.Cursor, `l.director = $1`, *args.Director)
	}
	return page, err
}

// PreviewAdminRevoke shows the account as it stands.
func (p *Plane) PreviewAdminRevoke(ctx context.Context, args api.AdminRevokeArgs) (api.DirectorAccount, error) {
	if string(args.Director) == p.director(ctx) {
		return api.DirectorAccount{}, waymark.InvalidField("director", "is you, and an owner cannot be revoked")
	}
	return readAccount(ctx, p.db, string(args.Director))
}

// AdminRevoke takes any handle, since an admin who has only ever read has no account.
func (p *Plane) AdminRevoke(ctx context.Context, args api.AdminRevokeArgs) (account api.DirectorAccount, err error) {
	err = p.db.Tx(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO central_directors (director, admin_revoked) VALUES ($1, 1)
			ON CONFLICT DO UPDATE SET admin_revoked = 1`, args.Director)
		if err == nil {
			account, err = readAccount(ctx, tx, string(args.Director))
		}
		return err
	})
	return account, err
}

// AdminRestore lifts a revocation.
func (p *Plane) AdminRestore(ctx context.Context, args api.AdminRestoreArgs) (account api.DirectorAccount, err error) {
	err = p.db.Tx(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `UPDATE central_directors SET admin_revoked = 0 WHERE director = $1`, args.Director)
		if err == nil {
			account, err = readAccount(ctx, tx, string(args.Director))
		}
		return err
	})
	return account, err
}
