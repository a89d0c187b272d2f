package release

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// What is read from a program's help.
var (
	helpCommands = regexp.MustCompile(`Available Commands:\n((?:  .*\n)+)`)
	helpFlag     = regexp.MustCompile(`(?m)^  (?:(-\w),|   ) (--[\w-]+)(?: (\S+))?  .*?(?:\(default "?(\w+)"?\))?$`)
	helpVariable = regexp.MustCompile(`(?m)^  ([A-Z]+_[A-Z_]+) `)
)

// offered returns a line for a command and for each one below it. A line has the
// command's words, its flags with sample values, and the variables that its help lists.
func offered(t *testing.T, program string, words ...string) string {
	help := string(mustRun(t, ".", nil, program, append(slices.Clone(words), "--help")...))
	line := append([]string{filepath.Base(program)}, words...)
	for _, flag := range helpFlag.FindAllStringSubmatch(help, -1) {
		value := "=" + cmp.Or(flag[4], "1") // a flag may take only certain words, such as its default
		switch flag[3] {
		case "":
			value = ""
		case "duration":
			value = "=1s"
		}
		for _, name := range flag[1:3] {
			if name != "" {
				line = append(line, name+value)
			}
		}
	}
	for _, variable := range helpVariable.FindAllStringSubmatch(help, -1) {
		line = append(line, "$"+variable[1])
	}
	lines := strings.Join(line, " ") + "\n"
	if list := helpCommands.FindStringSubmatch(help); list != nil {
		for row := range strings.Lines(list[1]) {
			if name := strings.Fields(row)[0]; name != "help" && name != "completion" { // those are cobra's
				lines += offered(t, program, append(slices.Clone(words), name)...)
			}
		}
	}
	return lines
}

// With --help a command parses its flags, and then does nothing but print its usage.
func TestCommandsAndFlags(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		for line := range strings.Lines(string(must(os.ReadFile(r.path("commands.txt"))))) {
			line, variables, _ := strings.Cut(line, " $")
			command, _, _ := strings.Cut(line, " -")
			words := strings.Fields(line)
			help, err := run(".", nil, today.program(t, words[0]), words[1:]...)
			if err != nil {
				t.Error(err)
				continue
			}
			if _, usage, _ := strings.Cut(string(help), "Usage:"); !strings.HasPrefix(usage, "\n  "+command) {
				t.Errorf("the command %q is gone", command)
			}
			for variable := range strings.FieldsSeq(strings.ReplaceAll(variables, "$", "")) {
				if !slices.Contains(strings.Fields(string(help)), variable) {
					t.Errorf("the help of %s does not list %s", command, variable)
				}
			}
		}
	})
}
