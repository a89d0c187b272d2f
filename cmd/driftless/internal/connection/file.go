// Package connection calls the HTTP services that a connections file declares, and no others.
package connection

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark/runtime/config"
)

// Connection is one service.
type Connection struct {
	Provider       string      `json:"provider"`
	Title          string      `json:"title"`
	BaseURL        string      `json:"base_url"`
	Credential     *Credential `json:"credential"`
	TimeoutSeconds float64     `json:"timeout_seconds"`
	Operations     []Operation `json:"operations"`
}

// Credential says which variable holds a secret, and where a request carries it.
type Credential struct {
	Env    string `json:"env"`
	Header string `json:"header"` // without one, the secret is a bearer token
}

// Operation is one call that a service takes.
type Operation struct {
	ID      string   `json:"id"`
	Summary string   `json:"summary"`
	Method  string   `json:"method"`
	Path    string   `json:"path"` // a whole segment may be a {name}
	Query   []string `json:"query"`
}

// Required returns the names in the path.
func (op Operation) Required() (names []string) {
	for segment := range strings.SplitSeq(op.Path, "/") {
		if name, ok := placeholder(segment); ok && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func placeholder(segment string) (name string, ok bool) {
	return strings.Trim(segment, "{}"), strings.HasPrefix(segment, "{")
}

const (
	defaultTimeout = 10
	maxTimeout     = 120
	maxText        = 200
	maxParams      = 16
)

var (
	slug      = regexp.MustCompile(`^[a-z0-9][a-z0-9_.-]{0,63}$`)
	plainName = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)
	variable  = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	template  = regexp.MustCompile(`^(/([A-Za-z0-9_.~:@,=+$-]*|\{[A-Za-z0-9_.-]{1,64}\}))+$`)
	methods   = []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}
)

const slugRule = "must be 1 to 64 of a-z, 0-9 and _ . -"

// Parse reads and checks a connections file, and fills in its defaults.
func Parse(data []byte) ([]Connection, error) {
	file, err := config.Decode[struct {
		Format      int          `json:"format"`
		Connections []Connection `json:"connections"`
	}](data)
	if file.Format > 1 || err == nil && file.Format != 1 {
		return nil, fmt.Errorf(`its format is %d, and this program reads "format": 1`, file.Format)
	}
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for i := range file.Connections {
		c := &file.Connections[i]
		if err := c.check(); err != nil {
			return nil, fmt.Errorf("connections[%d].%w", i, err)
		}
		if seen[c.Provider] {
			return nil, fmt.Errorf("connections[%d].provider: %s is there twice", i, c.Provider)
		}
		seen[c.Provider] = true
	}
	return file.Connections, nil
}

func (c *Connection) check() error {
	c.Title, c.TimeoutSeconds = cmp.Or(c.Title, c.Provider), cmp.Or(c.TimeoutSeconds, defaultTimeout)
	c.BaseURL = strings.TrimRight(strings.TrimSpace(c.BaseURL), "/")
	base, err := url.Parse(c.BaseURL)
	switch {
	case !slug.MatchString(c.Provider):
		return errors.New("provider: " + slugRule)
	case utf8.RuneCountInString(c.Title) > maxText:
		return fmt.Errorf("title: must have at most %d characters", maxText)
	case err != nil || base.Scheme != "https" && base.Scheme != "http" || base.Hostname() == "" || base.User != nil || strings.ContainsAny(c.BaseURL, "?#"):
		return errors.New("base_url: must be an http or https URL with no user, query or fragment")
	case c.TimeoutSeconds < 0 || c.TimeoutSeconds > maxTimeout:
		return fmt.Errorf("timeout_seconds: must be above 0 and at most %d", maxTimeout)
	case c.Credential == nil:
	case !variable.MatchString(c.Credential.Env):
		return errors.New("credential.env: must be the name of an environment variable")
	case c.Credential.Header != "" && !plainName.MatchString(c.Credential.Header):
		return errors.New("credential.header: must be the name of a header")
	case base.Scheme == "http" && !loopback(base.Hostname()):
		return errors.New("base_url: must be https, or this computer, to carry a credential")
	}
	seen := map[string]bool{}
	for i := range c.Operations {
		op := &c.Operations[i]
		if err := op.check(); err != nil {
			return fmt.Errorf("operations[%d].%w", i, err)
		}
		if seen[op.ID] {
			return fmt.Errorf("operations[%d].id: %s is there twice", i, op.ID)
		}
		seen[op.ID] = true
	}
	return nil
}

func loopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && addr.IsLoopback()
}

func (op *Operation) check() error {
	op.Method = strings.ToUpper(op.Method)
	required := op.Required()
	switch {
	case !slug.MatchString(op.ID):
		return errors.New("id: " + slugRule)
	case utf8.RuneCountInString(op.Summary) > maxText:
		return fmt.Errorf("summary: must have at most %d characters", maxText)
	case !slices.Contains(methods, op.Method):
		return errors.New("method: must be one of " + strings.Join(methods, ", "))
	case len(op.Path) > maxText || !template.MatchString(op.Path) || strings.Contains(op.Path+"/", "/../"):
		return fmt.Errorf("path: must be like /repos/{owner}/issues, in at most %d characters, each {name} a whole segment", maxText)
	case len(required)+len(op.Query) > maxParams:
		return fmt.Errorf("query: with the path it must have at most %d names", maxParams)
	}
	for _, name := range op.Query {
		if !plainName.MatchString(name) || slices.Contains(required, name) {
			return fmt.Errorf("query: %q must be letters, digits and _ . -, and not in the path too", name)
		}
	}
	return nil
}
