package records

import (
	"context"

	"github.com/waymark/waymark/cmd/internal/sqlrows"
	"github.com/waymark/waymark/generated/meridians"
	"github.com/waymark/waymark/runtime/waymark"
)

// directive has the checks that its position will get.
type directive struct {
	meridians.Directive
	checks jsonList[check]
}

func (w work) armed(ctx context.Context) ([]directive, error) {
	return sqlrows.Collect(ctx, w.tx, func(d *directive) []any {
		return []any{&d.ID, &d.RecordID, &d.Kind, &d.Stream, &d.Question, &d.Outcome, &d.checks}
	},
		`SELECT id, record_id, kind, stream, question, outcome, checks FROM record_directives WHERE record_id = $1 AND run_id IS NULL ORDER BY id`, w.id)
}

// StageLoopDirective arms a position.
func (s *Store) StageLoopDirective(ctx context.Context, args meridians.StageLoopDirectiveArgs) (meridians.Directive, meridians.Arming, error) {
	question := string(args.Question)
	return s.arm(ctx, meridians.Directive{RecordID: args.RecordID, Kind: meridians.DirectiveKindPosition, Stream: args.Stream, Question: &question}, args.Checks)
}

// StageLoopMerge arms a stream's outcome.
func (s *Store) StageLoopMerge(ctx context.Context, args meridians.StageLoopMergeArgs) (meridians.Directive, meridians.Arming, error) {
	return s.arm(ctx, meridians.Directive{RecordID: args.RecordID, Kind: meridians.DirectiveKindMerge, Stream: args.Stream, Outcome: &args.Outcome}, nil)
}

// arm stores a directive in place of any of its kind that is armed on its stream.
func (s *Store) arm(ctx context.Context, d meridians.Directive, checks meridians.Checks) (meridians.Directive, meridians.Arming, error) {
	delta, err := within(ctx, s.db.Tx, d.RecordID, func(w work) (delta meridians.Arming, err error) {
		if _, err := w.openStream(ctx, d.Stream); err != nil {
			return delta, err
		}
		armed, err := w.armed(ctx)
		if err != nil {
			return delta, err
		}
		for _, old := range armed {
			if old.Kind == d.Kind && old.Stream == d.Stream {
				delta.Replaced = &old.ID
				if err := w.disarm(ctx, old, "was replaced"); err != nil {
					return delta, err
				}
			}
		}
		if err := w.row(ctx, `INSERT INTO record_directives (record_id, kind, stream, question, outcome, checks) VALUES ($1, $2, $3, $4, $5, $6) RETURNING id`,
			d.Kind, d.Stream, d.Question, d.Outcome, unfired(checks)).Scan(&d.ID); err != nil {
			return delta, err
		}
		return delta, w.note(ctx, meridians.ChangeKindDirective, "Directive %d armed a %s on %s.", d.ID, d.Kind, d.Stream)
	})
	return d, delta, err
}

// WithdrawLoopDirective disarms a directive.
func (s *Store) WithdrawLoopDirective(ctx context.Context, args meridians.WithdrawLoopDirectiveArgs) (meridians.Directive, meridians.WithdrawLoopDirectiveDelta, error) {
	withdrawn, err := within(ctx, s.db.Tx, args.RecordID, func(w work) (meridians.Directive, error) {
		armed, err := w.armed(ctx)
		if err != nil {
			return meridians.Directive{}, err
		}
		for _, d := range armed {
			if d.ID == args.DirectiveID {
				return d.Directive, w.disarm(ctx, d, "was withdrawn")
			}
		}
		return meridians.Directive{}, waymark.NotFound.Errorf("Record %d has no armed directive %d.", w.id, args.DirectiveID)
	})
	return withdrawn, meridians.WithdrawLoopDirectiveDelta{Withdrawn: withdrawn.ID}, err
}

func (w work) disarm(ctx context.Context, d directive, why string) error {
	if err := w.exec(ctx, `DELETE FROM record_directives WHERE record_id = $1 AND id = $2`, d.ID); err != nil {
		return err
	}
	return w.note(ctx, meridians.ChangeKindDirective, "Directive %d %s.", d.ID, why)
}

func (w work) markApplied(ctx context.Context, d directive, runID int64) error {
	return w.exec(ctx, `UPDATE record_directives SET run_id = $3 WHERE record_id = $1 AND id = $2`, d.ID, runID)
}

// RunLoopProject establishes the armed positions.
func (s *Store) RunLoopProject(ctx context.Context, args meridians.RunLoopProjectArgs) (meridians.RunResult, meridians.RunLoopProjectDelta, error) {
	return run(ctx, s, args.RecordID, meridians.RunResultKindProject, func(w work, runID int64, delta *meridians.RunLoopProjectDelta) (int, error) {
		armed, err := w.armed(ctx)
		for _, d := range armed {
			if d.Kind != meridians.DirectiveKindPosition {
				continue
			}
			p, err := w.stake(ctx, position{Stream: string(d.Stream), Question: *d.Question, Checks: d.checks}, nil)
			if err != nil {
				return 0, err
			}
			if err := w.markApplied(ctx, d, runID); err != nil {
				return 0, err
			}
			delta.Established = append(delta.Established, p.id())
		}
		return len(delta.Established), err
	})
}
