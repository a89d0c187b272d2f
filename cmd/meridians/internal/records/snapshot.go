package records

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/waymark/waymark/cmd/internal/sqlrows"
	"github.com/waymark/waymark/generated/meridians"
)

const (
	snapshotFormat   = 1
	maxSnapshotBytes = 64 << 20
)

// ErrUnsound is wrapped by the error for a snapshot that fails verification.
var ErrUnsound = errors.New("failed verification")

// sealed is a snapshot. The digest covers Record as this package encodes it, so
// a snapshot survives being indented or escaped otherwise.
type sealed struct {
	Format int     `json:"format"`
	SHA256 string  `json:"sha256"`
	Record content `json:"record"`
}

func (c content) digest() (string, error) {
	data, err := json.Marshal(c)
	return fmt.Sprintf("%x", sha256.Sum256(data)), err
}

func (c content) seal() ([]byte, error) {
	digest, err := c.digest()
	if err != nil {
		return nil, err
	}
	return json.Marshal(sealed{snapshotFormat, digest, c})
}

func unseal(snapshot []byte) (content, error) {
	if len(snapshot) > maxSnapshotBytes {
		return content{}, fmt.Errorf("it is over %d MiB", maxSnapshotBytes>>20)
	}
	var s sealed
	err := json.Unmarshal(bytes.TrimPrefix(snapshot, []byte("\xef\xbb\xbf")), &s)
	if s.Format != snapshotFormat && (err == nil || s.Format != 0) {
		return content{}, fmt.Errorf("its format is %d, and this program reads format %d", s.Format, snapshotFormat)
	}
	if err != nil {
		return content{}, err
	}
	if digest, err := s.Record.digest(); err != nil || digest != s.SHA256 {
		return content{}, errors.New("its content does not match its digest")
	}
	return s.Record, s.Record.verify()
}

// Snapshot returns a record as versioned JSON: its streams, documents and
// positions, without its feed, runs, directives or games.
func (s *Store) Snapshot(ctx context.Context, id meridians.RecordID) ([]byte, error) {
	return within(ctx, s.db.Read, id, func(w work) (_ []byte, err error) {
		var c content
		if err := w.row(ctx, `SELECT title, summary FROM records WHERE id = $1`).Scan(&c.Title, &c.Summary); err != nil {
			return nil, err
		}
		if c.Streams, err = sqlrows.Collect(ctx, w.tx, func(s *stream) []any { return []any{&s.Name, &s.Belief, &s.Outcome} },
			`SELECT name, belief, outcome FROM record_streams WHERE record_id = $1 ORDER BY name`, id); err != nil {
			return nil, err
		}
		if c.Documents, err = sqlrows.Collect(ctx, w.tx, func(d *document) []any { return []any{&d.Stream, &d.Date, &d.Title, &d.Body, &d.Shift} },
			`SELECT stream, date, title, body, shift FROM record_documents WHERE record_id = $1 ORDER BY number`, id); err != nil {
			return nil, err
		}
		if c.Positions, err = w.positions(ctx, 0, maxPositions); err != nil {
			return nil, err
		}
		return c.seal()
	})
}

// positions returns at most limit positions, from the one that follows a number.
func (w work) positions(ctx context.Context, after int64, limit int) ([]position, error) {
	return sqlrows.Collect(ctx, w.tx, func(p *position) []any {
		return []any{&p.number, &p.Stream, &p.Question, &p.Seen, &p.Checks, &p.Revisions}
	},
		`SELECT number, stream, question, seen, checks, revisions FROM record_positions
		WHERE record_id = $1 AND number > $2 ORDER BY number LIMIT $3`, w.id, after, limit)
}

// Fork verifies every snapshot, and then gives the caller a new record for each, all or none.
func (s *Store) Fork(ctx context.Context, snapshots ...[]byte) ([]Record, error) {
	contents := make([]content, len(snapshots))
	for i, snapshot := range snapshots {
		var err error
		if contents[i], err = unseal(snapshot); err != nil {
			return nil, fmt.Errorf("snapshot %d of %d %w: %w", i+1, len(snapshots), ErrUnsound, err)
		}
	}
	forks := make([]Record, len(contents))
	err := s.db.Tx(ctx, func(tx *sql.Tx) (err error) {
		for i, c := range contents {
			if forks[i], err = insert(ctx, tx, c, "Forked"); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return forks, nil
}

// insert stores a new record, whose feed opens with how it came about.
func insert(ctx context.Context, tx *sql.Tx, c content, how string) (Record, error) {
	w := work{tx: tx}
	if err := tx.QueryRowContext(ctx, `INSERT INTO records (owner, title, summary) VALUES ($1, $2, $3) RETURNING id`,
		owner(ctx), c.Title, c.Summary).Scan(&w.id); err != nil {
		return Record{}, err
	}
	for _, s := range c.Streams {
		if err := w.exec(ctx, `INSERT INTO record_streams VALUES ($1, $2, $3, $4)`, s.Name, s.Belief, s.Outcome); err != nil {
			return Record{}, err
		}
	}
	for i, d := range c.Documents {
		if err := w.exec(ctx, `INSERT INTO record_documents VALUES ($1, $2, $3, $4, $5, $6, $7)`, i+1, d.Stream, d.Date, d.Title, d.Body, d.Shift); err != nil {
			return Record{}, err
		}
	}
	for i, p := range c.Positions {
		p.number = int64(i + 1)
		if err := w.save(ctx, p); err != nil {
			return Record{}, err
		}
	}
	if err := w.note(ctx, meridians.ChangeKindRecord, "%s the record %s.", how, c.Title); err != nil {
		return Record{}, err
	}
	return w.record(ctx)
}

func (w work) save(ctx context.Context, p position) error {
	return w.exec(ctx, `INSERT OR REPLACE INTO record_positions VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		p.number, p.Stream, p.Question, p.Seen, p.Checks, p.Revisions)
}
