package main

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/waymark/waymark/cmd/meridians-central/plane"
	"github.com/waymark/waymark/cmd/meridians/internal/records"
	"github.com/waymark/waymark/generated/meridians"
	central "github.com/waymark/waymark/generated/meridians-central"
	"github.com/waymark/waymark/runtime/waymark"
)

func (s *service) ExchangeBrowse(ctx context.Context, args meridians.ExchangeBrowseArgs) (meridians.ExchangeBrowseResult, error) {
	return relay[meridians.ExchangeBrowseResult](ctx, args, s.central.ExchangeBrowse)
}

func (s *service) ExchangeGetListing(ctx context.Context, args meridians.ExchangeGetListingArgs) (meridians.Listing, error) {
	return relay[meridians.Listing](ctx, args, s.central.ExchangeGetListing)
}

func (s *service) ExchangeCollectionMembers(ctx context.Context, args meridians.ExchangeCollectionMembersArgs) (meridians.ExchangeCollectionMembersResult, error) {
	return relay[meridians.ExchangeCollectionMembersResult](ctx, args, s.central.ExchangeCollectionMembers)
}

func (s *service) ExchangeListingSummaries(ctx context.Context, args meridians.ExchangeListingSummariesArgs) (meridians.ExchangeListingSummariesResult, error) {
	return relay[meridians.ExchangeListingSummariesResult](ctx, args, s.central.ExchangeListingSummaries)
}

func (s *service) ExchangeRate(ctx context.Context, args meridians.ExchangeRateArgs) (meridians.ListingSummary, error) {
	return relay[meridians.ListingSummary](ctx, args, s.central.ExchangeRate)
}

func (s *service) ExchangeGrant(ctx context.Context, args meridians.ExchangeGrantArgs) (meridians.ListingGrant, error) {
	return relay[meridians.ListingGrant](ctx, args, s.central.ExchangeGrant)
}

func (s *service) ExchangeListGrants(ctx context.Context, args meridians.ExchangeListGrantsArgs) (meridians.ExchangeListGrantsResult, error) {
	return relay[meridians.ExchangeListGrantsResult](ctx, args, s.central.ExchangeListGrants)
}

func (s *service) ExchangeRevoke(ctx context.Context, args meridians.ExchangeRevokeArgs) (meridians.ShelfCard, error) {
	return relay[meridians.ShelfCard](ctx, args, s.central.ExchangeRevoke)
}

func (s *service) ExchangeSetVisibility(ctx context.Context, args meridians.ExchangeSetVisibilityArgs) (meridians.ShelfCard, meridians.ExchangeSetVisibilityDelta, error) {
	var delta meridians.ExchangeSetVisibilityDelta
	card, err := relay[meridians.ShelfCard](ctx, args, func(ctx context.Context, args central.ExchangeSetVisibilityArgs) (central.ShelfCard, *waymark.Envelope, error) {
		card, change, envelope, err := s.central.ExchangeSetVisibility(ctx, args)
		delta.From, delta.To = meridians.Visibility(change.From), meridians.Visibility(change.To)
		return card, envelope, err
	})
	return card, delta, err
}

func (s *service) ExchangePublish(ctx context.Context, args meridians.ExchangePublishArgs) (meridians.Listing, error) {
	publication, err := recast[central.ExchangePublishArgs](args)
	if err != nil {
		return meridians.Listing{}, err
	}
	for _, id := range args.RecordIDs {
		snapshot, err := s.Snapshot(ctx, id)
		if err != nil {
			return meridians.Listing{}, err
		}
		var sealed struct {
			Record struct{ Title central.ListingTitle }
		}
		if err := json.Unmarshal(snapshot, &sealed); err != nil {
			return meridians.Listing{}, err
		}
		publication.Parts = append(publication.Parts, central.Part{Name: sealed.Record.Title, Content: string(snapshot)})
	}
	return relay[meridians.Listing](ctx, publication, s.central.ExchangePublish)
}

// ExchangeAdopt makes no record unless the version's digest and every snapshot in it are sound.
func (s *service) ExchangeAdopt(ctx context.Context, args meridians.ExchangeAdoptArgs) (result meridians.ExchangeAdoptResult, delta meridians.ExchangeAdoptDelta, err error) {
	version, envelope, err := s.central.ExchangeAdopt(ctx, central.ExchangeAdoptArgs{ListingID: central.ListingID(args.ListingID), Version: args.Version})
	if err != nil {
		return result, delta, fromCentral(ctx, envelope, err)
	}
	if plane.Digest(version.Parts) != version.Digest {
		return result, delta, waymark.Upstream.Errorf("Listing %d does not match the digest that it was published with, so no record was made.", args.ListingID)
	}
	snapshots := make([][]byte, len(version.Parts))
	for i, part := range version.Parts {
		snapshots[i] = []byte(part.Content)
	}
	forks, err := s.Fork(ctx, snapshots...)
	if errors.Is(err, records.ErrUnsound) {
		err = waymark.Conflict.Errorf("No record was made from listing %d: %v.", args.ListingID, err)
	}
	if err != nil {
		return result, delta, err
	}
	result = meridians.ExchangeAdoptResult{ListingID: args.ListingID, Title: version.Title, Version: version.Version, Digest: version.Digest}
	for _, fork := range forks {
		result.Records = append(result.Records, meridians.AdoptedRecord{ID: fork.ID, Title: fork.Title, Documents: fork.Documents})
		delta.Created = append(delta.Created, fork.ID)
	}
	return result, delta, nil
}
