package mcpserver

import (
	"bytes"
	"context"

	"github.com/waymark/waymark/runtime/waymark"
)

// splicedKey holds the server whose transport calls spliceTools. The SDK then
// answers tools/list with no tools, which spares it decoding and encoding them all.
type splicedKey struct{}

// spliceTools fills the empty list in an encoded answer to tools/list. It leaves an error as it is.
func spliceTools(ctx context.Context, srv *waymark.Server, answer []byte) []byte {
	const opening = `"tools":[`
	before, after, found := bytes.Cut(answer, []byte(opening+"]"))
	if !found {
		return answer
	}
	tools, _ := srv.Tools(ctx) // had it failed, the answer would be an error
	size := len(answer) + len("\n")
	for _, tool := range tools {
		size += len(tool.JSON) + len(",")
	}
	filled := append(append(make([]byte, 0, size), before...), opening...)
	for i, tool := range tools {
		if i > 0 {
			filled = append(filled, ',')
		}
		filled = append(filled, tool.JSON...)
	}
	return append(append(filled, ']'), after...)
}
