// Tracker is an issue tracker for agents: the smallest surface that uses the core of Waymark.
package main

//go:generate go run ../waymark gen ../../schema/surfaces/tracker --out ../../generated/tracker

import (
	"context"

	"github.com/waymark/waymark/generated/tracker"
	_ "github.com/waymark/waymark/runtime/auth/oidc"
	"github.com/waymark/waymark/runtime/serve"
	_ "github.com/waymark/waymark/runtime/store/postgres"
	_ "github.com/waymark/waymark/runtime/store/sqlite"
)

func main() {
	serve.Main(tracker.Surface, func(ctx context.Context, env *serve.Env) (tracker.Service, error) {
		db, err := env.Store(ctx)
		if err != nil {
			return nil, err
		}
		return newService(ctx, db)
	})
}
