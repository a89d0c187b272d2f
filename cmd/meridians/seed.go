package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/cmd/meridians/internal/records"
	"github.com/waymark/waymark/runtime/serve"
)

// seeders each fill one part of the store unless it is filled, and say in a line what they did.
var seeders = []func(context.Context, *service) (string, error){
	seedRecords,
	seedShelf,
}

func seedCommand(env *serve.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "seed",
		Short: "Fill the store with invented samples",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := open(cmd.Context(), env)
			if err != nil {
				return err
			}
			for _, seed := range seeders {
				done, err := seed(cmd.Context(), s)
				if err != nil {
					return err
				}
				if _, err := fmt.Fprintln(cmd.OutOrStdout(), done); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

func seedRecords(ctx context.Context, s *service) (string, error) {
	if n, err := s.Count(ctx); err != nil || n > 0 {
		return "You have records already, so none was added.", err
	}
	snapshot, err := records.Sample("Harbour freight", "An invented record to try the chain on.")
	if err != nil {
		return "", err
	}
	made, err := s.Fork(ctx, snapshot)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("Added record %d, %s.", made[0].ID, made[0].Title), nil
}
