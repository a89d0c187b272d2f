package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/waymark/waymark/cmd/driftless/internal/terms"
	"github.com/waymark/waymark/cmd/internal/sqlrows"
	api "github.com/waymark/waymark/generated/driftless"
	"github.com/waymark/waymark/runtime/waymark"
)

// querier is the store or one of its transactions.
type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// A table reads rows of T. Its full-text index is the table <name>_words.
type table[T any] struct {
	name    string
	noun    string
	columns string
	targets func(*T) []any // where the columns go
}

// keyed is a row and its place in a listing.
type keyed[T any] struct {
	key string
	row T
}

// scan runs a query whose columns are a key and then the table's.
func (t table[T]) scan(ctx context.Context, q querier, query string, args ...any) ([]keyed[T], error) {
	return sqlrows.Collect(ctx, q, func(k *keyed[T]) []any { return append([]any{&k.key}, t.targets(&k.row)...) }, query, args...)
}

// get returns the row whose unique column has a value, or refuses with not_found.
func (t table[T]) get(ctx context.Context, q querier, column string, value any) (row T, err error) {
	err = q.QueryRowContext(ctx, "SELECT "+t.columns+" FROM "+t.name+" WHERE "+column+" = ?", value).Scan(t.targets(&row)...)
	if errors.Is(err, sql.ErrNoRows) {
		err = waymark.NotFound.Errorf("There is no %s %v.", t.noun, value)
	}
	return row, err
}

// require refuses an id that is given and that no row has.
func (t table[T]) require(ctx context.Context, q querier, id *api.ID) (err error) {
	if id != nil {
		_, err = t.get(ctx, q, "id", *id)
	}
	return err
}

// index sets the terms by which a filter finds a row.
func (t table[T]) index(ctx context.Context, q querier, id api.ID, words ...string) error {
	_, err := q.ExecContext(ctx, "INSERT OR REPLACE INTO "+t.name+"_words (rowid, words) VALUES (?, ?)", id, strings.Join(words, " "))
	return err
}

// A filter picks rows by their columns and words.
type filter struct {
	where string // conditions that each start with AND
	args  []any
	label string // a term that those rows have, which lets a search skip the others
	words *api.Words
}

// within picks the rows of one owner, and of one status if it is given.
func within[S ~string](column string, owner api.ID, status *S, words *api.Words) filter {
	if status == nil {
		return filter{" AND " + column + " = ?", []any{owner}, terms.Label(owner), words}
	}
	return filter{" AND " + column + " = ? AND status = ?", []any{owner, *status}, terms.Label(owner, *status), words}
}

// labels returns the terms that within looks for.
func labels[S ~string](owner api.ID, status S) string {
	return terms.Label(owner) + " " + terms.Label(owner, status)
}

// list returns the rows that pass f after a cursor's, by id. Both of its
// queries follow an index in that order, and so stop once the page is full.
func (t table[T]) list(ctx context.Context, q querier, f filter, limit int, cursor string) ([]T, string, error) {
	after, err := strconv.ParseInt(cursor, 10, 64)
	if err != nil && cursor != "" {
		return nil, "", errCursor
	}
	from, key, args := t.name+" WHERE", "id", []any{after}
	if f.words != nil && strings.TrimSpace(string(*f.words)) != "" {
		wanted := terms.Search(string(*f.words))
		if len(wanted) == 0 {
			return nil, "", nil
		}
		if f.label != "" {
			wanted = append(wanted, f.label)
		}
		from = fmt.Sprintf("%[1]s_words AS hit CROSS JOIN %[1]s ON id = hit.rowid WHERE %[1]s_words MATCH ? AND", t.name)
		key, args = "hit.rowid", []any{terms.All(wanted...), after}
	}
	query := fmt.Sprintf("SELECT id, %s FROM %s %s > ?%s ORDER BY %[3]s LIMIT %[5]d", t.columns, from, key, f.where, limit+1)
	found, err := t.scan(ctx, q, query, append(args, f.args...)...)
	rows, next := cut(found, limit)
	return rows, next, err
}

var errCursor = waymark.InvalidField("cursor", "is not one that this server gave out")

func cut[T any](found []keyed[T], limit int) (rows []T, next string) {
	found, next = waymark.Cut(found, limit, func(k keyed[T]) string { return k.key })
	for _, k := range found {
		rows = append(rows, k.row)
	}
	return rows, next
}

// fromJSON scans a column of JSON text into what target points to.
type fromJSON struct{ target any }

func (j fromJSON) Scan(value any) error {
	text, _ := value.(string)
	return json.Unmarshal([]byte(text), j.target)
}

// toJSON is for strings and their lists, maps and structs, which always encode.
func toJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// assign sets a field to an argument, if that was given.
func assign[S, A ~string](field *S, argument *A) {
	if argument != nil {
		*field = S(*argument)
	}
}
