// Package replicas tests a served binary as it runs on a network: behind tokens,
// and as replicas that share a database.
package replicas

import (
	"context"
	"database/sql"
	"fmt"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/runtime/serve"
	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/transcript"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/catalog/api"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"depot": func() { serve.Main(api.Surface, open) }})
}

func TestTranscripts(t *testing.T) {
	transcript.Run(t, transcript.Params{
		Script: testscript.Params{Dir: "testdata"}, Transports: []string{"http", "routes"}, Manifest: "../../fixtures/catalog/api/manifest.json",
	})
}

const crates = 30

// service has only the handlers that these tests call.
type service struct {
	api.Service
	db *store.DB
}

func open(ctx context.Context, env *serve.Env) (api.Service, error) {
	db, err := env.Store(ctx)
	if err != nil {
		return nil, err
	}
	// The table has no key, so that a second application would show.
	return service{db: db}, db.Migrate(ctx, "depot", store.Migration{SQL: "CREATE TABLE scrapped (id BIGINT)"})
}

func (service) GetCrate(ctx context.Context, args api.GetCrateArgs) (api.Crate, error) {
	return api.Crate{ID: args.ID, Label: waymark.CallerFrom(ctx).ID}, nil
}

func (service) ListCrates(_ context.Context, args api.ListCratesArgs) (page api.ListCratesResult, _ error) {
	after, _ := strconv.ParseInt(args.Cursor, 10, 64)
	var rows []api.Crate
	for id := after + 1; id <= crates; id++ {
		rows = append(rows, api.Crate{ID: id})
	}
	page.Items, page.NextCursor = waymark.Cut(rows, args.Limit, func(c api.Crate) string { return fmt.Sprint(c.ID) })
	return page, nil
}

func (s service) ScrapCrate(ctx context.Context, args api.ScrapCrateArgs) (api.ScrapCrateResult, error) {
	return api.ScrapCrateResult{Scrapped: args.ID}, s.db.Tx(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "INSERT INTO scrapped VALUES ($1)", args.ID)
		return err
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
