package phrase

import "strings"

// Shorten puts a text on one line and, if that is over the given bytes, ends it with an ellipsis after a whole word.
func Shorten(text string, bytes int) string {
	text = strings.Join(strings.Fields(text), " ")
	if len(text) <= bytes {
		return text
	}
	text = text[:max(bytes, 0)]
	if space := strings.LastIndexByte(text, ' '); space > bytes/2 {
		text = text[:space]
	}
	return strings.ToValidUTF8(text, "") + "…"
}
