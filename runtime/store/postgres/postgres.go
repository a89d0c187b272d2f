// Package postgres lets the store open postgres:// URLs, through pgx. Import it for that effect alone.
package postgres

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/waymark/waymark/runtime/store/internal/backend"
)

func init() { backend.Postgres = &backend.Driver{Open: open, Transient: transient, Denied: denied} }

const (
	connectTimeout = 10 * time.Second
	maxConnections = 16
)

func open(ctx context.Context, location string) (*sql.DB, error) {
	config, err := parse(location)
	if err != nil {
		return nil, fmt.Errorf("the store's postgres:// URL is not valid: %w", err)
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	// A pooled connection may have died with a restart. A ping finds that before any
	// statement is sent on it, so nothing whose outcome is unknown is ever sent again.
	db := stdlib.OpenDB(*config, stdlib.OptionShouldPing(func(context.Context, stdlib.ShouldPingParams) bool { return true }))
	db.SetMaxIdleConns(maxConnections)
	db.SetMaxOpenConns(maxConnections)
	if err := db.PingContext(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("opening the PostgreSQL store: %w", err), db.Close())
	}
	return db, nil
}

// parse words its own errors, since those of the parsers quote the URL.
func parse(location string) (*pgx.ConnConfig, error) {
	u, err := url.Parse(location)
	// An unescaped password can spill into the later parts, which errors do name.
	if err != nil || strings.Contains(u.EscapedPath(), "@") || strings.Contains(location, "#") ||
		u.Path == "" && strings.Contains(u.RawQuery, "@") {
		return nil, errors.New("write postgres://user:password@host:port/database, and percent-encode any of / ? # @ % in the password")
	}
	config, err := pgx.ParseConfig(location)
	if err == nil {
		return config, nil
	}
	if cause := errors.Unwrap(err); cause != nil && !strings.Contains(cause.Error(), "://") {
		return nil, cause
	}
	return nil, errors.New("check the settings after its ?")
}

func denied(err error) bool {
	const insufficientPrivilege = "42501"
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && failure.Code == insufficientPrivilege
}

func transient(err error) bool {
	const serializationFailure, deadlock = "40001", "40P01"
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (failure.Code == serializationFailure || failure.Code == deadlock)
}
