package main

import (
	"context"

	"github.com/waymark/waymark/generated/meridians"
	central "github.com/waymark/waymark/generated/meridians-central"
	"github.com/waymark/waymark/runtime/waymark"
)

func (s *service) AccountGet(ctx context.Context, args meridians.AccountGetArgs) (meridians.DirectorAccount, error) {
	return relay[meridians.DirectorAccount](ctx, args, s.central.AccountGet)
}

func (s *service) AccountListings(ctx context.Context, args meridians.AccountListingsArgs) (meridians.AccountListingsResult, error) {
	return relay[meridians.AccountListingsResult](ctx, args, s.central.AccountListings)
}

func (s *service) AdminDirectors(ctx context.Context, args meridians.AdminDirectorsArgs) (meridians.AdminDirectorsResult, error) {
	return relay[meridians.AdminDirectorsResult](ctx, args, s.central.AdminDirectors)
}

func (s *service) AdminListings(ctx context.Context, args meridians.AdminListingsArgs) (meridians.AdminListingsResult, error) {
	return relay[meridians.AdminListingsResult](ctx, args, s.central.AdminListings)
}

func (s *service) AdminRestore(ctx context.Context, args meridians.AdminRestoreArgs) (meridians.DirectorAccount, error) {
	return relay[meridians.DirectorAccount](ctx, args, s.central.AdminRestore)
}

func (s *service) AdminSQL(ctx context.Context, args meridians.AdminSQLArgs) (meridians.AdminSQLResult, error) {
	return relay[meridians.AdminSQLResult](ctx, args, s.central.AdminSQL)
}

// PreviewAdminRevoke shows the central plane's own preview.
func (s *service) PreviewAdminRevoke(ctx context.Context, args meridians.AdminRevokeArgs) (meridians.DirectorAccount, error) {
	staged, err := s.stageRevoke(ctx, args)
	if err != nil {
		return meridians.DirectorAccount{}, err
	}
	return recast[meridians.DirectorAccount](staged.Staged.Preview)
}

// AdminRevoke runs once the caller has confirmed here, so it stages and confirms there in one go.
func (s *service) AdminRevoke(ctx context.Context, args meridians.AdminRevokeArgs) (meridians.DirectorAccount, error) {
	staged, err := s.stageRevoke(ctx, args)
	if err != nil {
		return meridians.DirectorAccount{}, err
	}
	args.Confirm = staged.Confirm()
	return relay[meridians.DirectorAccount](ctx, args, s.central.AdminRevoke)
}

func (s *service) stageRevoke(ctx context.Context, args meridians.AdminRevokeArgs) (*waymark.Envelope, error) {
	_, envelope, err := s.central.AdminRevoke(ctx, central.AdminRevokeArgs{Director: central.Handle(args.Director)})
	if err != nil || envelope.Staged == nil {
		return nil, fromCentral(ctx, envelope, err)
	}
	return envelope, nil
}
