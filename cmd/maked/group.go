package main

import (
	"context"

	"github.com/waymark/waymark/generated/maked"
)

// Each group state holds from so many domains off their anchors.
var groupStates = []struct {
	from   int64
	id     maked.GroupState
	en, zh string
}{
	{0, maked.GroupStateScattered, "Scattered", "散在"},
	{1, maked.GroupStateConverging, "Converging", "趋同"},
	{3, maked.GroupStateCommonTongue, "Common Tongue", "共语"},
	{5, maked.GroupStateSettled, "Settled", "宁定"},
}

func (s service) Status(ctx context.Context, _ maked.StatusArgs, status maked.StatusResult) (maked.StatusResult, error) {
	for _, domain := range s.loop.Table().Domains() {
		if status.Positions[string(domain.ID)] != string(domain.Start) {
			status.OffAnchor++
		}
	}
	for _, state := range groupStates {
		if status.OffAnchor >= state.from {
			status.GroupState, status.GroupStateName = state.id, inLang(ctx, state.en, state.zh)
		}
	}
	return status, nil
}
