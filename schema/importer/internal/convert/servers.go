package convert

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

func (c *converter) serverURL() string {
	if host := c.doc.Get("host").Str(); host != "" {
		schemes := c.doc.Get("schemes").Strs()
		if len(schemes) == 0 || slices.Contains(schemes, "https") {
			schemes = []string{"https"}
		}
		return schemes[0] + "://" + host + c.doc.Get("basePath").Str()
	}
	if servers := c.doc.Get("servers").Items(); len(servers) > 0 {
		return addressOf(servers[0])
	}
	return c.doc.Get("basePath").Str()
}

// addressOf returns a server's URL, with the default of each variable.
func addressOf(server source.Node) string {
	url := server.Get("url").Str()
	for name, variable := range server.Get("variables").Members() {
		url = strings.ReplaceAll(url, "{"+name+"}", variable.Get("default").Str())
	}
	return url
}

// readServer gives an operation the server that it or its path names, unless the document's own is among those.
func (c *converter) readServer(op *draft.Operation, s site) {
	const ruleServer = "own-server"
	servers := s.node.Get("servers").Items()
	if len(servers) == 0 {
		servers = s.item.Get("servers").Items()
	}
	tidy := func(address string) string { return strings.TrimRight(brief(address, maxDoc), "/") }
	main := tidy(c.api.Service.URL)
	if len(servers) == 0 || slices.ContainsFunc(servers, func(n source.Node) bool {
		return n.Get("url").Exists() && strings.EqualFold(tidy(addressOf(n)), main)
	}) {
		return
	}
	if !servers[0].Get("url").Exists() {
		c.note(servers[0], ruleServer, "this server has no url, so %s %.100s goes to the base URL", s.method, s.path)
		return
	}
	address := tidy(addressOf(servers[0]))
	if c.access.servers[address] == "" {
		usual := idWords("http https www " + main)
		own := slices.DeleteFunc(idWords(address), func(word string) bool { return slices.Contains(usual, word) })
		id := c.access.claimID(own[:min(len(own), 2)], "server")
		c.access.servers[address] = id
		stem := strings.ToUpper(strings.ReplaceAll(c.api.Name, "-", "_") + "_upstream_" + id)
		c.note(servers[0], ruleServer, "the operations of the server %.200s are refused until %s_URL is set; its token is %[2]s_TOKEN", address, stem)
	}
	op.Upstream.Server = model.Server{ID: c.access.servers[address], URL: address}
}

var notInID = regexp.MustCompile(`[^A-Za-z0-9]+`)

func idWords(text string) []string { return naming.LowerWords(notInID.ReplaceAllString(text, " ")) }

// claimID returns an id that no other server or credential has.
func (a *access) claimID(words []string, kind string) string {
	const maxLength = 40
	if n := len(words); n > 1 && words[n-1] == "token" { // its variable ends in _TOKEN anyway
		words = words[:n-1]
	}
	id := strings.Join(words, "_")
	if id == "" || id == "token" || len(id) > maxLength {
		id = kind
	} else if unicode.IsDigit(rune(id[0])) {
		id = kind + "_" + id
	}
	free := id
	for n := 2; a.ids[free]; n++ {
		free = fmt.Sprint(id, n)
	}
	a.ids[free] = true
	return free
}
