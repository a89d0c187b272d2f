// The loop: five domains that take turns on one table. Ids, names, phases and
// edges are facts from riantr/MAKED and riantr/pyroduct (MIT); see NOTICE.
package maked

import "strings"

machines: loop: {
	file: "MAKED_MODEL"

	// A domain's start is its anchor.
	domains: [
		{id: "model", name: {en: "Model", zh: "模型"}, start: "standing", meta: letter: "M"},
		{id: "data", name: {en: "Data", zh: "数据"}, start: "encounter", meta: letter: "D"},
		{id: "experience", name: {en: "Experience", zh: "经验"}, start: "honor", meta: letter: "E"},
		{id: "attack", name: {en: "Attack", zh: "攻击"}, start: "evil", meta: letter: "A"},
		{id: "knowledge", name: {en: "Knowledge", zh: "知识"}, start: "cultivation", meta: letter: "K"},
	]
	slots: [for key, slot in _slots {id: key, name: slot.name}]
	positions: [for phaseID, phase in _phases for key, p in phase.positions {
		id: key
		name: {en: p[0], zh: p[1]}
		meta: {"phase": phaseID, phase_zh: phase.zh, gloss: {en: p[2], zh: p[3]}}
	}]

	for _, phase in _phases for from, p in phase.positions {
		let ways = _edges[from]
		let instead = [for key, slot in _slots if ways[key] != _|_ {slot.name}]
		for key, slot in _slots {
			if ways[key] != _|_ {
				rules: (from): (key): {
					via: {for trigger, target in ways[key] {(target): [for t, reached in ways[key] if reached == target {t}]}}
					to: [for target, _ in via {target}]
				}
			}
			if ways[key] == _|_ {
				rules: (from): (key): blocked: {
					en: "\(slot.idle.en) \(p[0]); try \(strings.Join([for name in instead {name.en}], " or "))."
					zh: "「\(p[1])」\(slot.idle.zh)，可改走\(strings.Join([for name in instead {"「\(name.zh)」"}], "或"))。"
				}
			}
		}
	}
}

// In order of preference. idle words a block, around the position's name.
_slots: {
	occasion: {name: {en: "Situation", zh: "处境"}, idle: {en: "No turn of events bears on", zh: "不随处境而变"}}
	orientation: {name: {en: "Orientation", zh: "取向"}, idle: {en: "There is no direction to pick at", zh: "没有方向可选"}}
	antecedent: {name: {en: "Antecedent", zh: "先行"}, idle: {en: "Nothing can be tried in advance at", zh: "无从先行一步"}}
	act: {name: {en: "Action", zh: "行动"}, idle: {en: "No deed changes", zh: "不是动手就能改变的"}}
	feedback: {name: {en: "Feedback", zh: "反馈"}, idle: {en: "No response comes back to", zh: "等不来回音"}}
	hold: {name: {en: "Holding", zh: "持存"}, idle: {en: "There is nothing to keep up at", zh: "没有什么可守"}}
	cobeing: {name: {en: "Co-being", zh: "共在"}, idle: {en: "Nobody else has a part in", zh: "容不下旁人"}}
	unveil: {name: {en: "Unveiling", zh: "揭蔽"}, idle: {en: "Nothing lies hidden in", zh: "没有隐情可揭"}}
}

