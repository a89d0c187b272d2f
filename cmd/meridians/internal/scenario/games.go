// Package scenario stores and plays Scenario games. The table of the machine
// "scenario" decides which step a game may take, and which steps are generative.
package scenario

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/waymark/waymark/cmd/internal/sqlrows"
	"github.com/waymark/waymark/cmd/meridians/internal/records"
	"github.com/waymark/waymark/cmd/meridians/internal/studio"
	"github.com/waymark/waymark/generated/meridians"
	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/waymark"
)

// startingChips covers the largest stake in every round, so nobody goes into debt.
const startingChips = 100

// migrations only ever grow.
var migrations = []store.Migration{{SQL: `
CREATE TABLE games (
	id        INTEGER PRIMARY KEY AUTOINCREMENT,
	owner     TEXT NOT NULL,
	record_id INTEGER NOT NULL REFERENCES records,
	phase     TEXT NOT NULL,
	round     INTEGER NOT NULL,
	rounds    INTEGER NOT NULL,
	chips     INTEGER NOT NULL,
	seed      INTEGER NOT NULL
);
CREATE INDEX games_by_owner ON games (owner, id);
CREATE TABLE game_rounds (
	game_id   INTEGER NOT NULL REFERENCES games,
	number    INTEGER NOT NULL,
	stream    TEXT NOT NULL,
	dealt     INTEGER NOT NULL, -- the stream's belief when the game began
	thesis    TEXT,
	call      TEXT,
	stake     INTEGER NOT NULL DEFAULT 0,
	odds      INTEGER,          -- dealt, once it is revealed
	outcome   TEXT,
	narration TEXT,
	payout    INTEGER,
	PRIMARY KEY (game_id, number)
)`}}

// Games holds every caller's games. It is safe for concurrent use.
type Games struct {
	db      *store.DB
	records *records.Store
	studio  studio.Studio
	table   table
}

// Open brings the tables in db, which also holds the records, up to date.
func Open(ctx context.Context, db *store.DB, records *records.Store, studio studio.Studio) (*Games, error) {
	table, err := newTable(meridians.ScenarioTable())
	if err != nil {
		return nil, err
	}
	if err := db.Migrate(ctx, "meridians-scenario", migrations...); err != nil {
		return nil, err
	}
	return &Games{db, records, studio, table}, nil
}

// game is a game with what the player may not see.
type game struct {
	meridians.Game
	seed  int64
	dealt int64 // the present round's odds
}

func (g *game) present() *meridians.GameRound { return &g.History[g.Round-1] }

func owner(ctx context.Context) string { return waymark.CallerFrom(ctx).ID }

func (gs *Games) load(ctx context.Context, tx *sql.Tx, id meridians.GameID) (g game, err error) {
	err = tx.QueryRowContext(ctx, `SELECT id, record_id, phase, round, rounds, chips, seed FROM games WHERE id = $1 AND owner = $2`, id, owner(ctx)).
		Scan(&g.ID, &g.RecordID, &g.Phase, &g.Round, &g.Rounds, &g.Chips, &g.seed)
	if errors.Is(err, sql.ErrNoRows) {
		return g, waymark.NotFound.Errorf("You have no game %d.", id)
	} else if err != nil {
		return g, err
	}
	g.NeedsStudio = gs.table.generative[g.Phase]
	rounds, err := sqlrows.Collect(ctx, tx, func(r *meridians.GameRound) []any {
		return []any{&r.Stream, &g.dealt, &r.Thesis, &r.Call, &r.Stake, &r.Odds, &r.Outcome, &r.Narration, &r.Payout}
	}, `SELECT stream, dealt, thesis, call, stake, odds, outcome, narration, payout
		FROM game_rounds WHERE game_id = $1 AND number <= $2 ORDER BY number`, id, g.Round)
	g.History = rounds
	return g, err
}

// save stores a game and the last round of its history.
func save(ctx context.Context, tx *sql.Tx, g game) error {
	r := g.History[len(g.History)-1]
	if _, err := tx.ExecContext(ctx, `UPDATE game_rounds SET thesis = $3, call = $4, stake = $5, odds = $6, outcome = $7, narration = $8, payout = $9
		WHERE game_id = $1 AND number = $2`, g.ID, len(g.History), r.Thesis, r.Call, r.Stake, r.Odds, r.Outcome, r.Narration, r.Payout); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `UPDATE games SET phase = $2, round = $3, chips = $4 WHERE id = $1`, g.ID, g.Phase, g.Round, g.Chips)
	return err
}

// GameStart deals every round from the record's open streams, at their present beliefs.
func (gs *Games) GameStart(ctx context.Context, args meridians.GameStartArgs) (meridians.Game, meridians.GameStartDelta, error) {
	loop, err := gs.records.ReadLoop(ctx, meridians.ReadLoopArgs{RecordID: args.RecordID})
	if err == nil && len(loop.Open) == 0 {
		err = waymark.Conflict.Errorf("Record %d has no open stream to play on.", args.RecordID)
	}
	if err != nil {
		return meridians.Game{}, meridians.GameStartDelta{}, err
	}
	seed := rand.Int64()
	if args.Seed != nil {
		seed = *args.Seed
	}
	var g game
	err = gs.db.Tx(ctx, func(tx *sql.Tx) (err error) {
		if err := tx.QueryRowContext(ctx, `INSERT INTO games (owner, record_id, phase, round, rounds, chips, seed) VALUES ($1, $2, $3, 1, $4, $5, $6) RETURNING id`,
			owner(ctx), args.RecordID, gs.table.start(), args.Rounds, startingChips, seed).Scan(&g.ID); err != nil {
			return err
		}
		for i := range int(args.Rounds) {
			stream := loop.Open[i%len(loop.Open)]
			if _, err := tx.ExecContext(ctx, `INSERT INTO game_rounds (game_id, number, stream, dealt) VALUES ($1, $2, $3, $4)`, g.ID, i+1, stream.Name, stream.Belief); err != nil {
				return err
			}
		}
		g, err = gs.load(ctx, tx, g.ID)
		return err
	})
	return g.Game, meridians.GameStartDelta{Created: g.ID}, err
}

// GameRead returns a game.
func (gs *Games) GameRead(ctx context.Context, args meridians.GameReadArgs) (meridians.Game, error) {
	var g game
	err := gs.db.Read(ctx, func(tx *sql.Tx) (err error) {
		g, err = gs.load(ctx, tx, args.GameID)
		return err
	})
	return g.Game, err
}

// GameList returns a page of games.
func (gs *Games) GameList(ctx context.Context, args meridians.GameListArgs) (page meridians.GameListResult, err error) {
	rows, err := sqlrows.Collect(ctx, gs.db, func(g *meridians.GameBrief) []any {
		return []any{&g.ID, &g.RecordID, &g.Phase, &g.Round, &g.Rounds, &g.Chips}
	}, `SELECT id, record_id, phase, round, rounds, chips FROM games
		WHERE owner = $1 AND ($2 = '' OR id < CAST($2 AS INTEGER)) ORDER BY id DESC LIMIT $3`, owner(ctx), args.Cursor, args.Limit+1)
	if err != nil {
		return page, err
	}
	page.Items, page.NextCursor = waymark.Cut(rows, args.Limit, func(g meridians.GameBrief) string { return fmt.Sprint(g.ID) })
	return page, nil
}
