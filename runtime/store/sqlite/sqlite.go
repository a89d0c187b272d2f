// Package sqlite lets the store open SQLite files, with no cgo. Import it for that effect alone.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/waymark/waymark/runtime/store/internal/backend"
)

func init() { backend.SQLite = &backend.Driver{Open: open, Transient: busy} }

const (
	busyTimeout    = 10 * time.Second
	maxConnections = 16
)

func open(ctx context.Context, location string) (*sql.DB, error) {
	db, err := connect(ctx, location)
	if err != nil {
		return nil, fmt.Errorf("opening the SQLite store %s: %w", location, err)
	}
	return db, nil
}

func connect(ctx context.Context, location string) (*sql.DB, error) {
	path, err := filepath.Abs(location)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder; name a file inside it")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	settings := url.Values{
		"_txlock": {"immediate"},
		"_pragma": {fmt.Sprintf("busy_timeout(%d)", busyTimeout.Milliseconds()), "synchronous(FULL)", "foreign_keys(ON)"},
	}
	source := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings.Encode()}
	db, err := sql.Open("sqlite", source.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxIdleConns(maxConnections)
	db.SetMaxOpenConns(maxConnections)
	if err := useWAL(ctx, db); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// useWAL polls, because SQLite does not wait when two processes change the journal mode at once.
func useWAL(ctx context.Context, db *sql.DB) error {
	for start := time.Now(); ; time.Sleep(5 * time.Millisecond) {
		if _, err := db.ExecContext(ctx, "PRAGMA journal_mode = WAL"); !busy(err) || time.Since(start) > busyTimeout {
			return err
		}
	}
}

func busy(err error) bool {
	const primary = 0xff // the rest of an extended code gives the detail
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && failure.Code()&primary == codes.SQLITE_BUSY
}
