package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/runtime/explore"
)

func exploreCommand() *cobra.Command {
	var p explore.Params
	var format string
	cmd := &cobra.Command{
		Use:   "explore [--writes] (--url URL | -- COMMAND...)",
		Short: "Follow a running server's affordances from its entries, as an agent would",
		Long: `Explore is an MCP client that knows only the tool list. It starts at the entries,
follows what each answer offers, and reports the tools that it reached. It fails
on an affordance that its destination refuses as invalid, an answer that is
malformed, oversized or breaks its schema, a call that hangs, and a cursor that
repeats or loses rows.

It only reads, unless you pass --writes.

--writes creates, changes and DELETES REAL DATA. A COMMAND inherits your
environment, so it uses its real store unless <NAME>_STORE names a scratch one.`,
		Example: `  waymark explore -- ./notes
  NOTES_STORE=$(mktemp -d)/scratch.db waymark explore --writes --require-all -- ./notes
  waymark explore --url http://127.0.0.1:8080 --format json`,
		Args: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) > 0 && cmd.ArgsLenAtDash() != 0:
				return usageError(cmd, fmt.Errorf("unexpected argument %q; put -- before a command, or --url before a URL", args[0]))
			case (p.URL == "") == (len(args) == 0):
				return usageError(cmd, errors.New("give either --url URL or -- COMMAND"))
			case format != "text" && format != "json":
				return usageError(cmd, fmt.Errorf("there is no format %q; choose text or json", format))
			case p.MaxCalls <= 0 || p.Timeout <= 0 || p.MaxBytes <= 0:
				return usageError(cmd, errors.New("--max-calls, --timeout and --max-bytes must be above zero"))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			p.Command, p.JSON = args, format == "json"
			err := explore.Check(cmd.Context(), cmd.OutOrStdout(), p)
			if errors.Is(err, explore.ErrFailed) {
				return errFindings
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&p.URL, "url", "", "the address of a running server, with or without /mcp")
	flags.StringVar(&p.Token, "token", "", "a bearer token for --url")
	flags.BoolVar(&p.Writes, "writes", false, "also send writes, destructive ones last; this changes the server's data")
	flags.BoolVar(&p.RequireAll, "require-all", false, "fail if a listed tool is not reached")
	flags.Var((*share)(&p.MinReach), "min-reach", "fail if less than this share of the specs is reached, such as 80% or 0.8")
	flags.IntVar(&p.MaxCalls, "max-calls", explore.DefaultMaxCalls, "stop after this many calls")
	flags.DurationVar(&p.Timeout, "timeout", explore.DefaultTimeout, "stop after this long")
	flags.IntVar(&p.MaxBytes, "max-bytes", explore.DefaultMaxBytes, "the largest envelope allowed, unless its tool advertises more")
	flags.StringVar(&format, "format", "text", "text or json")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions([]string{"text", "json"}, cobra.ShellCompDirectiveNoFileComp)))
	return cmd
}

// share is a flag that holds a number from 0 to 1.
type share float64

func (s *share) String() string { return strconv.FormatFloat(float64(*s), 'g', -1, 64) }

func (*share) Type() string { return "SHARE" }

// Set reads a percentage, or a fraction. A number above 1 can only be the first.
func (s *share) Set(text string) error {
	number, isPercent := strings.CutSuffix(strings.TrimSpace(text), "%")
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if isPercent || value > 1 {
		value /= 100
	}
	if err != nil || !(0 <= value && value <= 1) {
		return errors.New("want a share from 0% to 100%, such as 80% or 0.8")
	}
	*s = share(value)
	return nil
}
