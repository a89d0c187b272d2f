package store

import (
	"context"
	"database/sql"
	"fmt"
)

// Migration is one step of a component's schema: one statement or several.
type Migration struct {
	SQL      string
	Postgres string // replaces SQL on PostgreSQL when it is set
}

// migrationLock is the key of a PostgreSQL advisory lock: "waymark" in ASCII.
const migrationLock = 0x7761796d61726b

// Migrate runs the steps that the store has not had yet, all or none. A
// component's version is the number of its steps, so a released step is never
// changed or removed. It refuses a store that has had more steps than it is
// given. Several processes may call it at once.
func (db *DB) Migrate(ctx context.Context, component string, steps ...Migration) error {
	// Read committed lets a process that waited for the lock see what the holder did.
	err := db.write(ctx, sql.LevelReadCommitted, func(tx *sql.Tx) error {
		version, err := db.lockVersion(ctx, tx, component)
		if err != nil || version == len(steps) {
			return err
		}
		if version > len(steps) {
			return fmt.Errorf("the store was written by a newer program: it is at version %d, and this one knows up to %d", version, len(steps))
		}
		for i := version; i < len(steps); i++ {
			statements := steps[i].SQL
			if db.dialect == Postgres && steps[i].Postgres != "" {
				statements = steps[i].Postgres
			}
			if _, err := tx.ExecContext(ctx, statements); err != nil {
				return fmt.Errorf("step %d: %w", i+1, err)
			}
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO waymark_versions (component, version) VALUES ($1, $2)
			ON CONFLICT (component) DO UPDATE SET version = excluded.version`, component, len(steps))
		return err
	})
	if db.driver.Denied != nil && db.driver.Denied(err) {
		return fmt.Errorf("migrating %s: the role lacks a privilege; start once as a role that may create and alter tables, "+
			"and grant this one SELECT, INSERT, UPDATE and DELETE on them: %w", component, err)
	}
	if err != nil {
		return fmt.Errorf("migrating %s: %w", component, err)
	}
	return nil
}

// lockVersion shuts out other migrations until tx ends, and returns the component's version.
func (db *DB) lockVersion(ctx context.Context, tx *sql.Tx, component string) (version int, err error) {
	var exists bool
	if db.dialect == Postgres {
		if _, err := tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1)`, int64(migrationLock)); err != nil {
			return 0, err
		}
		// CREATE TABLE IF NOT EXISTS needs the privilege to create, even where the table exists.
		const find = `SELECT EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'waymark_versions')`
		if err := tx.QueryRowContext(ctx, find).Scan(&exists); err != nil {
			return 0, err
		}
	}
	const create = `CREATE TABLE IF NOT EXISTS waymark_versions (component TEXT PRIMARY KEY, version INTEGER NOT NULL)`
	if !exists {
		if _, err := tx.ExecContext(ctx, create); err != nil {
			return 0, err
		}
	}
	err = tx.QueryRowContext(ctx, `SELECT coalesce(max(version), 0) FROM waymark_versions WHERE component = $1`, component).Scan(&version)
	return version, err
}
