package convert

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/ids"
	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

// site is where a document declares an operation.
type site struct {
	method, path string
	node, item   source.Node
	id           string
}

// methods lists those that are keys of a path item. OpenAPI 3.2 puts any other under additionalOperations.
var methods = []string{"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE", "TRACE", "QUERY"}

// sendable lists the methods that the language lets an upstream spec send.
var sendable = strings.Fields("GET HEAD OPTIONS POST PUT PATCH DELETE QUERY SEARCH REPORT LIST PROPFIND PROPPATCH MKCOL COPY MOVE LOCK UNLOCK LINK UNLINK MERGE PURGE")

func (c *converter) sites() []site {
	var sites []site
	for path, written := range c.doc.Get("paths").Members() {
		if strings.HasPrefix(path, "x-") {
			continue
		}
		item, err := written.Follow()
		if err != nil {
			c.skip(written, path, err)
			continue
		}
		add := func(method string, node source.Node) {
			// The standard has no reference here, but documents in many files often do.
			if target, err := node.Follow(); err != nil {
				c.skip(node, method+" "+path, err)
			} else {
				sites = append(sites, site{method: method, path: path, node: target, item: item})
			}
		}
		for key, node := range item.Members() {
			if method := strings.ToUpper(key); slices.Contains(methods, method) {
				add(method, node)
			}
		}
		for key, node := range item.Get("additionalOperations").Members() {
			add(strings.ToUpper(key), node)
		}
	}
	return sites
}

// named returns what the id of the operation at a site is made from.
func (s site) named() ids.Operation {
	return ids.Operation{Method: s.method, Path: s.path, OperationID: s.node.Get("operationId").Str(), Summary: brief(s.node.Get("summary").Str(), maxSummary)}
}

// chooseIDs gives an id to each site whose method can be sent.
func (c *converter) chooseIDs(sites []site, folder ids.Folder) {
	const maxTool, maxID = 64, 48
	name := c.api.Name
	folder.Taken = append(slices.Clone(folder.Taken), "agent")
	widest := model.Surface{Name: name, Catalog: model.Catalog{Generic: true, Script: true}}
	for _, tool := range widest.BuiltinNames() {
		folder.Taken = append(folder.Taken, tool, tool[len(name)+1:])
	}
	var ops []ids.Operation
	var chosenFor []*site
	for i, s := range sites {
		if slices.Contains(sendable, s.method) {
			ops, chosenFor = append(ops, s.named()), append(chosenFor, &sites[i])
		}
	}
	for i, id := range ids.Choose(ops, folder, min(maxID, maxTool-len(name)-1)) {
		chosenFor[i].id = id
	}
}
