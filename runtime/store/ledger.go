package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"time"

	"github.com/waymark/waymark/runtime/waymark"
)

// keptFor is how long after its expiry a confirmation is remembered. It is far
// more than the clocks of two replicas differ by.
const keptFor = 24 * time.Hour

type ledger struct {
	db     *DB
	secret []byte
}

// Ledger keeps the confirmations of staged ops in db.
func Ledger(ctx context.Context, db *DB) (waymark.Ledger, error) {
	err := db.Migrate(ctx, "waymark/ledger", Migration{SQL: `
		CREATE TABLE waymark_secrets (name TEXT PRIMARY KEY, secret TEXT NOT NULL);
		CREATE TABLE waymark_confirmations (id TEXT PRIMARY KEY, expires BIGINT NOT NULL, answer TEXT NOT NULL);
		CREATE INDEX waymark_confirmations_expires ON waymark_confirmations (expires)`})
	if err != nil {
		return nil, err
	}
	l := &ledger{db: db}
	if _, err := l.exec(ctx, `INSERT INTO waymark_secrets (name, secret) VALUES ('confirm', $1) ON CONFLICT DO NOTHING`, rand.Text()); err != nil {
		return nil, err
	}
	err = db.QueryRowContext(ctx, `SELECT secret FROM waymark_secrets WHERE name = 'confirm'`).Scan(&l.secret)
	return l, err
}

// exec runs one write, and returns how many rows it changed.
func (l *ledger) exec(ctx context.Context, statement string, args ...any) (changed int64, err error) {
	err = l.db.write(ctx, sql.LevelReadCommitted, func(tx *sql.Tx) error {
		result, err := tx.ExecContext(ctx, statement, args...)
		if err == nil {
			changed, err = result.RowsAffected()
		}
		return err
	})
	return changed, err
}

func (l *ledger) Secret(context.Context) ([]byte, error) { return l.secret, nil }

func (l *ledger) Claim(ctx context.Context, id string, expires time.Time) (bool, []byte, error) {
	if _, err := l.exec(ctx, `DELETE FROM waymark_confirmations WHERE expires < $1`, time.Now().Add(-keptFor).Unix()); err != nil {
		return false, nil, err
	}
	added, err := l.exec(ctx, `INSERT INTO waymark_confirmations (id, expires, answer) VALUES ($1, $2, '') ON CONFLICT DO NOTHING`, id, expires.Unix())
	if err != nil || added == 1 {
		return err == nil, nil, err
	}
	answer, err := l.Answer(ctx, id)
	return false, answer, err
}

func (l *ledger) Answer(ctx context.Context, id string) ([]byte, error) {
	var answer string
	err := l.db.QueryRowContext(ctx, `SELECT answer FROM waymark_confirmations WHERE id = $1`, id).Scan(&answer)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return append([]byte{}, answer...), err
}

func (l *ledger) Settle(ctx context.Context, id string, answer []byte) error {
	_, err := l.exec(ctx, `UPDATE waymark_confirmations SET answer = $1 WHERE id = $2`, string(answer), id)
	return err
}

func (l *ledger) Release(ctx context.Context, id string) error {
	_, err := l.exec(ctx, `DELETE FROM waymark_confirmations WHERE id = $1`, id)
	return err
}
