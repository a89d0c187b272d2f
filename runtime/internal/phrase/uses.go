package phrase

var aboutUses = Phrase{
	En: `"uses" says what the ids in an answer are good for: each of "calls" takes the arguments in "bind", whose values are at those paths ([*] is any one row).`,
	Zh: `"uses" 说明回答里的 id 能用来做什么："calls" 中的每项调用都接受 "bind" 列出的参数，取值见相应路径（[*] 表示任意一行）。`,
}

var aboutGenericUses = Phrase{
	En: ` A call that is not a tool is an id for the generic tools. To list those counted in "more", search with "takes" set to the "entity".`,
	Zh: `不是工具名的调用是通用工具的 id。"more" 是未列出的调用数，查找时把 "takes" 设为相应的 "entity" 即可列出。`,
}

// AboutUses tells a caller how to read the uses of an answer, on a surface with or without the generic tools.
func AboutUses(lang string, generic bool) string {
	if generic {
		return aboutUses.In(lang) + aboutGenericUses.In(lang)
	}
	return aboutUses.In(lang)
}
