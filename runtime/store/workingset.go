package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/waymark/waymark/runtime/waymark"
)

type workingSets struct {
	db      *DB
	surface string
}

// WorkingSets keeps the working sets of one surface's callers in db.
func WorkingSets(ctx context.Context, db *DB, surface string) (waymark.WorkingSetStore, error) {
	err := db.Migrate(ctx, "waymark/working-sets", Migration{SQL: `CREATE TABLE waymark_working_sets (
		surface TEXT NOT NULL,
		caller  TEXT NOT NULL,
		fields  TEXT NOT NULL,
		PRIMARY KEY (surface, caller))`})
	if err != nil {
		return nil, err
	}
	return workingSets{db: db, surface: surface}, nil
}

func (w workingSets) Load(ctx context.Context, caller string) ([]byte, error) {
	var fields []byte
	err := w.db.QueryRowContext(ctx, `SELECT fields FROM waymark_working_sets WHERE surface = $1 AND caller = $2`,
		w.surface, caller).Scan(&fields)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return fields, err
}

func (w workingSets) Save(ctx context.Context, caller string, workingSet []byte) error {
	return w.Update(ctx, caller, func([]byte) []byte { return workingSet })
}

// Update changes a working set in one step, as [waymark.WorkingSetStore] describes.
func (w workingSets) Update(ctx context.Context, caller string, change func(latest []byte) []byte) error {
	return w.db.write(ctx, sql.LevelReadCommitted, func(tx *sql.Tx) error {
		var latest []byte
		// This write changes nothing, but locks the caller's row, even if they had none.
		err := tx.QueryRowContext(ctx, `INSERT INTO waymark_working_sets (surface, caller, fields) VALUES ($1, $2, '{}')
			ON CONFLICT (surface, caller) DO UPDATE SET fields = waymark_working_sets.fields RETURNING fields`, w.surface, caller).Scan(&latest)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `UPDATE waymark_working_sets SET fields = $3 WHERE surface = $1 AND caller = $2`,
			w.surface, caller, string(change(latest)))
		return err
	})
}
