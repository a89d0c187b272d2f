package main

import (
	"context"
	"database/sql"
	"errors"

	api "github.com/waymark/waymark/generated/driftless"
	"github.com/waymark/waymark/runtime/machine"
	"github.com/waymark/waymark/runtime/waymark"
)

var cards = table[api.Card]{"cards", "card", "id, project_id, title, status, priority, ready, body, topic, collection_id", func(c *api.Card) []any {
	return []any{&c.ID, &c.ProjectID, &c.Title, &c.Status, &c.Priority, &c.Ready, &c.Body, &c.Topic, &c.CollectionID}
}}

var cardMachine = api.CardTable()

// canBecome returns the statuses that one trigger leads to.
func canBecome(from api.CardStatus) (statuses []api.CardStatus) {
	for _, trigger := range cardMachine.Slots() {
		rule, _ := cardMachine.Rule(machine.PositionID(from), trigger.ID)
		for _, to := range rule.To {
			statuses = append(statuses, api.CardStatus(to))
		}
	}
	return statuses
}

// advance returns the status that starts or finishes a card, if the table has one.
func advance(from api.CardStatus) *api.CardStatus {
	for _, trigger := range []machine.SlotID{api.CardTriggerStart, api.CardTriggerFinish} {
		if rule, _ := cardMachine.Rule(machine.PositionID(from), trigger); len(rule.To) > 0 {
			return new(api.CardStatus(rule.To[0]))
		}
	}
	return nil
}

func briefCard(c api.Card) api.CardBrief {
	return api.CardBrief{ID: c.ID, ProjectID: c.ProjectID, Title: c.Title, Status: c.Status, Priority: c.Priority, Ready: c.Ready}
}

func cardIn(ctx context.Context, q querier, project, id api.ID) (api.Card, error) {
	card, err := cards.get(ctx, q, "id", id)
	if errors.Is(err, waymark.NotFound) || err == nil && card.ProjectID != project {
		err = waymark.NotFound.Errorf("Project %d has no card %d.", project, id)
	}
	return card, err
}

func (s service) ListCards(ctx context.Context, args api.ListCardsArgs) (page api.ListCardsResult, err error) {
	if err := projects.require(ctx, s.db, &args.ProjectID); err != nil {
		return page, err
	}
	f := within("project_id", args.ProjectID, args.Status, args.Query)
	if args.Ready {
		if args.Status != nil && *args.Status != api.CardStatusTodo {
			return page, nil
		}
		f = within("project_id", args.ProjectID, new(api.CardStatusTodo), args.Query)
		f.where, f.args = " AND project_id = ? AND ready", []any{args.ProjectID} // as the index cards_ready has it
	}
	page.Items, page.NextCursor, err = cards.list(ctx, s.db, f, args.Limit, args.Cursor)
	return page, err
}

func (s service) NextCard(ctx context.Context, args api.NextCardArgs) (next api.NextCardResult, err error) {
	err = s.db.Read(ctx, func(tx *sql.Tx) error {
		found, err := cards.scan(ctx, tx, `SELECT id, `+cards.columns+` FROM cards WHERE project_id = ? AND ready ORDER BY priority, id LIMIT 1`, args.ProjectID)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return projects.require(ctx, tx, &args.ProjectID)
		}
		b, err := bundle(ctx, tx, found[0].row)
		next = api.NextCardResult{Found: true, Bundle: &b}
		return err
	})
	return next, err
}

func (s service) GetCard(ctx context.Context, args api.GetCardArgs) (b api.Bundle, err error) {
	err = s.db.Read(ctx, func(tx *sql.Tx) error {
		card, err := cardIn(ctx, tx, args.ProjectID, args.CardID)
		if err == nil {
			b, err = bundle(ctx, tx, card)
		}
		return err
	})
	return b, err
}

func bundle(ctx context.Context, q querier, card api.Card) (api.Bundle, error) {
	b := api.Bundle{Card: card, CanBecome: canBecome(card.Status), Advance: advance(card.Status)}
	needs, err := cards.scan(ctx, q, `SELECT id, `+cards.columns+` FROM dependencies JOIN cards ON id = needs_id WHERE card_id = ? ORDER BY needs_id`, card.ID)
	if err != nil {
		return b, err
	}
	for _, need := range needs {
		b.DependsOn = append(b.DependsOn, briefCard(need.row))
		if need.row.Status != api.CardStatusDone {
			b.Advance = nil
		}
	}
	if card.CollectionID != nil {
		b.Backlog, err = backlog(ctx, q, *card.CollectionID)
	}
	return b, err
}
