package bad

surface: {name: "bad", version: "1.0.0"}

specs: start: {kind: "query", summary: "Start here.", entyr: true}
specs: next: {kind: "query", summary: "Go on.", nextMoves: [{query: "strat", when: "always"}]}
