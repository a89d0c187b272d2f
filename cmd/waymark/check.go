package main

import (
	"github.com/spf13/cobra"

	"github.com/waymark/waymark/cmd/waymark/internal/report"
	"github.com/waymark/waymark/schema/audit"
	"github.com/waymark/waymark/schema/load"
)

func checkCommand() *cobra.Command {
	format := report.Text
	cmd := &cobra.Command{
		Use:   "check SPECDIR",
		Short: "Report a spec's errors and discovery gaps",
		Long: `Check reports every error in a spec and, once it has none, every gap that keeps
an agent from finding a call. It exits 1 for either; warnings do not fail it.`,
		Example: `  waymark check spec
  waymark check spec --format github    # annotate a pull request`,
		Args:              oneFolder("SPECDIR"),
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			surface, findings, err := load.Dir(args[0])
			if err != nil {
				return err
			}
			if surface != nil {
				findings = append(findings, audit.Check(surface)...)
			}
			if err := format.Write(cmd.OutOrStdout(), findings.Sorted()); err != nil {
				return err
			}
			if findings.HasErrors() {
				return errFindings
			}
			return nil
		},
	}
	cmd.Flags().Var(&format, "format", "how to print findings: text, json or github")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(report.Formats(), cobra.ShellCompDirectiveNoFileComp)))
	return cmd
}
