package records

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/cmd/internal/sqlrows"
	"github.com/waymark/waymark/generated/meridians"
	"github.com/waymark/waymark/runtime/waymark"
)

const (
	idPrefix         = "POS-"
	maxListedRevised = 50
)

func (p position) id() meridians.PositionID {
	return meridians.PositionID(fmt.Sprint(idPrefix, p.number))
}

// numberOf returns the number in a position's id, or 0.
func numberOf(id string) int64 {
	number, _ := strconv.ParseInt(strings.TrimPrefix(id, idPrefix), 10, 64)
	return number
}

func (p position) confidence() int64 { return p.Revisions[len(p.Revisions)-1].Confidence }

// due tells whether a check that may still fire has not met all of a record's documents.
func (p position) due(documents int64) bool {
	return p.Seen < documents && slices.ContainsFunc(p.Checks, func(c check) bool { return c.FiredBy == nil })
}

func (p position) view(record meridians.RecordID, streams []meridians.Stream) meridians.Position {
	view := meridians.Position{ID: p.id(), RecordID: record, Stream: meridians.StreamName(p.Stream), Question: p.Question, Confidence: p.confidence()}
	for _, s := range streams {
		if s.Name == view.Stream {
			view.Outcome = s.Outcome
		}
	}
	for _, c := range p.Checks {
		view.Checks = append(view.Checks, meridians.CheckState(c))
	}
	for _, r := range p.Revisions {
		view.Revisions = append(view.Revisions, meridians.Revision(r))
	}
	return view
}

func unfired(checks meridians.Checks) (list jsonList[check]) {
	for _, c := range checks {
		list = append(list, check{Mentions: c.Mentions, Shift: c.Shift})
	}
	return list
}

// stake stores a new position. With no confidence it takes its stream's belief.
func (w work) stake(ctx context.Context, p position, confidence *int64) (position, error) {
	stream, err := w.openStream(ctx, meridians.StreamName(p.Stream))
	if err != nil {
		return p, err
	}
	record, err := w.record(ctx)
	if err != nil {
		return p, err
	}
	if record.Positions >= maxPositions {
		return p, full(maxPositions, "positions")
	}
	first := revision{Confidence: stream.Belief, Reason: "Staked at the stream's belief.", At: now()}
	if confidence != nil {
		first.Confidence, first.Reason = *confidence, "Staked by the director."
	}
	p.number, p.Seen, p.Revisions = record.Positions+1, record.Documents, jsonList[revision]{first}
	if err := w.save(ctx, p); err != nil {
		return p, err
	}
	return p, w.note(ctx, meridians.ChangeKindPosition, "Staked %s at %d%%: %s", p.id(), first.Confidence, p.Question)
}

// CreatePosition stakes a position at once.
func (s *Store) CreatePosition(ctx context.Context, args meridians.CreatePositionArgs) (meridians.Position, meridians.CreatePositionDelta, error) {
	p, err := within(ctx, s.db.Tx, args.RecordID, func(w work) (position, error) {
		return w.stake(ctx, position{Stream: string(args.Stream), Question: string(args.Question), Checks: unfired(args.Checks)}, args.Confidence)
	})
	if err != nil {
		return meridians.Position{}, meridians.CreatePositionDelta{}, err
	}
	return p.view(args.RecordID, nil), meridians.CreatePositionDelta{Created: p.id()}, nil
}

// ReadPositions returns a page of positions, or the one that is named.
func (s *Store) ReadPositions(ctx context.Context, args meridians.ReadPositionsArgs) (meridians.ReadPositionsResult, error) {
	after, limit := numberOf(args.Cursor), args.Limit+1
	if args.PositionID != nil {
		after, limit = numberOf(string(*args.PositionID))-1, 1
	}
	return within(ctx, s.db.Read, args.RecordID, func(w work) (page meridians.ReadPositionsResult, err error) {
		positions, err := w.positions(ctx, after, limit)
		if err != nil {
			return page, err
		}
		if args.PositionID != nil && len(positions) == 0 {
			return page, waymark.NotFound.Errorf("Record %d has no position %s.", w.id, *args.PositionID)
		}
		streams, err := w.streams(ctx)
		for _, p := range positions {
			page.Items = append(page.Items, p.view(w.id, streams))
		}
		page.Items, page.NextCursor = waymark.Cut(page.Items, args.Limit, func(p meridians.Position) string { return string(p.ID) })
		return page, err
	})
}

// ResearchRun applies the checks of every position that is due.
func (s *Store) ResearchRun(ctx context.Context, args meridians.ResearchRunArgs) (meridians.RunResult, meridians.ResearchRunDelta, error) {
	return run(ctx, s, args.RecordID, meridians.RunResultKindResearch, func(w work, _ int64, delta *meridians.ResearchRunDelta) (fired int, err error) {
		documents, err := sqlrows.Collect(ctx, w.tx, documentFields, selectDocuments+`WHERE record_id = $1 ORDER BY number`, w.id)
		if err != nil {
			return 0, err
		}
		positions, err := w.positions(ctx, 0, maxPositions)
		for _, p := range positions {
			if !p.due(int64(len(documents))) {
				continue
			}
			from, revisions := p.confidence(), len(p.Revisions)
			if err := s.research(ctx, w, &p, documents[p.Seen:]); err != nil {
				return 0, err
			}
			fired += len(p.Revisions) - revisions
			if len(p.Revisions) > revisions && len(delta.Revised) < maxListedRevised {
				delta.Revised = append(delta.Revised, meridians.ResearchRunDeltaRevisedItem{ID: p.id(), From: from, To: p.confidence()})
			}
		}
		return fired, err
	})
}

// research shows documents to a position's checks, and stores what comes of it.
func (s *Store) research(ctx context.Context, w work, p *position, documents []meridians.Document) error {
	for _, d := range documents {
		p.Seen = d.Number
		for i, c := range p.Checks {
			if c.FiredBy != nil || d.Stream != p.Stream {
				continue
			}
			if hit, err := s.studio.Mentions(ctx, text(d), c.Mentions); err != nil {
				return err
			} else if !hit {
				continue
			}
			next := revision{chance(p.confidence() + c.Shift), fmt.Sprintf("Document %d mentions “%s”.", d.Number, c.Mentions), &d.Number, now()}
			if err := w.note(ctx, meridians.ChangeKindPosition, "%s went from %d%% to %d%%. %s", p.id(), p.confidence(), next.Confidence, next.Reason); err != nil {
				return err
			}
			p.Checks[i].FiredBy, p.Revisions = &d.Number, append(p.Revisions, next)
		}
	}
	return w.save(ctx, *p)
}
