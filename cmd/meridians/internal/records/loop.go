package records

import (
	"context"
	"fmt"
	"slices"

	"github.com/waymark/waymark/cmd/internal/sqlrows"
	"github.com/waymark/waymark/generated/meridians"
)

// How far a belief must be from even odds, in points.
const (
	leaning  = 15 // for the loop to propose a position
	decisive = 40 // for the tutor to merge its stream unasked
)

const maxProposals = 3

func lean(belief int64) int64 { return max(belief-evenOdds, evenOdds-belief) }

// chance keeps a percentage short of certainty, which only a merge gives.
func chance(percent int64) int64 { return min(max(percent, 1), 99) }

// ReadLoop tells where a record stands, and what each run would find to do.
func (s *Store) ReadLoop(ctx context.Context, args meridians.ReadLoopArgs) (meridians.ReadLoopResult, error) {
	return within(ctx, s.db.Read, args.RecordID, func(w work) (loop meridians.ReadLoopResult, err error) {
		if loop.Record, err = w.record(ctx); err != nil {
			return loop, err
		}
		if loop.Feed, err = sqlrows.Collect(ctx, w.tx, changeFields, selectChanges+`WHERE record_id = $1 ORDER BY id DESC LIMIT 5`, w.id); err != nil {
			return loop, err
		}
		runs, err := sqlrows.Collect(ctx, w.tx, func(r *meridians.Run) []any { return []any{&r.ID, &r.RecordID, &r.Kind, unixTime{&r.At}} },
			`SELECT id, record_id, kind, at FROM record_runs WHERE record_id = $1 ORDER BY id DESC LIMIT 1`, w.id)
		if err != nil {
			return loop, err
		}
		if len(runs) > 0 {
			loop.LastRun = &runs[0]
		}
		err = w.survey(ctx, &loop)
		return loop, err
	})
}

// survey fills in the streams, the directives and what follows from them.
func (w work) survey(ctx context.Context, loop *meridians.ReadLoopResult) error {
	loop.Due.Domain = loop.Record.Unread
	armed, err := w.armed(ctx)
	if err != nil {
		return err
	}
	staked := map[meridians.StreamName]bool{}
	for _, d := range armed {
		if loop.Armed = append(loop.Armed, d.Directive); d.Kind == meridians.DirectiveKindPosition {
			staked[d.Stream] = true
			loop.Due.Project++
		}
	}
	positions, err := w.positions(ctx, 0, maxPositions)
	if err != nil {
		return err
	}
	for _, p := range positions {
		if staked[meridians.StreamName(p.Stream)] = true; p.due(loop.Record.Documents) {
			loop.Due.Research++
		}
	}
	streams, err := w.streams(ctx)
	for _, s := range streams {
		if s.Outcome != nil {
			loop.Merged = append(loop.Merged, s)
			continue
		}
		loop.Open = append(loop.Open, s)
		if _, ok := mergeOf(s, armed); ok {
			loop.Due.Tutor++
		} else if lean(s.Belief) >= leaning && !staked[s.Name] && len(loop.Proposals) < maxProposals {
			loop.Proposals = append(loop.Proposals, meridians.ReadLoopResultProposalsItem{Stream: s.Name, Question: fmt.Sprintf("Will the claim %s hold?", s.Name)})
		}
	}
	return err
}

// run stores a run of a kind, in one transaction with all that do changes. Do returns the run's count.
func run[Delta any](ctx context.Context, s *Store, id meridians.RecordID, kind meridians.RunResultKind,
	do func(w work, runID int64, delta *Delta) (int, error),
) (meridians.RunResult, Delta, error) {
	result := meridians.RunResult{RecordID: id, Kind: kind, At: now()}
	delta, err := within(ctx, s.db.Tx, id, func(w work) (delta Delta, err error) {
		if err := w.row(ctx, `INSERT INTO record_runs (record_id, kind, at) VALUES ($1, $2, $3) RETURNING id`, kind, result.At.Unix()).Scan(&result.ID); err != nil {
			return delta, err
		}
		count, err := do(w, result.ID, &delta)
		result.Count = int64(count)
		return delta, err
	})
	return result, delta, err
}

// RunDomainLoop folds the unread documents into beliefs.
func (s *Store) RunDomainLoop(ctx context.Context, args meridians.RunDomainLoopArgs) (meridians.RunResult, meridians.Fold, error) {
	return run(ctx, s, args.RecordID, meridians.RunResultKindDomain, func(w work, _ int64, delta *meridians.Fold) (_ int, err error) {
		*delta, err = s.fold(ctx, w)
		return int(delta.Documents), err
	})
}

