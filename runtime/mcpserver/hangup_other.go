//go:build !unix

package mcpserver

import "io"

// hungUp reports false, since on this system only a write tells that a reader has gone.
func hungUp(io.Writer) bool { return false }
