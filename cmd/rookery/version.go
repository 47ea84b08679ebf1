package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"example.com/rookery/cluster"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// version is set by -ldflags "-X main.version=v1.2.3".
var version string

// release names this build: by the linker's word, or else by Go's record of
// the tag or commit.
func release() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

func versionText() string {
	return fmt.Sprintf("%s (data format %d, cluster version %d, %s %s/%s)",
		release(), cluster.Format, cluster.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func describeBuild(b *adminv1.Build) string {
	if b == nil {
		return "-"
	}
	held := map[bool]string{true: ", held"}[b.HoldsVersion]
	return fmt.Sprintf("%s (format %d, version %d%s)", b.Release, b.DataFormat, b.Version, held)
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the release, its data format and the cluster version that it supports",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "rookery version", versionText())
			return err
		},
	}
}
