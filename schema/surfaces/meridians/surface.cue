// Meridians: records of evidence that loops fold into beliefs and positions, a
// game that is played on them, and a shelf on which they are shared.
package meridians

surface: {
	name:       "meridians"
	version:    "1.0.0"
	summary:    "Keep records of dated evidence, fold them into beliefs, stake positions, and share the records."
	toolPrefix: ""
	defaultScopes: ["director"]
	workingSet: {
		// The focused record. A call that leaves record_id out works on this one.
		record_id?: #RecordID
	}
	fallbackMoves: [
		{query: "describe", when: "to find your bearings"},
		{query: "whats_changed", when: "to catch up"},
	]
	catalog: {generic: true, outputSchemas: "envelope"}
}

scopes: {
	director: {}
	admin: includes: ["director"]
	owner: includes: ["admin"]
}
