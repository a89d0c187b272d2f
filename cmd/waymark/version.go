package main

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "version",
		Short:             "Print Waymark's version",
		Example:           "  go tool waymark version    # the version that this module pins",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		Run: func(cmd *cobra.Command, _ []string) {
			fmt.Fprintln(cmd.OutOrStdout(), "waymark", version())
		},
	}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Replace == nil {
		return info.Main.Version
	}
	return "(devel)"
}

// fetchedVersion returns the version that the go command fetched to build this
// binary, or "". A build in a checkout has a version too, but no checksum, and
// its commit may exist nowhere else.
func fetchedVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" && info.Main.Replace == nil {
		return info.Main.Version
	}
	return ""
}
