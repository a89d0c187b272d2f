package postgres

import (
	"database/sql"
	"fmt"
	"testing"

	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/testdata/fixtures/caller"
)

var counter = store.Migration{SQL: `CREATE TABLE counter (n INTEGER); INSERT INTO counter VALUES (0)`}

const increment = `UPDATE counter SET n = n + 1`

func TestRestart(t *testing.T) {
	s, ctx := start(t), t.Context()
	db := s.open("owner")
	if err := db.Migrate(ctx, "test", counter); err != nil {
		t.Fatal(err)
	}
	for round, mode := range []string{"fast", "immediate"} {
		for range 2 { // fill the pool with connections that have just been used again
			var held []*sql.Conn
			for range 10 {
				held = append(held, caller.Must(db.Conn(ctx)))
			}
			for _, conn := range held {
				_ = conn.Close()
			}
		}
		runs := 0
		err := db.Tx(ctx, func(tx *sql.Tx) error {
			runs++
			_, err := tx.ExecContext(ctx, increment)
			s.control("restart", "-m", mode)
			return err
		})
		if err == nil || runs != 1 {
			t.Errorf("a write that a restart cut off ran %d times, and gave %v", runs, err)
		}
		for range 30 {
			var n int
			if err := db.QueryRowContext(ctx, `SELECT n FROM counter`).Scan(&n); err != nil || n != round {
				t.Errorf("after a %s restart: got %d, %v", mode, n, err)
			}
		}
		caller.Must(db.ExecContext(ctx, increment))
	}
}

func TestARoleThatMayNotCreate(t *testing.T) {
	s, ctx := start(t), t.Context()
	owner := s.open("owner")
	caller.Must(owner.ExecContext(ctx, `REVOKE CREATE ON SCHEMA public FROM PUBLIC; CREATE ROLE app LOGIN;
		ALTER DEFAULT PRIVILEGES GRANT SELECT, INSERT, UPDATE, DELETE ON TABLES TO app`))
	app := s.open("app")
	const advice = "start once as a role that may create and alter tables"
	_, err := store.Ledger(ctx, app)
	caller.Contains(t, fmt.Sprint(err), advice)

	for _, db := range []*store.DB{owner, app} {
		caller.Must(store.Ledger(ctx, db))
		if err := caller.Must(store.WorkingSets(ctx, db, "test")).Save(ctx, "", []byte(`{}`)); err != nil {
			t.Error(err)
		}
	}
	caller.Contains(t, fmt.Sprint(app.Migrate(ctx, "test", counter)), advice)
}
