package plane

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"

	"modernc.org/sqlite"
	limits "modernc.org/sqlite/lib"

	api "github.com/waymark/waymark/generated/meridians-central"
	"github.com/waymark/waymark/runtime/waymark"
)

// The bounds of one query.
const (
	consoleTime       = 2 * time.Second
	consoleRows       = 100
	consoleColumns    = 32
	consoleValueBytes = 16 << 10
	consoleBytes      = 40_000 // of all rows as JSON
)

// consoleTables copies what the console may read out of the attached store. A
// query runs on that copy, so it cannot reach the file or its other tables at all.
const consoleTables = `
	BEGIN;
	CREATE TABLE directors AS SELECT director, admin_revoked FROM store.central_directors;
	CREATE TABLE listings AS SELECT id, director, kind, visibility, version, title, summary, topic FROM store.central_listings;
	CREATE TABLE versions AS SELECT listing, version, digest, note, published_at FROM store.central_versions;
	CREATE TABLE parts AS SELECT listing, version, position, name, digest, octet_length(content) AS bytes FROM store.central_parts;
	CREATE TABLE grants AS SELECT listing, director, granted_at FROM store.central_grants;
	CREATE TABLE adoptions AS SELECT listing, director FROM store.central_adoptions;
	CREATE TABLE ratings AS SELECT listing, director, stars FROM store.central_ratings;
	COMMIT;
	DETACH store`

var (
	// quotedOrComment matches the spans of SQL in which a semicolon ends nothing.
	quotedOrComment = regexp.MustCompile("'[^']*'|\"[^\"]*\"|`[^`]*`|" + `\[[^\]]*\]|--[^\n]*|/\*(?s:.*?)(?:\*/|$)`)
	// oneSelect admits no named parameter, since SQLite lets such a name hold quotes and brackets.
	oneSelect = regexp.MustCompile(`(?i)^\s*((?:select|with|values)\b[^;$@:#]*?)[;\s]*$`)
)

// soleSelect returns the statement in text, if there is just one, it opens
// as a SELECT does, and it closes no bracket that it did not open.
func soleSelect(text string) (statement string, ok bool) {
	text = strings.TrimPrefix(text, "\ufeff")
	bare := quotedOrComment.ReplaceAllStringFunc(text, func(span string) string {
		if span[0] == '-' || span[0] == '/' {
			return strings.Repeat(" ", len(span))
		}
		return strings.Repeat("?", len(span))
	})
	at := oneSelect.FindStringSubmatchIndex(bare)
	if at == nil || strings.ContainsRune(text, 0) {
		return "", false
	}
	depth := 0
	for _, c := range bare {
		switch c {
		case '(':
			depth++
		case ')':
			if depth--; depth < 0 {
				return "", false
			}
		}
	}
	return text[at[2]:at[3]], true
}

// AdminSQL runs one SELECT.
func (p *Plane) AdminSQL(ctx context.Context, args api.AdminSQLArgs) (result api.AdminSQLResult, err error) {
	statement, ok := soleSelect(args.SQL)
	if !ok {
		return result, waymark.InvalidField("sql", "must be a single SELECT statement, with balanced brackets and no parameters; the console only reads")
	}
	scratch, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return result, err
	}
	defer scratch.Close()
	conn, err := scratch.Conn(ctx)
	if err != nil {
		return result, err
	}
	defer conn.Close()
	if err := p.furnish(ctx, conn); err != nil {
		return result, fmt.Errorf("copying the tables for the console: %w", err)
	}

	timed, cancel := context.WithTimeout(ctx, consoleTime)
	defer cancel()
	switch result, err = readRows(timed, conn, statement); {
	case err == nil:
		return result, nil
	case ctx.Err() != nil:
		return result, ctx.Err()
	case timed.Err() != nil:
		return result, waymark.Timeout.Errorf("The query was stopped after %v.", consoleTime)
	}
	return result, waymark.InvalidField("sql", "could not be run: "+err.Error())
}

// furnish fills an empty database with the console's tables, and then lets it do nothing but read them.
func (p *Plane) furnish(ctx context.Context, conn *sql.Conn) error {
	var file string
	if err := p.db.QueryRowContext(ctx, `SELECT file FROM pragma_database_list WHERE name = 'main'`).Scan(&file); err != nil {
		return err
	}
	if _, err := conn.ExecContext(ctx, `PRAGMA busy_timeout = 10000; ATTACH $1 AS store`, file); err != nil {
		return err
	}
	if _, err := conn.ExecContext(ctx, consoleTables); err != nil {
		return err
	}
	for limit, most := range map[int]int{
		limits.SQLITE_LIMIT_ATTACHED: 0,
		limits.SQLITE_LIMIT_COLUMN:   consoleColumns,
		limits.SQLITE_LIMIT_LENGTH:   consoleValueBytes,
	} {
		if _, err := sqlite.Limit(conn, limit, most); err != nil {
			return err
		}
	}
	return conn.Raw(func(driverConn any) error {
		registerer, ok := driverConn.(sqlite.AuthorizerRegisterer)
		if !ok {
			return errors.New("the SQLite driver has no authorizer")
		}
		return registerer.RegisterAuthorizer(func(action sqlite.AuthorizerActionCode, _, _, _, _ string) sqlite.AuthorizerReturnCode {
			switch action {
			case sqlite.AuthSelect, sqlite.AuthRead, sqlite.AuthFunction, sqlite.AuthRecursive:
				return sqlite.AuthorizerOK
			}
			return sqlite.AuthorizerDeny
		})
	})
}

// readRows has SQLite work out every row before it returns the first, since
// the driver interrupts a query only until then.
func readRows(ctx context.Context, conn *sql.Conn, statement string) (result api.AdminSQLResult, err error) {
	rows, err := conn.QueryContext(ctx, fmt.Sprintf(
		`WITH console_answer AS MATERIALIZED (SELECT * FROM (%s) LIMIT %d) SELECT * FROM console_answer`, statement, consoleRows+1))
	if err != nil {
		return result, err
	}
	defer rows.Close()
	if result.Columns, err = rows.Columns(); err != nil {
		return result, err
	}
	values, fields := make([]any, len(result.Columns)), make([]any, len(result.Columns))
	for i := range values {
		fields[i] = &values[i]
	}
	for size := 0; rows.Next(); {
		if err := rows.Scan(fields...); err != nil {
			return result, err
		}
		row := make([]json.RawMessage, len(values))
		for i, value := range values {
			if f, ok := value.(float64); ok && math.IsInf(f, 0) { // JSON has no such number
				value = fmt.Sprint(f)
			}
			if row[i], err = json.Marshal(value); err != nil {
				return result, err
			}
			size += len(row[i]) + 1
		}
		if result.Truncated = len(result.Rows) == consoleRows || size > consoleBytes; result.Truncated {
			break
		}
		result.Rows = append(result.Rows, row)
	}
	return result, rows.Err()
}
