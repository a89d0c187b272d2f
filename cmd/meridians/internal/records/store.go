// Package records keeps directors' records, and works the chain on them:
// documents, loop runs, directives, positions and snapshots.
//
// Every method sees only the records of the caller in its context.
package records

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/waymark/waymark/cmd/meridians/internal/studio"
	"github.com/waymark/waymark/generated/meridians"
	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/waymark"
)

// The most that one record holds.
const (
	maxDocuments = 2000
	maxStreams   = 40
	maxPositions = 500
	maxChecks    = 8
)

// migrations only ever grow. Beliefs and confidences are percentages, and times are Unix seconds.
var migrations = []store.Migration{{SQL: `
CREATE TABLE records (
	id      INTEGER PRIMARY KEY AUTOINCREMENT,
	owner   TEXT NOT NULL,
	title   TEXT NOT NULL,
	summary TEXT NOT NULL
);
CREATE INDEX records_by_owner ON records (owner, id);
CREATE TABLE record_streams (
	record_id INTEGER NOT NULL REFERENCES records,
	name      TEXT NOT NULL,
	belief    INTEGER NOT NULL,
	outcome   TEXT CHECK (outcome IN ('yes', 'no')), -- set by a merge
	PRIMARY KEY (record_id, name)
);
CREATE TABLE record_documents (
	record_id INTEGER NOT NULL,
	number    INTEGER NOT NULL,
	stream    TEXT NOT NULL,
	date      TEXT NOT NULL,
	title     TEXT NOT NULL,
	body      TEXT NOT NULL,
	shift     INTEGER, -- set by the run that reads it
	PRIMARY KEY (record_id, number),
	FOREIGN KEY (record_id, stream) REFERENCES record_streams
);
CREATE TABLE record_positions (
	record_id  INTEGER NOT NULL,
	number     INTEGER NOT NULL,
	stream     TEXT NOT NULL,
	question   TEXT NOT NULL,
	seen       INTEGER NOT NULL, -- the last document that its checks have met or that predates it
	checks     TEXT NOT NULL,    -- JSON, as in a snapshot of format 1
	revisions  TEXT NOT NULL,    -- likewise
	PRIMARY KEY (record_id, number),
	FOREIGN KEY (record_id, stream) REFERENCES record_streams
);
CREATE TABLE record_runs (
	id        INTEGER PRIMARY KEY AUTOINCREMENT,
	record_id INTEGER NOT NULL REFERENCES records,
	kind      TEXT NOT NULL,
	at        INTEGER NOT NULL
);
CREATE INDEX record_runs_by_record ON record_runs (record_id, id);
CREATE TABLE record_directives (
	id        INTEGER PRIMARY KEY AUTOINCREMENT,
	record_id INTEGER NOT NULL,
	kind      TEXT NOT NULL CHECK (kind IN ('position', 'merge')),
	stream    TEXT NOT NULL,
	question  TEXT,
	checks    TEXT NOT NULL,
	outcome   TEXT,
	run_id    INTEGER REFERENCES record_runs, -- null while it is armed
	FOREIGN KEY (record_id, stream) REFERENCES record_streams
);
CREATE UNIQUE INDEX record_directives_armed ON record_directives (record_id, kind, stream) WHERE run_id IS NULL;
CREATE TABLE record_changes (
	id        INTEGER PRIMARY KEY AUTOINCREMENT,
	record_id INTEGER NOT NULL REFERENCES records,
	kind      TEXT NOT NULL,
	text      TEXT NOT NULL,
	at        INTEGER NOT NULL
);
CREATE INDEX record_changes_by_record ON record_changes (record_id, id)`}}

// Record is a record's title and counts.
type Record = meridians.Record

// Store holds the records. It is safe for concurrent use.
type Store struct {
	db     *store.DB
	studio studio.Studio
}

// Open brings the tables in db up to date.
func Open(ctx context.Context, db *store.DB, studio studio.Studio) (*Store, error) {
	if err := db.Migrate(ctx, "meridians-records", migrations...); err != nil {
		return nil, err
	}
	return &Store{db, studio}, nil
}

// work is a transaction on one record that the caller is known to own.
type work struct {
	tx *sql.Tx
	id meridians.RecordID
}

// within runs do in a transaction that begin starts, if the caller owns the record.
func within[T any](ctx context.Context, begin func(context.Context, func(*sql.Tx) error) error, id meridians.RecordID, do func(work) (T, error)) (result T, err error) {
	err = begin(ctx, func(tx *sql.Tx) error {
		if err := checkOwner(ctx, tx, &id); err != nil {
			return err
		}
		result, err = do(work{tx, id})
		return err
	})
	return result, err
}

func owner(ctx context.Context) string { return waymark.CallerFrom(ctx).ID }

// checkOwner refuses another's record just as it does a missing one. A nil id passes.
func checkOwner(ctx context.Context, tx *sql.Tx, id *meridians.RecordID) error {
	if id == nil {
		return nil
	}
	err := tx.QueryRowContext(ctx, `SELECT 1 FROM records WHERE id = $1 AND owner = $2`, *id, owner(ctx)).Scan(new(int))
	if errors.Is(err, sql.ErrNoRows) {
		return waymark.NotFound.Errorf("You have no record %d.", *id)
	}
	return err
}

// exec runs a statement whose $1 is the record's id.
func (w work) exec(ctx context.Context, statement string, args ...any) error {
	_, err := w.tx.ExecContext(ctx, statement, append([]any{w.id}, args...)...)
	return err
}

// row runs a query whose $1 is the record's id.
func (w work) row(ctx context.Context, query string, args ...any) *sql.Row {
	return w.tx.QueryRowContext(ctx, query, append([]any{w.id}, args...)...)
}

// note adds a line to the record's feed.
func (w work) note(ctx context.Context, kind meridians.ChangeKind, format string, args ...any) error {
	return w.exec(ctx, `INSERT INTO record_changes (record_id, kind, text, at) VALUES ($1, $2, $3, $4)`,
		kind, fmt.Sprintf(format, args...), now().Unix())
}

func now() time.Time { return time.Now().UTC().Truncate(time.Second) }
