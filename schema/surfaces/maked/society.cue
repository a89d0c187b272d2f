// The society: one token, moved by named triggers. Ids, positions, English names
// and edges are facts from riantr/MAKED and riantr/pyroduct (MIT); see NOTICE.
package maked

// It has no otherwise, so a block is worded at run time, in MAKED_SOCIETY's words.
machines: society: {
	name: {en: "The society", zh: "社会"}
	start: "World"
	positions: {
		World: {name: {en: "Lifeworld", zh: "世界"}, meta: _societyPhases.Life}
		Suprasubjective: {name: {en: "Suprasubjectivity", zh: "超体"}, meta: _societyPhases.Language}
		Intersubjective: {name: {en: "Intersubjectivity", zh: "间性"}, meta: _societyPhases.Language}
		Claim: {name: {en: "Validity claim", zh: "主张"}, meta: _societyPhases.Discourse}
		Discourse: {name: {en: "Discourse", zh: "商谈"}, meta: _societyPhases.Discourse}
		Justification: {name: {en: "Justification", zh: "辩护"}, meta: _societyPhases.Discourse}
		Consensus: {name: {en: "Consensus", zh: "共识"}, meta: _societyPhases.Discourse}
		Norm: {name: {en: "Norm", zh: "规范"}, meta: _societyPhases.Rule}
		Gap: {name: {en: "Gap", zh: "缺口"}, meta: _societyPhases.Aporia}
		System: {name: {en: "System", zh: "系统"}, meta: _societyPhases.Instrument}
		Colony: {name: {en: "Colonisation", zh: "殖民"}, meta: _societyPhases.Domination}
		Distortion: {name: {en: "Distorted communication", zh: "扭曲"}, meta: _societyPhases.Domination}
		Reconstruction: {name: {en: "Reconstruction", zh: "重建"}, meta: _societyPhases.Rebuild}
	}
	triggers: {
		SpeakLanguage: name: {en: "Language speaks", zh: "语言自行言说"}
		BuildIntersubjective: name: {en: "Build intersubjectivity", zh: "建立主体间性"}
		RaiseClaims: name: {en: "Raise a validity claim", zh: "提出有效性主张"}
		EnterDiscourse: name: {en: "Enter discourse", zh: "进入商谈"}
		Filter: name: {en: "Filter through discourse", zh: "以商谈筛选"}
		Justify: name: {en: "Justify", zh: "给出理由"}
		Subsume: name: {en: "Subsume", zh: "归入共识"}
		Store: name: {en: "Store", zh: "沉淀"}
		EnactNorm: name: {en: "Enact a norm", zh: "订立规范"}
		LabelPast: name: {en: "Label the past", zh: "给过去定性"}
		DemandThird: name: {en: "Demand a third party", zh: "诉诸第三方"}
		Serve: name: {en: "Serve the lifeworld", zh: "服务生活世界"}
		Expand: name: {en: "Expand", zh: "扩张"}
		Colonize: name: {en: "Colonise the lifeworld", zh: "殖民生活世界"}
		Distort: name: {en: "Distort communication", zh: "扭曲交往"}
		Hinder: name: {en: "Hinder consensus", zh: "阻挠共识"}
		Reconstruct: name: {en: "Reconstruct", zh: "着手重建"}
		Circulate: name: {en: "Circulate", zh: "回流"}
	}
	edges: {
		World: {SpeakLanguage: "Suprasubjective", BuildIntersubjective: "Intersubjective", RaiseClaims: "Claim", Serve: "System"}
		Suprasubjective: {SpeakLanguage: "Suprasubjective", DemandThird: "Gap", RaiseClaims: "Intersubjective"}
		Intersubjective: {RaiseClaims: "Claim", SpeakLanguage: "Suprasubjective"}
		Claim: {RaiseClaims: "Claim", EnterDiscourse: "Discourse"}
		Discourse: {Filter: "Discourse", Justify: "Justification"}
		Justification: {Justify: "Justification", Subsume: "Consensus"}
		Consensus: {Store: "World", EnactNorm: "Norm"}
		Norm: {LabelPast: "Gap"}
		System: {Serve: "World", Expand: "Colony"}
		Colony: {Colonize: "Colony", Distort: "Distortion"}
		Distortion: {Distort: "Distortion", Hinder: "Gap", Reconstruct: "Reconstruction"}
		Gap: {Reconstruct: "Reconstruction"}
		Reconstruction: {Reconstruct: "Reconstruction", Circulate: "World"}
	}
}

_societyPhases: {
	[ID=string]: phase:   ID
	Life: phase_zh:       "生活"
	Language: phase_zh:   "语言"
	Discourse: phase_zh:  "商谈"
	Rule: phase_zh:       "规范"
	Aporia: phase_zh:     "缺口"
	Instrument: phase_zh: "系统"
	Domination: phase_zh: "殖民"
	Rebuild: phase_zh:    "复建"
}
