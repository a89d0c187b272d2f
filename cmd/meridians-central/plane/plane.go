// Package plane holds the handlers of Meridians' central plane, which
// meridians-central serves and Meridians embeds.
package plane

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	api "github.com/waymark/waymark/generated/meridians-central"
	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/waymark"
)

// migrations only ever grow. Times are Unix seconds.
var migrations = []store.Migration{{SQL: `
	CREATE TABLE central_directors (
		director      TEXT PRIMARY KEY,
		admin_revoked INTEGER NOT NULL DEFAULT 0
	);
	CREATE TABLE central_listings (
		id         INTEGER PRIMARY KEY AUTOINCREMENT,
		director   TEXT NOT NULL REFERENCES central_directors,
		kind       TEXT NOT NULL CHECK (kind IN ('model', 'collection')),
		visibility TEXT NOT NULL CHECK (visibility IN ('snapshot', 'granted', 'public')),
		version    INTEGER NOT NULL, -- the newest
		title      TEXT NOT NULL,
		summary    TEXT NOT NULL,
		topic      TEXT NOT NULL,
		folded     TEXT NOT NULL -- the three above, for searching
	);
	CREATE INDEX central_listings_by_director ON central_listings (director, id);
	CREATE TABLE central_versions (
		listing      INTEGER NOT NULL REFERENCES central_listings,
		version      INTEGER NOT NULL,
		digest       TEXT NOT NULL,
		note         TEXT NOT NULL,
		published_at INTEGER NOT NULL,
		PRIMARY KEY (listing, version)
	);
	CREATE TABLE central_parts (
		listing  INTEGER NOT NULL,
		version  INTEGER NOT NULL,
		position INTEGER NOT NULL,
		name     TEXT NOT NULL,
		digest   TEXT NOT NULL, -- of the content
		content  TEXT NOT NULL,
		PRIMARY KEY (listing, version, position),
		FOREIGN KEY (listing, version) REFERENCES central_versions
	);
	CREATE INDEX central_parts_by_digest ON central_parts (digest);
	CREATE TABLE central_grants (
		listing    INTEGER NOT NULL REFERENCES central_listings,
		director   TEXT NOT NULL REFERENCES central_directors,
		granted_at INTEGER NOT NULL,
		PRIMARY KEY (listing, director)
	);
	CREATE INDEX central_grants_by_director ON central_grants (director);
	CREATE TABLE central_adoptions (
		listing  INTEGER NOT NULL REFERENCES central_listings,
		director TEXT NOT NULL REFERENCES central_directors,
		PRIMARY KEY (listing, director)
	);
	CREATE INDEX central_adoptions_by_director ON central_adoptions (director);
	CREATE TABLE central_ratings (
		listing  INTEGER NOT NULL REFERENCES central_listings,
		director TEXT NOT NULL REFERENCES central_directors,
		stars    INTEGER NOT NULL CHECK (stars BETWEEN 1 AND 5),
		PRIMARY KEY (listing, director)
	)`}}

// Plane is the central plane on one store. Serve it behind [Plane.Demote].
type Plane struct {
	db    *store.DB
	local string // the handle of a caller who has no id
}

var _ api.Service = (*Plane)(nil)

var handle = regexp.MustCompile(`^\S{1,128}$`)

// Open migrates db. A caller with no id is the director that MERIDIANS_DIRECTOR names, or local-desk.
func Open(ctx context.Context, db *store.DB) (*Plane, error) {
	if db.Dialect() != store.SQLite {
		return nil, errors.New("the central plane needs a SQLite store")
	}
	local := cmp.Or(strings.TrimSpace(os.Getenv("MERIDIANS_DIRECTOR")), "local-desk")
	if !handle.MatchString(local) {
		return nil, fmt.Errorf("MERIDIANS_DIRECTOR is %q; use one word of at most 128 characters, such as atlas-desk", local)
	}
	if err := db.Migrate(ctx, "meridians-central", migrations...); err != nil {
		return nil, err
	}
	return &Plane{db: db, local: local}, nil
}

// director returns the caller's handle.
func (p *Plane) director(ctx context.Context) string {
	return cmp.Or(waymark.CallerFrom(ctx).ID, p.local)
}

// enrol opens an account for a handle that has none.
func enrol(ctx context.Context, tx *sql.Tx, director string) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO central_directors (director) VALUES ($1) ON CONFLICT DO NOTHING`, director)
	return err
}
