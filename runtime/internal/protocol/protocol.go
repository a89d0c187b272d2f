// Package protocol names the MCP versions, without linking the SDK. Versions
// are dates, so they compare as strings.
package protocol

// FirstStateless is the first version with no handshake.
const FirstStateless = "2026-07-28"

// All returns every version, newest first.
func All() []string {
	return []string{FirstStateless, "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"}
}
