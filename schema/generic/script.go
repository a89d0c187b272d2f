package generic

import "github.com/waymark/waymark/schema/model"

// Script returns the tool that runs a script, which a surface may have with or without the others.
func Script(s *model.Surface) Tool {
	return Tool{
		Name: s.ScriptTool(), GoName: "Script", Kind: model.Query, Method: "POST",
		Description: "Count, filter or join reads in JavaScript; only what you return is sent. code is a function body. " +
			"call(id,args) gives a read's result; rows(id,args) iterates all pages of a list: return [...rows(id,{})].filter(r=>r.n>1).length",
		Summary: "Run JavaScript over the reads, and answer with what it returns.",
		Args: Args{"ScriptArgs", []Arg{
			{Name: "code", Type: text, Required: true, RouteDoc: "The body of a JavaScript function, which may use call(id, args) and rows(id, args)."},
		}},
		Result: anything,
	}
}

// Served returns the tools of this package that s has, in the order in which they are listed.
func Served(s *model.Surface) (tools []Tool) {
	if s.Catalog.Generic {
		tools = Tools(s)
	}
	if s.Catalog.Script {
		tools = append(tools, Script(s))
	}
	return tools
}
