package bearer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/runtime/waymark"
)

// OIDCPrefix begins the id of every caller that an issuer vouches for, and of no other.
const OIDCPrefix = "oidc:"

// CheckScopes refuses a scope that the surface does not declare.
func CheckScopes(def *waymark.Definition, scopes []string) error {
	known := make([]string, len(def.Scopes))
	for i, scope := range def.Scopes {
		known[i] = scope.ID
	}
	for _, scope := range scopes {
		if !slices.Contains(known, scope) {
			return fmt.Errorf("there is no scope %q; the scopes are: %s", scope, cmp.Or(strings.Join(known, ", "), "none"))
		}
	}
	return nil
}
