package main

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"strings"

	"github.com/waymark/waymark/cmd/driftless/internal/terms"
	api "github.com/waymark/waymark/generated/driftless"
)

const defaultPriority = 2

func (s service) AddCard(ctx context.Context, args api.AddCardArgs) (card api.CardBrief, err error) {
	err = s.db.Tx(ctx, func(tx *sql.Tx) error {
		if err := projects.require(ctx, tx, &args.ProjectID); err != nil {
			return err
		}
		var id api.ID
		err := tx.QueryRowContext(ctx, `INSERT INTO cards (project_id, title, status, priority, body) VALUES (?, ?, ?, ?, '') RETURNING id`,
			args.ProjectID, args.Title, cardMachine.Domains()[0].Start, defaultPriority).Scan(&id)
		if err != nil {
			return err
		}
		card, _, err = setCard(ctx, tx, api.SetCardArgs{
			ProjectID: args.ProjectID, CardID: id, Body: args.Body, Priority: args.Priority,
			DependsOn: args.DependsOn, Topic: args.Topic, CollectionID: args.CollectionID,
		})
		return err
	})
	return card, err
}

func (s service) SetCard(ctx context.Context, args api.SetCardArgs) (card api.CardBrief, delta api.SetCardDelta, err error) {
	err = s.db.Tx(ctx, func(tx *sql.Tx) (err error) {
		card, delta.From, err = setCard(ctx, tx, args)
		return err
	})
	delta.To = card.Status
	return card, delta, err
}

// setCard returns the changed card and the status that it had. A refusal
// leaves part of the change in tx, which must then be rolled back.
func setCard(ctx context.Context, tx *sql.Tx, args api.SetCardArgs) (none api.CardBrief, from api.CardStatus, err error) {
	card, err := cardIn(ctx, tx, args.ProjectID, args.CardID)
	if err != nil {
		return none, from, err
	}
	from = card.Status
	if err := editCard(ctx, tx, &card, args); err != nil {
		return none, from, err
	}
	var waiting int
	err = tx.QueryRowContext(ctx, `
		UPDATE cards SET title = ?, status = ?, priority = ?, body = ?, topic = ?, collection_id = ?, waiting = `+countWaiting+`
		WHERE id = ? RETURNING waiting, ready`,
		card.Title, card.Status, card.Priority, card.Body, card.Topic, card.CollectionID, card.ID).Scan(&waiting, &card.Ready)
	if err != nil {
		return none, from, err
	}
	if forward := advance(from); waiting > 0 && forward != nil && *forward == card.Status {
		return none, from, api.ErrNotReady
	}
	if (from == api.CardStatusDone) != (card.Status == api.CardStatusDone) {
		_, err := tx.ExecContext(ctx, `UPDATE cards SET waiting = `+countWaiting+` WHERE id IN (SELECT card_id FROM dependencies WHERE needs_id = ?)`, card.ID)
		if err != nil {
			return none, from, err
		}
	}
	return briefCard(card), from, cards.index(ctx, tx, card.ID, cardWords(card))
}

const countWaiting = `(SELECT count(*) FROM dependencies JOIN cards AS need ON need.id = needs_id WHERE card_id = cards.id AND need.status != 'done')`

func cardWords(card api.Card) string {
	return labels(card.ProjectID, card.Status) + " " + terms.Index(card.Title, card.Body)
}

// editCard checks the arguments, puts them into card and stores its dependencies.
func editCard(ctx context.Context, tx *sql.Tx, card *api.Card, args api.SetCardArgs) error {
	if legal := canBecome(card.Status); args.Status != nil && *args.Status != card.Status && !slices.Contains(legal, *args.Status) {
		names := make([]string, len(legal))
		for i, status := range legal {
			names[i] = string(status)
		}
		return api.ErrIllegalStatus.Errorf("Card %d cannot go from %s to %s. It can become: %s.", card.ID, card.Status, *args.Status, strings.Join(names, ", "))
	}
	if err := collections.require(ctx, tx, args.CollectionID); err != nil {
		return err
	}
	if args.Topic != nil {
		if _, err := topics.get(ctx, tx, "slug", *args.Topic); err != nil {
			return err
		}
		card.Topic = new(string(*args.Topic))
	}
	assign(&card.Status, args.Status)
	assign(&card.Title, args.Title)
	assign(&card.Body, args.Body)
	card.Priority = *cmp.Or(args.Priority, &card.Priority)
	card.CollectionID = cmp.Or(args.CollectionID, card.CollectionID)
	if args.DependsOn == nil {
		return nil
	}
	return setDependencies(ctx, tx, *card, args.DependsOn)
}

func setDependencies(ctx context.Context, tx *sql.Tx, card api.Card, needs []api.ID) error {
	if _, err := tx.ExecContext(ctx, `DELETE FROM dependencies WHERE card_id = ?`, card.ID); err != nil {
		return err
	}
	for _, need := range needs {
		if _, err := cardIn(ctx, tx, card.ProjectID, need); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO dependencies VALUES (?, ?)`, card.ID, need); err != nil {
			return err
		}
	}
	// The walk goes to the cards that wait for this one, of which a new card has none.
	var cycle bool
	err := tx.QueryRowContext(ctx, `
		WITH RECURSIVE later (id) AS (
			SELECT card_id FROM dependencies WHERE needs_id = $1
			UNION SELECT card_id FROM later JOIN dependencies ON needs_id = later.id)
		SELECT EXISTS (SELECT 1 FROM later WHERE id = $1)`, card.ID).Scan(&cycle)
	if cycle {
		return api.ErrDependencyCycle
	}
	return err
}
