package talk

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark/testdata/offered"

	"example.com/bench/forge"
)

// largestPage is the most rows that Gitea gives at once.
const largestPage = 50

// bridge is the peer's agent. It has a tool for each operation of the
// Swagger document, and a tool answers with the body of the API's reply.
type bridge struct {
	conversation
	server     *forge.Server
	operations map[string]operation // by id, in lower case
}

type operation struct {
	OperationID, Summary, Description string
	Parameters                        []object
	method, path                      string
}

// ThroughBridge does the tasks as the peer.
func ThroughBridge(server *forge.Server) (Bill, error) {
	var document struct {
		Paths       map[string]map[string]operation
		Definitions map[string]object
	}
	if err := json.Unmarshal(server.Document, &document); err != nil {
		return nil, err
	}
	b := &bridge{conversation{task: Opening}, server, map[string]operation{}}
	for route, methods := range document.Paths {
		for method, op := range methods {
			op.method, op.path = strings.ToUpper(method), route
			b.operations[strings.ToLower(op.OperationID)] = op
			b.count(ToolList, compact(op.tool(document.Definitions)))
		}
	}
	return b.hold(server, func(p play) []string { return p.calls(b) })
}

// tool returns the least that a bridge lists: a name, a description, and one
// schema of the parameters and the members of the body. It has no output schema.
func (op operation) tool(definitions map[string]object) object {
	properties, required := object{}, []any{}
	for _, p := range op.Parameters {
		schema := maps.Clone(p)
		maps.DeleteFunc(schema, func(key string, _ any) bool {
			return slices.Contains([]string{"name", "in", "required", "collectionFormat"}, key)
		})
		if p["in"] == "body" {
			schema, _ = inline(p["schema"], definitions, nil).(object)
		}
		if members, ok := schema["properties"].(object); ok {
			maps.Copy(properties, members)
			names, _ := schema["required"].([]any)
			required = append(required, names...)
		} else if properties[fmt.Sprint(p["name"])] = schema; p["required"] == true {
			required = append(required, p["name"])
		}
	}
	input := object{"type": "object", "properties": properties}
	if len(required) > 0 {
		input["required"] = required
	}
	return object{"name": op.OperationID, "description": strings.TrimSpace(op.Summary + "\n" + op.Description), "inputSchema": input}
}

// inline puts definitions in place of references, other than those that it is within, and drops extensions.
func inline(schema any, definitions map[string]object, within []string) any {
	members, ok := schema.(object)
	if !ok {
		return schema
	}
	if ref, ok := members["$ref"].(string); ok {
		if slices.Contains(within, ref) {
			return object{"type": "object"}
		}
		return inline(definitions[path.Base(ref)], definitions, append(within, ref))
	}
	inlined := object{}
	for key, member := range members {
		if !strings.HasPrefix(key, "x-") {
			inlined[key] = inline(member, definitions, within)
		}
	}
	return inlined
}

func (b *bridge) operation(s step) operation { return b.operations[strings.ReplaceAll(s.id, "_", "")] }

// place returns where an argument goes: "path", "query" or "body".
func (op operation) place(name string) any {
	for _, p := range op.Parameters {
		if p["name"] == name {
			return p["in"]
		}
	}
	return "body"
}

func (b *bridge) one(s step) row {
	if b.err != nil {
		return row{}
	}
	op := b.operation(s)
	route, query, members := op.path, url.Values{}, object{}
	for name, value := range s.args {
		switch op.place(name) {
		case "path":
			route = strings.Replace(route, "{"+name+"}", url.PathEscape(fmt.Sprint(value)), 1)
		case "query":
			query.Set(name, fmt.Sprint(value))
		default:
			members[name] = value
		}
	}
	var reply []byte
	reply, b.err = b.server.Send(op.method+" "+route+"?"+query.Encode(), []byte(compact(members)))
	b.count(requests, op.OperationID+compact(s.args))
	b.count(results, strings.TrimSpace(string(reply)))
	return row{offered.Parse(reply)}
}

// all reads the largest pages until one is short.
func (b *bridge) all(s step) (rows []row) {
	if b.operation(s).place("page") != "query" {
		return b.one(s).rows("[*]")
	}
	for page := 1; len(rows) == (page-1)*largestPage; page++ {
		rows = append(rows, b.one(s.with("limit", largestPage).with("page", page)).rows("[*]")...)
	}
	return rows
}
