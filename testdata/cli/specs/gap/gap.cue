package gap

surface: {name: "gap", version: "1.0.0"}

specs: start: {kind: "query", summary: "Start here.", entry: true}
specs: hidden: {kind: "query", summary: "Nothing leads here."}
