package scenario

import (
	"context"
	"database/sql"

	"github.com/waymark/waymark/cmd/meridians/internal/studio"
	"github.com/waymark/waymark/generated/meridians"
	"github.com/waymark/waymark/runtime/machine"
)

// turn is one call's work on a game.
type turn struct {
	game
	table table
	delta meridians.GameDelta
}

// take moves the game by a step, if the table allows it.
func (t *turn) take(step machine.SlotID) error {
	to, err := t.table.next(&t.game, step)
	if err != nil {
		return err
	}
	t.delta.Steps = append(t.delta.Steps, meridians.GameDeltaStepsItem{Step: string(step), From: t.Phase, To: to})
	t.Phase = to
	return nil
}

func (t *turn) allows(step machine.SlotID) bool {
	_, err := t.table.next(&t.game, step)
	return err == nil
}

// play runs a turn in one transaction, so a refusal midway changes nothing.
func (gs *Games) play(ctx context.Context, id meridians.GameID, do func(*turn) error) (meridians.Game, meridians.GameDelta, error) {
	var t turn
	err := gs.db.Tx(ctx, func(tx *sql.Tx) (err error) {
		t = turn{table: gs.table}
		if t.game, err = gs.load(ctx, tx, id); err != nil {
			return err
		}
		if err := do(&t); err != nil {
			return err
		}
		if err := save(ctx, tx, t.game); err != nil {
			return err
		}
		t.game, err = gs.load(ctx, tx, id)
		return err
	})
	return t.Game, t.delta, err
}

// GamePlayRound takes the player's steps, from wherever they have got to.
func (gs *Games) GamePlayRound(ctx context.Context, args meridians.GamePlayRoundArgs) (meridians.Game, meridians.GameDelta, error) {
	return gs.play(ctx, args.GameID, func(t *turn) error {
		steps := []machine.SlotID{meridians.ScenarioSlotStudy, meridians.ScenarioSlotWrite, meridians.ScenarioSlotBid}
		if !t.allows(steps[0]) {
			steps = steps[1:]
		}
		for _, step := range steps {
			if err := t.take(step); err != nil {
				return err
			}
		}
		round := t.present()
		round.Thesis, round.Call, round.Stake = &args.Thesis, &args.Call, args.Stake
		return nil
	})
}

// GameCommand takes one step, unless that step is generative.
func (gs *Games) GameCommand(ctx context.Context, args meridians.GameCommandArgs) (meridians.Game, meridians.GameDelta, error) {
	step := machine.SlotID(args.Command)
	return gs.play(ctx, args.GameID, func(t *turn) error {
		if t.NeedsStudio && t.allows(step) {
			return nil
		}
		if err := t.take(step); err != nil {
			return err
		}
		switch round := t.present(); step {
		case meridians.ScenarioSlotReveal:
			round.Odds = &t.dealt
		case meridians.ScenarioSlotSettle:
			won := payout(*round)
			round.Payout, t.delta.Chips, t.Chips = &won, won, t.Chips+won
			if t.Phase == t.table.start() {
				t.Round++
			}
		}
		return nil
	})
}

// GameResolve has the studio decide the round.
func (gs *Games) GameResolve(ctx context.Context, args meridians.GameResolveArgs) (meridians.Game, meridians.GameDelta, error) {
	return gs.play(ctx, args.GameID, func(t *turn) error {
		if err := t.take(meridians.ScenarioSlotResolve); err != nil {
			return err
		}
		round := t.present()
		scene := studio.Scene{Stream: round.Stream, Odds: t.dealt, Seed: t.seed, Round: t.Round}
		if round.Thesis != nil {
			scene.Thesis = *round.Thesis
		}
		held, narration, err := gs.studio.Resolve(ctx, scene)
		outcome := meridians.VerdictNo
		if held {
			outcome = meridians.VerdictYes
		}
		round.Outcome, round.Narration = &outcome, &narration
		return err
	})
}

// payout pays a right call at fair odds, rounded down, and takes the stake of a wrong one.
func payout(r meridians.GameRound) int64 {
	if r.Call == nil || *r.Call != *r.Outcome {
		return -r.Stake
	}
	chance := *r.Odds
	if *r.Call == meridians.VerdictNo {
		chance = 100 - chance
	}
	return r.Stake * (100 - chance) / max(chance, 1)
}
