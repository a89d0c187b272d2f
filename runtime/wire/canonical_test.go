package wire_test

import (
	"os"
	"strings"
	"testing"

	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/constructs"
)

// Cursors and tokens are sealed for arguments as they are written back. Each pair of
// lines in the file is a value, and what the first release wrote for it as free JSON.
func TestFreeJSONIsWrittenAsTheFirstReleaseWroteIt(t *testing.T) {
	f := constructs.Start(t)
	for pair := range strings.SplitSeq(strings.TrimSpace(string(caller.Must(os.ReadFile("testdata/canonical.txt")))), "\n\n") {
		sent, want, _ := strings.Cut(pair, "\n")
		f.Equal(string(f.Call("echo", `{"free":`+sent+`}`).Result), `{"free":`+want+`}`)
	}
}
