package plane

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	api "github.com/waymark/waymark/generated/meridians-central"
	"github.com/waymark/waymark/runtime/store"
	_ "github.com/waymark/waymark/runtime/store/sqlite"
	"github.com/waymark/waymark/runtime/waymark"
)

func seeded(t *testing.T) *Plane {
	t.Helper()
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "a store?.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	p, err := Open(t.Context(), db)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := p.Seed(t.Context()); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestConsoleReads(t *testing.T) {
	p := seeded(t)
	for query, want := range map[string]string{
		"\ufeff-- how many; all\r\nselect count(*) FROM Listings;\r\n":  `[[52]]`,
		`SELECT ';', 'it''s' /* ; */ AS "a;b"`:                          `[[";","it's"]]`,
		`VALUES (NULL, 1.5, x'00ff', 9e999, 9007199254740993)`:          `[[null,1.5,"AP8=","+Inf",9007199254740993]]`,
		`SELECT id FROM listings WHERE id < 4 ORDER BY id DESC -- last`: `[[3],[2],[1]]`,
		`WITH mine AS (SELECT 1) SELECT count(*) FROM mine`:             `[[1]]`,
	} {
		result, err := p.AdminSQL(t.Context(), api.AdminSQLArgs{SQL: query})
		if got, _ := json.Marshal(result.Rows); err != nil || string(got) != want {
			t.Errorf("%s: got %s (%v), want %s", query, got, err, want)
		}
	}
}

func TestConsoleRefuses(t *testing.T) {
	p, dir := seeded(t), t.TempDir()
	file := filepath.Join(dir, "other.db")
	for _, query := range []string{
		`DELETE FROM listings`,
		`WITH a AS (SELECT 1) DELETE FROM listings RETURNING id`,
		`SELECT 1; SELECT 2`,
		"SELECT 1 '\x00'",
		`ATTACH '` + file + `' AS other`,
		`SELECT 1; ATTACH '` + file + `' AS other`,
		`VACUUM INTO '` + file + `'`,
		`PRAGMA user_version = 7`,
		`SELECT file FROM pragma_database_list`,
		`SELECT * FROM waymark_versions`,
		`SELECT count(*) FROM store.central_listings`,
		`SELECT content FROM parts`,
		`SELECT zeroblob(1000000)`,
		`-- nothing`,
		`SELECT 1) UNION SELECT * FROM (SELECT 2`,
		`SELECT $a`,
	} {
		if _, err := p.AdminSQL(t.Context(), api.AdminSQLArgs{SQL: query}); !errors.Is(err, waymark.InvalidArgument) {
			t.Errorf("%s: got %v, want invalid_argument", query, err)
		}
	}
	if made, err := os.ReadDir(dir); err != nil || len(made) > 0 {
		t.Errorf("the console made %v (%v)", made, err)
	}
}

func TestConsoleBounds(t *testing.T) {
	p := seeded(t)
	const endless = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) `
	for query, rows := range map[string]int{`SELECT i FROM n`: consoleRows, `SELECT hex(zeroblob(5000)) FROM n`: 3} {
		if result, err := p.AdminSQL(t.Context(), api.AdminSQLArgs{SQL: endless + query}); err != nil || len(result.Rows) != rows || !result.Truncated {
			t.Errorf("%s: got %d rows, truncated %v (%v); want %d, truncated", query, len(result.Rows), result.Truncated, err, rows)
		}
	}
	// The first row comes at once, and the second never.
	if _, err := p.AdminSQL(t.Context(), api.AdminSQLArgs{SQL: endless + `SELECT i FROM n WHERE i < 2`}); !errors.Is(err, waymark.Timeout) {
		t.Errorf("got %v, want timeout", err)
	}
}

func FuzzSoleSelect(f *testing.F) {
	f.Add("/* a */ SELECT ';' -- b\n;")
	f.Add("with [;")
	f.Fuzz(func(t *testing.T, text string) {
		statement, ok := soleSelect(text)
		if !ok {
			return
		}
		if again, ok := soleSelect(statement); !ok || again != statement || !strings.Contains(text, statement) {
			t.Errorf("%q gave %q, and that %q", text, statement, again)
		}
	})
}