func text(d meridians.Document) string { return d.Title + "\n" + d.Body }

// fold reads the unread documents by date. Each keeps the shift that it really caused.
func (s *Store) fold(ctx context.Context, w work) (fold meridians.Fold, err error) {
	streams, err := w.streams(ctx)
	if err != nil {
		return fold, err
	}
	for _, stream := range streams {
		unread, err := sqlrows.Collect(ctx, w.tx, documentFields, selectDocuments+`WHERE record_id = $1 AND stream = $2 AND shift IS NULL ORDER BY date, number`, w.id, stream.Name)
		if err != nil {
			return fold, err
		}
		fold.Documents += int64(len(unread))
		belief := stream.Belief
		for _, d := range unread {
			points, err := s.studio.Weigh(ctx, d.Stream, text(d))
			if err != nil {
				return fold, err
			}
			var shift int64
			if stream.Outcome == nil {
				shift = chance(belief+points) - belief
			}
			belief += shift
			if err := w.exec(ctx, `UPDATE record_documents SET shift = $3 WHERE record_id = $1 AND number = $2`, d.Number, shift); err != nil {
				return fold, err
			}
		}
		if belief == stream.Belief {
			continue
		}
		fold.Beliefs = append(fold.Beliefs, meridians.BeliefMove{Stream: stream.Name, From: stream.Belief, To: belief})
		if err := w.exec(ctx, `UPDATE record_streams SET belief = $3 WHERE record_id = $1 AND name = $2`, stream.Name, belief); err != nil {
			return fold, err
		}
		if err := w.note(ctx, meridians.ChangeKindBelief, "Belief in %s went from %d%% to %d%%.", stream.Name, stream.Belief, belief); err != nil {
			return fold, err
		}
	}
	return fold, nil
}

// mergeOf returns how the tutor would merge a stream, if it would. A directive overrules the belief.
func mergeOf(s meridians.Stream, armed []directive) (meridians.RunLoopTutorDeltaMergedItem, bool) {
	merge := meridians.RunLoopTutorDeltaMergedItem{Stream: s.Name, Outcome: meridians.VerdictNo}
	if i := slices.IndexFunc(armed, func(d directive) bool { return d.Stream == s.Name && d.Outcome != nil }); i >= 0 {
		merge.Outcome, merge.Designated = *armed[i].Outcome, true
	} else if s.Belief > evenOdds {
		merge.Outcome = meridians.VerdictYes
	}
	return merge, s.Outcome == nil && (merge.Designated || lean(s.Belief) >= decisive)
}

// RunLoopTutor folds, and then merges the streams that are designated or decisive.
func (s *Store) RunLoopTutor(ctx context.Context, args meridians.RunLoopTutorArgs) (meridians.RunResult, meridians.RunLoopTutorDelta, error) {
	return run(ctx, s, args.RecordID, meridians.RunResultKindTutor, func(w work, runID int64, delta *meridians.RunLoopTutorDelta) (int, error) {
		fold, err := s.fold(ctx, w)
		if err != nil {
			return 0, err
		}
		delta.Documents, delta.Beliefs = fold.Documents, fold.Beliefs
		armed, err := w.armed(ctx)
		if err != nil {
			return 0, err
		}
		streams, err := w.streams(ctx)
		for _, stream := range streams {
			if merge, ok := mergeOf(stream, armed); ok {
				delta.Merged = append(delta.Merged, merge)
				if err := w.merge(ctx, runID, merge, armed); err != nil {
					return 0, err
				}
			}
		}
		return len(delta.Merged), err
	})
}

// merge closes a stream. A position that is armed on it has nothing left to forecast, and lapses.
func (w work) merge(ctx context.Context, runID int64, merge meridians.RunLoopTutorDeltaMergedItem, armed []directive) error {
	for _, d := range armed {
		var err error
		switch {
		case d.Stream != merge.Stream:
		case d.Kind == meridians.DirectiveKindMerge:
			err = w.markApplied(ctx, d, runID)
		default:
			err = w.disarm(ctx, d, "lapsed, since its stream was merged")
		}
		if err != nil {
			return err
		}
	}
	if err := w.exec(ctx, `UPDATE record_streams SET outcome = $3, belief = iif($3 = 'yes', 100, 0) WHERE record_id = $1 AND name = $2`, merge.Stream, merge.Outcome); err != nil {
		return err
	}
	return w.note(ctx, meridians.ChangeKindMerge, "Merged %s as %s.", merge.Stream, merge.Outcome)
}
