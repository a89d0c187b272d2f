// Package storetest runs a test against an empty store of each kind. It links both drivers.
package storetest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/store"
	_ "github.com/waymark/waymark/runtime/store/postgres" // the driver
	_ "github.com/waymark/waymark/runtime/store/sqlite"   // the driver
)

// Each runs test as the subtests "sqlite" and "postgres", each with the location
// of an empty store. The second gets a schema of its own in the database whose
// URL is in WAYMARK_TEST_POSTGRES. Without that variable it is skipped, or
// fails if WAYMARK_REQUIRE_TOOLS is 1.
func Each(t *testing.T, test func(t *testing.T, location string)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, filepath.Join(t.TempDir(), "store.db")) })
	t.Run("postgres", func(t *testing.T) { test(t, freshSchema(t)) })
}

func freshSchema(t *testing.T) string {
	t.Helper()
	const missing = "set WAYMARK_TEST_POSTGRES to a postgres:// URL to test on PostgreSQL"
	location := os.Getenv("WAYMARK_TEST_POSTGRES")
	if location == "" && os.Getenv("WAYMARK_REQUIRE_TOOLS") != "1" {
		t.Skip(missing)
	}
	u, err := url.Parse(location)
	if err != nil || !strings.HasPrefix(u.Scheme, "postgres") {
		t.Fatal(missing)
	}
	db, err := store.Open(t.Context(), location)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	schema := "waymark_test_" + strings.ToLower(rand.Text())
	if _, err := db.ExecContext(t.Context(), "CREATE SCHEMA "+schema); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _, err := db.ExecContext(context.Background(), "DROP SCHEMA "+schema+" CASCADE"); err != nil {
			t.Errorf("dropping the test's schema: %v", err)
		}
	})
	u.RawQuery = strings.TrimPrefix(u.RawQuery+"&search_path="+schema, "&")
	return u.String()
}
