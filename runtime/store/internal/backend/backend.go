// Package backend is where a linked database driver makes itself known to the store.
package backend

import (
	"context"
	"database/sql"
)

// Driver is what the store needs of one kind of database.
type Driver struct {
	// Open returns a pool that has made its first connection.
	Open func(ctx context.Context, location string) (*sql.DB, error)
	// Transient reports whether a transaction that failed may succeed if run again.
	Transient func(error) bool
	// Denied reports whether a statement failed for lack of a privilege. It is nil for a database that has none.
	Denied func(error) bool
}

// Each is nil unless its package is linked.
var (
	SQLite   *Driver
	Postgres *Driver
)
