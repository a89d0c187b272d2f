// Meridians-central serves the central plane of Meridians as a process of its own.
package main

//go:generate go run ../waymark gen ../../schema/surfaces/meridians-central --out ../../generated/meridians-central

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/cmd/meridians-central/plane"
	api "github.com/waymark/waymark/generated/meridians-central"
	_ "github.com/waymark/waymark/runtime/auth/oidc"
	"github.com/waymark/waymark/runtime/serve"
	_ "github.com/waymark/waymark/runtime/store/sqlite"
	"github.com/waymark/waymark/runtime/waymark"
)

func main() {
	var p *plane.Plane // opened before the middleware is wrapped
	serve.Main(api.Surface,
		func(ctx context.Context, env *serve.Env) (_ api.Service, err error) {
			p, err = open(ctx, env)
			return p, err
		},
		serve.WithServerOptions(waymark.WithMiddleware(func(next waymark.Handler) waymark.Handler { return p.Demote(next) })),
		serve.WithCommand(seedCommand),
	)
}

func open(ctx context.Context, env *serve.Env) (*plane.Plane, error) {
	db, err := env.Store(ctx)
	if err != nil {
		return nil, err
	}
	return plane.Open(ctx, db)
}

func seedCommand(env *serve.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "seed",
		Short: "Put sample listings on the shelf",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			p, err := open(cmd.Context(), env)
			if err != nil {
				return err
			}
			added, err := p.Seed(cmd.Context())
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Put %d listings on the shelf.\n", added)
			return err
		},
	}
}
