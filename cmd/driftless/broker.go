package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"

	"github.com/waymark/waymark/cmd/driftless/internal/connection"
	"github.com/waymark/waymark/cmd/driftless/internal/terms"
	api "github.com/waymark/waymark/generated/driftless"
	"github.com/waymark/waymark/runtime/waymark"
)

type storedConnection struct {
	api.Connection
	id     api.ID
	digest []byte
}

var connections = table[storedConnection]{"connections", "connection", "id, provider, title, digest", func(c *storedConnection) []any {
	return []any{&c.id, &c.Provider, &c.Title, &c.digest}
}}

var operations = table[api.Operation]{"operations", "operation", "name, summary, method, path, required, optional", func(o *api.Operation) []any {
	return []any{&o.ID, &o.Summary, &o.Method, &o.Path, fromJSON{&o.Required}, fromJSON{&o.Optional}}
}}

// materialize copies the configured operations into the store, where they can
// be searched. Hosts and credentials stay out of it.
func (s service) materialize(ctx context.Context) error {
	if len(s.connections) == 0 {
		return nil
	}
	return s.db.Tx(ctx, func(tx *sql.Tx) error {
		for _, c := range s.connections {
			if err := putConnection(ctx, tx, c); err != nil {
				return err
			}
		}
		return nil
	})
}

func putConnection(ctx context.Context, q querier, c connection.Connection) error {
	digest := sha256.Sum256([]byte(toJSON(c.Title) + toJSON(c.Operations)))
	stored, err := connections.get(ctx, q, "provider", c.Provider)
	if err != nil && !errors.Is(err, waymark.NotFound) || bytes.Equal(stored.digest, digest[:]) {
		return err
	}
	err = q.QueryRowContext(ctx, `
		INSERT INTO connections (provider, title, digest) VALUES ($1, $2, $3)
		ON CONFLICT (provider) DO UPDATE SET title = $2, digest = $3 RETURNING id`, c.Provider, c.Title, digest[:]).Scan(&stored.id)
	if err != nil {
		return err
	}
	for _, statement := range []string{
		`DELETE FROM operations_words WHERE rowid IN (SELECT id FROM operations WHERE connection_id = ?)`,
		`DELETE FROM operations WHERE connection_id = ?`,
	} {
		if _, err := q.ExecContext(ctx, statement, stored.id); err != nil {
			return err
		}
	}
	for _, op := range c.Operations {
		var id api.ID
		err := q.QueryRowContext(ctx, `INSERT INTO operations (connection_id, `+operations.columns+`) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id`,
			stored.id, op.ID, op.Summary, op.Method, op.Path, toJSON(op.Required()), toJSON(op.Query)).Scan(&id)
		if err != nil {
			return err
		}
		if err := operations.index(ctx, q, id, terms.Label(stored.id), terms.Index(op.ID, op.Summary)); err != nil {
			return err
		}
	}
	return connections.index(ctx, q, stored.id, terms.Index(c.Provider, c.Title))
}

// configured returns what the connections file says of a provider, or nil.
func (s service) configured(provider api.Slug) *connection.Connection {
	if i := slices.IndexFunc(s.connections, func(c connection.Connection) bool { return c.Provider == string(provider) }); i >= 0 {
		return &s.connections[i]
	}
	return nil
}

func (s service) describe(c storedConnection) api.Connection {
	c.Configured = s.configured(c.Provider) != nil
	return c.Connection
}

func (s service) ListConnections(ctx context.Context, args api.ListConnectionsArgs) (page api.ListConnectionsResult, err error) {
	var found []storedConnection
	found, page.NextCursor, err = connections.list(ctx, s.db, filter{words: args.Query}, args.Limit, args.Cursor)
	for _, c := range found {
		page.Items = append(page.Items, s.describe(c))
	}
	return page, err
}

func (s service) ListOperations(ctx context.Context, args api.ListOperationsArgs) (page api.ListOperationsResult, err error) {
	stored, err := connections.get(ctx, s.db, "provider", args.Provider)
	if err != nil {
		return page, err
	}
	page.Connection = s.describe(stored)
	if args.RecordID != nil {
		if page.Remedy, err = s.remedy(ctx, stored, *args.RecordID); err != nil {
			return page, err
		}
	}
	page.Items, page.NextCursor, err = operations.list(ctx, s.db, within[string]("connection_id", stored.id, nil, args.Query), args.Limit, args.Cursor)
	return page, err
}

// remedy returns a record's remedy if it is an operation of c.
func (s service) remedy(ctx context.Context, c storedConnection, id api.ID) (*api.Remedy, error) {
	record, err := records.get(ctx, s.db, "id", id)
	if err != nil || record.Remedy == nil || record.Remedy.Provider != c.Provider {
		return nil, err
	}
	var known bool
	err = s.db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM operations WHERE connection_id = ? AND name = ?)`, c.id, record.Remedy.Operation).Scan(&known)
	if !known {
		return nil, err
	}
	return record.Remedy, nil
}

func (s service) InvokeOperation(ctx context.Context, args api.InvokeOperationArgs) (result api.InvokeOperationResult, err error) {
	c := s.configured(args.Provider)
	if c == nil {
		if _, err := connections.get(ctx, s.db, "provider", args.Provider); err != nil {
			return result, err
		}
		return result, api.ErrNotConfigured.Errorf("The connection %s is not configured, so nothing was sent. Add it to the file that DRIFTLESS_CONNECTIONS names.", args.Provider)
	}
	i := slices.IndexFunc(c.Operations, func(op connection.Operation) bool { return op.ID == string(args.Operation) })
	if i < 0 {
		return result, api.ErrUnknownOperation
	}
	if err := records.require(ctx, s.db, args.RecordID); err != nil {
		return result, err
	}
	var body []byte
	if args.Body != nil {
		if body, err = json.Marshal(args.Body); err != nil {
			return result, err
		}
	}
	reply, err := c.Call(ctx, c.Operations[i], args.Params, body)
	if failure, ok := errors.AsType[*connection.Failure](err); ok {
		err = brokerCodes[failure.Kind].Errorf("%s", failure.Message)
	}
	return api.InvokeOperationResult{Status: int64(reply.Status), Succeeded: reply.Status/100 == 2, Reply: reply.Text, Truncated: reply.Truncated}, err
}

var brokerCodes = map[connection.Kind]waymark.Code{
	connection.BadParams:    api.ErrBadParams,
	connection.NoCredential: api.ErrNotConfigured,
	connection.Unreachable:  waymark.Upstream,
	connection.TimedOut:     waymark.Timeout,
}
