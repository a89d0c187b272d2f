package machine

import (
	"context"
	"slices"
)

func (r *Runner) objection(ctx context.Context, step Proposal) (string, error) {
	for _, guard := range r.guards {
		if reason, err := guard(ctx, step); reason != "" || err != nil {
			return reason, err
		}
	}
	return "", nil
}

// permitted returns those of a step's targets that no guard blocks, and the last reason given against another.
func (r *Runner) permitted(ctx context.Context, step Proposal, targets []PositionID) (passed []PositionID, reason string, err error) {
	for _, step.To = range targets {
		switch against, err := r.objection(ctx, step); {
		case err != nil:
			return nil, "", err
		case against != "":
			reason = against
		default:
			passed = append(passed, step.To)
		}
	}
	return passed, reason, nil
}

// offerable is [Runner.permitted] for an answer whose change may be stored already.
// A guard that fails must not make that look refused, so it only withholds the targets.
func (r *Runner) offerable(ctx context.Context, step Proposal, targets []PositionID) []PositionID {
	defer func() {
		if cause := recover(); cause != nil {
			r.logger(ctx).ErrorContext(ctx, "a machine's guard panicked", "slot", step.Slot, "err", cause)
		}
	}()
	passed, _, err := r.permitted(ctx, step, targets)
	if err != nil {
		r.logger(ctx).ErrorContext(ctx, "a machine's guard failed", "slot", step.Slot, "err", err)
	}
	return passed
}

// available returns the slots that neither the table nor a guard blocks for a domain at a position.
func (r *Runner) available(ctx context.Context, sessionID int64, domain DomainID, at PositionID) []namedSlot {
	return slices.DeleteFunc(r.words(ctx).available(at), func(open namedSlot) bool {
		rule, _ := r.table.Rule(at, open.Slot)
		return len(r.offerable(ctx, Proposal{SessionID: sessionID, Domain: domain, Slot: open.Slot, From: at}, rule.To)) == 0
	})
}
