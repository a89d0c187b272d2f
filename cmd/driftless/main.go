// Driftless is a workspace that agents cross without listing it: topics, cards,
// records and connections, each read bounded and naming the next.
package main

//go:generate go run ../waymark gen ../../schema/surfaces/driftless --out ../../generated/driftless

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/waymark/waymark/cmd/driftless/internal/connection"
	api "github.com/waymark/waymark/generated/driftless"
	_ "github.com/waymark/waymark/runtime/auth/oidc"
	"github.com/waymark/waymark/runtime/config"
	"github.com/waymark/waymark/runtime/serve"
	"github.com/waymark/waymark/runtime/store"
	_ "github.com/waymark/waymark/runtime/store/sqlite"
)

func main() { serve.Main(api.Surface, open, serve.WithCommand(seedCommand)) }

type service struct {
	db          *store.DB
	connections []connection.Connection
}

func open(ctx context.Context, env *serve.Env) (api.Service, error) {
	connections, err := config.Load("DRIFTLESS_CONNECTIONS", []byte(`{"format": 1}`), connection.Parse)
	if err != nil {
		return nil, err
	}
	db, err := openStore(ctx, env)
	if err != nil {
		return nil, err
	}
	return newService(ctx, db, connections)
}

func openStore(ctx context.Context, env *serve.Env) (*store.DB, error) {
	scheme, _, isURL := strings.Cut(strings.ToLower(strings.TrimSpace(os.Getenv("DRIFTLESS_STORE"))), "://")
	if isURL && strings.HasPrefix(scheme, "postgres") {
		return nil, errors.New("DRIFTLESS_STORE: PostgreSQL is not supported, because Driftless searches with SQLite's FTS5; name a SQLite file")
	}
	return env.Store(ctx)
}

func newService(ctx context.Context, db *store.DB, connections []connection.Connection) (service, error) {
	if err := db.Migrate(ctx, "driftless", migrations...); err != nil {
		return service{}, err
	}
	s := service{db, connections}
	return s, s.materialize(ctx)
}
