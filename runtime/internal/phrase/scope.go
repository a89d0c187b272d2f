package phrase

var (
	lacksScope = Phrase{En: "%s needs the scope %q; you hold %s.", Zh: "调用 %s 需要 %q 权限，而你持有的权限是：%s。"}
	noScopes   = Phrase{En: "none", Zh: "无"}
)

// LacksScope tells a caller which scope a spec needs, and which they hold.
func LacksScope(lang, spec, needed string, held []string) string {
	if len(held) == 0 {
		return lacksScope.In(lang, spec, needed, noScopes.In(lang))
	}
	return lacksScope.In(lang, spec, needed, List(lang, held))
}
