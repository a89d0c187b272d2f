package convert

import "github.com/waymark/waymark/schema/importer/internal/source"

// The rules of the notes on requests and schemas.
const (
	ruleNotImported = "not-imported"
	ruleUnchecked   = "unchecked-constraint"
	ruleWidened     = "widened-union"
	ruleTooLarge    = "oversized-schema"
	ruleStyle       = "unsupported-style"
	ruleMedia       = "unused-media-type"
)

// note tells the user of something that the document says at a node and the spec does not.
// The rule is a stable id, which docs/import-notes.md lists.
func (c *converter) note(at source.Node, rule, format string, args ...any) {
	c.api.Notes.Warnf(at.Pos(), rule, format, args...)
}

// noteUnread names the parts of a document for which a spec has no place.
func (c *converter) noteUnread(sites []site) {
	for _, key := range []string{"webhooks", "x-webhooks"} {
		for name, hook := range c.doc.Get(key).Members() {
			c.note(hook, ruleNotImported, "the webhook %.100q is not imported, since the API sends it", name)
		}
	}
	for _, s := range sites {
		for name, callback := range s.node.Get("callbacks").Members() {
			c.note(callback, ruleNotImported, "the callback %.100q is not imported, since the API sends it", name)
		}
	}
}
