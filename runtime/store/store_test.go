package store_test

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/store/internal/backend"
	"github.com/waymark/waymark/runtime/store/storetest"
)

var counter = store.Migration{SQL: `CREATE TABLE counter (n INTEGER); INSERT INTO counter VALUES (0)`}

func open(t *testing.T, location string) *store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), location)
	if err == nil {
		t.Cleanup(func() { _ = db.Close() })
		err = db.Migrate(t.Context(), "test", counter)
	}
	if err != nil {
		t.Fatal(err)
	}
	return db
}

func count(t *testing.T, q interface{ QueryRow(string, ...any) *sql.Row }) (n int) {
	t.Helper()
	if err := q.QueryRow(`SELECT sum(n) FROM counter`).Scan(&n); err != nil {
		t.Error(err)
	}
	return n
}

func TestPoolsMigrateAndWriteAtOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location string) {
		var all sync.WaitGroup
		for range 4 {
			all.Go(func() {
				db := open(t, location)
				for range 5 {
					if err := db.Tx(t.Context(), func(tx *sql.Tx) error {
						_, err := tx.Exec(`UPDATE counter SET n = $2 + CAST($1 AS INTEGER) * 2`, 1, count(t, tx))
						return err
					}); err != nil {
						t.Error(err)
					}
				}
			})
		}
		all.Wait()
		if n := count(t, open(t, location)); n != 40 {
			t.Errorf("got %d, want 40", n)
		}
	})
}

func TestMigrateIsAtomicAndRefusesANewerStore(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location string) {
		db, step := open(t, location), store.Migration{SQL: `UPDATE counter SET n = n + 1`, Postgres: `UPDATE counter SET n = n + 2`}
		if err := db.Migrate(t.Context(), "test", counter, step, store.Migration{SQL: "nonsense"}); err == nil || !strings.Contains(err.Error(), "step 3") {
			t.Errorf("got %v", err)
		}
		want := map[store.Dialect]int{store.SQLite: 1, store.Postgres: 2}[db.Dialect()]
		if err := db.Migrate(t.Context(), "test", counter, step); err != nil || count(t, db) != want {
			t.Errorf("got %d, %v", count(t, db), err)
		}
		if err := db.Migrate(t.Context(), "test", counter); err == nil || !strings.Contains(err.Error(), "newer") {
			t.Errorf("got %v", err)
		}
	})
}

func TestReadIsASnapshotAndAFailedTxLeavesNothing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location string) {
		db, failure := open(t, location), errors.New("no")
		add := func(outcome error) error {
			return db.Tx(t.Context(), func(tx *sql.Tx) error {
				_, err := tx.Exec(`UPDATE counter SET n = n + 1`)
				return errors.Join(err, outcome)
			})
		}
		err := db.Read(t.Context(), func(tx *sql.Tx) error {
			if before, err := count(t, tx), add(nil); err != nil || count(t, tx) != before {
				t.Errorf("the snapshot moved, or: %v", err)
			}
			return add(failure)
		})
		if !errors.Is(err, failure) || count(t, db) != 1 {
			t.Errorf("got %d, %v", count(t, db), err)
		}
	})
}

func TestWorkingSets(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location string) {
		db, ctx := open(t, location), t.Context()
		a, errA := store.WorkingSets(ctx, db, "a")
		b, errB := store.WorkingSets(ctx, db, "b")
		if err := errors.Join(errA, errB, a.Save(ctx, "", []byte(`{}`)), a.Save(ctx, "", []byte(`{"k":"值"}`))); err != nil {
			t.Fatal(err)
		}
		own, errA := a.Load(ctx, "")
		other, errB := b.Load(ctx, "")
		if err := errors.Join(errA, errB); err != nil || string(own) != `{"k":"值"}` || other != nil {
			t.Errorf("got %s, %s, %v", own, other, err)
		}
	})
}

func TestSQLiteFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a b#c%41", "数据?mode=ro&x.db")
	var settings string
	err := open(t, path).QueryRow(`SELECT journal_mode || synchronous || foreign_keys FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys`).Scan(&settings)
	if _, missing := os.Stat(path); err != nil || missing != nil || settings != "wal21" {
		t.Errorf("got %q, %v, %v", settings, err, missing)
	}
}

func TestWhatIsNoPathMakesNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, location := range []string{
		"host=db user=app password=hunter2", "password=hunter2://x", " HOST = db PASSWORD=hunter2", "Data Source=db;Pwd=hunter2", "dbname=app",
		"file:x.db?mode=ro", "FILE:x.db", "sqlite:x.db", "data/x.db?mode=ro", ":MEMORY:", "~/x.db", `"postgres://u:hunter2@h/db"`,
		"jdbc:postgresql://h/db?password=hunter2", "postgres:/u:hunter2@h/db", "u:hunter2@tcp(h)/db", "db:5432/app", "MySQL://u:hunter2@h/db",
	} {
		_, err := store.Open(t.Context(), location)
		if made, _ := os.ReadDir("."); err == nil || len(made) > 0 || strings.Contains(err.Error(), "hunter2") {
			t.Fatalf("%s: got %v and the files %v", location, err, made)
		}
	}
	for _, location := range []string{"x.db", "my data/a=b@c.db", "./file:x.db", "file:x.db"} { // the last is by then a file
		open(t, location)
	}
}

func TestOpenErrors(t *testing.T) {
	nowhere := "postgres://u:hunter2@/db?host=" + t.TempDir()
	for location, want := range map[string]string{
		"": "no store", t.TempDir(): "folder", "mysql://u:hunter2@h/db": "not a mysql:// URL", nowhere: "opening the PostgreSQL store",
		nowhere + "&connect_timeout=odd": "not valid", "postgres://u:hunter2%zz@h/db": "percent-encode", "postgres://u:1/hunter2@h/db": "percent-encode",
	} {
		if _, err := store.Open(t.Context(), location); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", location, err)
		}
	}
	linked := backend.Postgres
	defer func() { backend.Postgres = linked }()
	backend.Postgres = nil
	if _, err := store.Open(t.Context(), nowhere); err == nil || !strings.Contains(err.Error(), `runtime/store/postgres"`) {
		t.Errorf("got %v", err)
	}
}