// Each position is [English name, Chinese name, English gloss, Chinese gloss].
_phases: {
	Natural: {zh: "立位", positions: {
		"no-past": ["No Past", "无忆", "Has no memory to stand on.", "没有来路可凭。"]
		aimless: ["Aimless", "无筹", "Has nothing to look ahead to.", "没有去处可想。"]
		standing: ["Standing", "立位", "Has a past and a future, and can act.", "前有去处，后有来路。"]
	}}
	Release: {zh: "自决", positions: {
		freedom: ["Freedom", "自由", "Acts, and nothing settles how.", "怎么做，全由自己。"]
		urgency: ["Urgency", "紧迫", "Feels time running out.", "只觉时日无多。"]
		alienation: ["Alienation", "疏离", "Feels small in a boundless world.", "天地太大，无处着身。"]
		emptiness: ["Emptiness", "空虚", "Finds that nothing fills it.", "心里空着，填不满。"]
		busyness: ["Busyness", "忙碌", "Keeps busy to hold the void off.", "借忙碌挡住空虚。"]
	}}
	Becoming: {zh: "自成", positions: {
		selfhood: ["Selfhood", "自身", "Gathers its deeds into a self.", "做过的事积成了自己。"]
		interweaving: ["Interweaving", "交织", "Ties what is left to what may come.", "把过往与将来织在一处。"]
		choosing: ["Choosing", "择取", "Prefers what will last.", "拣更长久的去做。"]
	}}
	Otherness: {zh: "遭遇", positions: {
		encounter: ["Encounter", "相遇", "Meets someone it cannot predict.", "遇上一个猜不透的人。"]
		opening: ["Opening", "敞开", "Lets the other in.", "向对方敞开自己。"]
	}}
	Bondage: {zh: "归责", positions: {
		evil: ["Evil", "受挫", "Is met with coldness.", "一片好意碰了壁。"]
		shame: ["Shame", "自归", "Takes the fault as its own.", "把错揽到自己身上。"]
		guilt: ["Guilt", "失权", "Feels it has lost its right.", "自觉已经不配。"]
		"self-binding": ["Self-binding", "自缚", "Holds itself back.", "自己捆住手脚。"]
		secret: ["Secret", "隐没", "Hides what hurts.", "把痛处藏了起来。"]
	}}
	Anguish: {zh: "受创", positions: {
		suffering: ["Suffering", "痛苦", "Is stung by what it hid.", "藏起来的又来刺人。"]
		loss: ["Loss", "沉落", "Sinks under its own blame.", "在自责里往下沉。"]
	}}
	Idolatry: {zh: "奠基", positions: {
		idol: ["Idol", "投射", "Puts its hope in an image.", "把指望寄在偶像上。"]
		order: ["Order", "立序", "Lives by the rules of that image.", "照着偶像立下规矩。"]
	}}
	Glory: {zh: "献身", positions: {
		sublime: ["Sublime", "崇奉", "Shares in something greater.", "沾了崇高者的光。"]
		passion: ["Passion", "激情", "Wants more of that joy.", "还想要更多的欢喜。"]
		honor: ["Honor", "受赏", "Is rewarded for its devotion.", "付出换来了奖赏。"]
		awe: ["Awe", "畏怖", "Fears what it serves.", "对所奉之物又敬又怕。"]
		habit: ["Habit", "惯习", "Goes on without asking why.", "照做，不再问缘由。"]
	}}
	Recollection: {zh: "反顾", positions: {
		reflection: ["Reflection", "反顾", "Cools, and looks back.", "冷静下来回头看。"]
		dizziness: ["Dizziness", "眩晕", "Has too many ways to try.", "办法太多，反而发晕。"]
		harmony: ["Harmony", "平衡", "Finds a balance among its aims.", "在各种所求间站稳。"]
	}}
	Upbringing: {zh: "范导", positions: {
		model: ["Model", "范型", "Takes an example to follow.", "认下一个榜样。"]
		marking: ["Marking", "图绘", "Maps the good and the bad.", "把好坏一一标在图上。"]
		cultivation: ["Cultivation", "修习", "Practises, and clears the way.", "日日用功，清除障碍。"]
	}}
	Serenity: {zh: "安位", positions: {
		tranquility: ["Tranquility", "宁静", "Rests until a new horizon shows.", "安顿下来，静候新境。"]
	}}
}

// position: slot: trigger: target. A pair that is not here is blocked.
_edges: {
	"no-past": occasion: TakeStand: "standing"
	aimless: occasion: TakeStand:   "standing"
	standing: act: ActInFreedom:    "freedom"
	freedom: occasion: {FeelFinitude: "urgency", FeelBoundlessness: "alienation"}
	urgency: occasion: FuseFeelings:    "emptiness"
	alienation: occasion: FuseFeelings: "emptiness"
	emptiness: occasion: MustBeBusy:    "busyness"
	busyness: hold: KeepContinuity:     "selfhood"
	selfhood: hold: {Deposit: "selfhood", TurnToResidue: "interweaving"}
	interweaving: antecedent: TouchFuture:        "interweaving"
	interweaving: hold: Interweave:               "interweaving"
	interweaving: orientation: ChooseMoreLasting: "choosing"
	choosing: cobeing: MeetOther:                 "encounter"
	encounter: hold: {Surprise: "encounter", Doubt: "encounter", Linger: "encounter"}
	encounter: cobeing: GoodFaith:    "opening"
	opening: cobeing: OpenArms:       "opening"
	opening: orientation: Complexify: "opening"
	opening: occasion: ColdHard:      "evil"
	evil: unveil: AttributeSelf:      "shame"
	shame: unveil: FillEmptiness:     "guilt"
	guilt: act: BindSelf:             "self-binding"
	"self-binding": act: Avoid:       "secret"
	secret: feedback: Sting:          "suffering"
	suffering: feedback: BlameSelf:   "loss"
	loss: act: CutPast:               "idol"
	idol: act: SummonIdol:            "idol"
	idol: feedback: EnactOrder:       "order"
	order: feedback: {EnactOrder: "order", AbsorbGlory: "sublime"}
	sublime: orientation: SeekMoreJoy: "passion"
	passion: feedback: {Reward: "honor", Dread: "awe"}
	honor: hold: Habituate:              "habit"
	awe: hold: Habituate:                "habit"
	habit: unveil: CoolDown:             "reflection"
	reflection: unveil: DoubtOneself:    "reflection"
	reflection: antecedent: TryMethods:  "dizziness"
	dizziness: orientation: SeekBalance: "harmony"
	harmony: orientation: {SeekGoal: "harmony", TakeModel: "model"}
	model: antecedent: Approximate: "marking"
	marking: act: {MarkGoodBad: "marking", RedrawMap: "marking"}
	marking: feedback: WidenFrontier: "cultivation"
	cultivation: act: {Endure: "cultivation", RemoveReefs: "cultivation"}
	cultivation: feedback: Ascend:        "tranquility"
	tranquility: antecedent: WaitNext:    "tranquility"
	tranquility: unveil: ReopenByHorizon: "reflection"
}
