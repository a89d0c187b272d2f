// Package mapview generates map.html: one page, needing nothing else, that draws
// a surface and, when a server shows it, calls its tools.
package mapview

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html"
	"strings"

	"github.com/waymark/waymark/generators"
	"github.com/waymark/waymark/schema/model"
)

// The layout library is @dagrejs/dagre 3.1.5, less its last two comment lines.
//
//go:embed page/*.js page/page.css page/page.html dagre
var assets embed.FS

// scripts are joined in this order, and share one scope.
var scripts = []string{"dom", "words", "surface", "canvas", "moves", "machine", "detail", "client", "form", "console", "main"}

func asset(name string) string {
	data, _ := assets.ReadFile(name)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// Generate returns the map of s.
func Generate(s *model.Surface) (generators.File, error) {
	script := "\n/* dagre\n" + asset("dagre/LICENSE") + "*/\n" + asset("dagre/dagre.min.js")
	for _, name := range scripts {
		script += asset("page/" + name + ".js")
	}
	style := "\n" + asset("page/page.css")
	page := strings.NewReplacer(
		"{{marker}}", generators.Marker,
		"{{title}}", html.EscapeString(s.Name),
		"{{policy}}", "default-src 'none'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; script-src "+digest(script)+"; style-src "+digest(style),
		"{{style}}", style,
		"{{data}}", strings.ReplaceAll(data(s), "<", `\u003c`), // so that no text can end the element
		"{{script}}", script,
	).Replace(asset("page/page.html"))
	return generators.File{Name: generators.MapFile, Data: []byte(page)}, nil
}

// digest names inline content in a content security policy.
func digest(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
