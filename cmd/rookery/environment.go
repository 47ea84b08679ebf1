package main

import (
	"fmt"
	"log/slog"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/rookery/internal/setting"
)

const variablePrefix = "ROOKERY_"

func variableOf(f *pflag.Flag) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
}

// fromEnvironment gives each flag that was not set the value of its variable:
// ROOKERY_PUBLIC_URL for --public-url. It warns of what may be a mistake.
func fromEnvironment(cmd *cobra.Command, _ []string) (err error) {
	log := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		value := os.Getenv(variableOf(f))
		// A secret or a file's name is taken exactly as it is.
		if !strings.HasPrefix(f.Value.Type(), "string") {
			value = setting.Trim(value)
		}
		if value != "" && !f.Changed && err == nil {
			if err = cmd.Flags().Set(f.Name, value); err != nil {
				err = fmt.Errorf("%s: %w", variableOf(f), err)
			}
		}
		if value, ok := f.Value.(doubting); ok {
			for _, doubt := range value.doubts() {
				log.Warn("a setting may be a mistake", "flag", "--"+f.Name, "why", doubt)
			}
		}
	})
	warnOfUnknownVariables(cmd.Root(), log)
	return err
}

// serviceLink matches the variables that Kubernetes sets for a service whose name starts as ours do.
var serviceLink = regexp.MustCompile(`^\w+(_SERVICE_(HOST|PORT\w*)=|_PORT_\d+_(TCP|UDP|SCTP)\w*=|_PORT=(tcp|udp|sctp)://)`)

// warnOfUnknownVariables does not refuse them, since other programs may use our prefix. Nor does
// it show their values, which may be secrets.
func warnOfUnknownVariables(root *cobra.Command, log *slog.Logger) {
	// Each variable is made a command of this one, so that cobra finds the nearest.
	known := &cobra.Command{SuggestionsMinimumDistance: 2}
	names := map[string]bool{}
	var collect func(*cobra.Command)
	collect = func(cmd *cobra.Command) {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if name := variableOf(f); cmd.PreRunE != nil && !names[name] {
				names[name] = true
				known.AddCommand(&cobra.Command{Use: name, Run: func(*cobra.Command, []string) {}})
			}
		})
		for _, child := range cmd.Commands() {
			collect(child)
		}
	}
	collect(root)
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if names[name] || !strings.HasPrefix(strings.ToUpper(name), variablePrefix) || serviceLink.MatchString(entry) {
			continue
		}
		details := []any{"variable", name}
		if near := known.SuggestionsFor(name); len(near) > 0 {
			details = append(details, "perhaps", strings.Join(near, " or "))
		}
		log.Warn("a variable is no setting, and is ignored", details...)
	}
}
