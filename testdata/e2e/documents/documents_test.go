// Package documents tests the importer on the public OpenAPI documents in
// ../shared: that they build and serve, how often an answer offers the call that a
// task needs next, and how often the search finds the operation that a task phrase means.
package documents

import (
	"testing"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/testdata/e2e"
	"github.com/waymark/waymark/testdata/imported"
)

func TestProjects(t *testing.T) { e2e.Scripts(t) }

// surfaces holds each imported document by its name and path, since the largest takes seconds.
var surfaces = map[string]*model.Surface{}

func importOnce(t testing.TB, file, name string) *model.Surface {
	t.Helper()
	if surfaces[name+" "+file] == nil {
		surfaces[name+" "+file] = imported.Surface(t, file, name)
	}
	return surfaces[name+" "+file]
}
