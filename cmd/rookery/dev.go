package main

import (
	"errors"
	"fmt"
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"example.com/rookery/gateway"
	"example.com/rookery/gateway/console"
	"example.com/rookery/loadtest/local"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func devCommand() *cobra.Command {
	var config local.Config
	var nodes, offset int
	cmd := &cobra.Command{
		Use:   "dev [-- FLAGS OF SERVE]",
		Short: "Run a cluster on this machine",
		Long: `Run a cluster on this machine, each node a child process, until Ctrl-C.

Nodes take the loopback ports from 8080 (clients), 7070 (cluster) and 9080 (admin) upwards,
and the console is on 9079. A node that dies is restarted after five seconds.
Everyone has Max, so nothing is locked.`,
		Example: "  rookery dev --nodes 3\n  rookery dev --port-offset 100 -- --log-level debug",
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			switch {
			case len(args) > 0 && cmd.ArgsLenAtDash() != 0:
				return fmt.Errorf("unexpected argument %q: flags for the nodes go after --", args[0])
			case nodes < 1 || nodes > local.MaxNodes:
				return fmt.Errorf("--nodes must be 1 to %d, not %d", local.MaxNodes, nodes)
			case offset < 0 || offset > 50_000:
				return fmt.Errorf("--port-offset must be 0 to 50000, not %d", offset)
			case config.Dir == "":
				return errors.New("--data must name a folder")
			}
			if config.Binary, err = os.Executable(); err != nil {
				return err
			}
			if os.Getenv("ROOKERY_DEFAULT_TIER") == "" {
				args = append([]string{"--default-tier", "max"}, args...)
			}
			config.Flags, config.Ports = args, local.Ports{Listen: 8080 + offset, Peer: 7070 + offset, Admin: 9080 + offset}
			token, err := adminTokenOf(args)
			if err != nil {
				return err
			}
			front := local.Console{Port: 9079 + offset, Handler: func(api http.Handler) http.Handler {
				mux := http.NewServeMux()
				console.Handle(mux)
				guarded := gateway.Guarded(api, token)
				mux.Handle("POST /"+adminv1.DevServiceName+"/", guarded)
				if token != "" {
					guarded = api // The nodes guard their own calls, and only they know the named tokens.
				}
				mux.Handle("POST /", guarded)
				return mux
			}}
			err = local.Dev(cmd.Context(), config, nodes, front, cmd.OutOrStdout())
			if errors.Is(err, local.ErrPortTaken) {
				return fmt.Errorf("%w\nStop the program that has it, or move every port with --port-offset %d", err, offset+100)
			}
			return err
		},
		SilenceUsage: true,
	}
	cmd.Flags().IntVar(&nodes, "nodes", 3, "number of nodes")
	cmd.Flags().StringVar(&config.Dir, "data", ".data", "folder for the nodes' data and logs, kept between runs")
	cmd.Flags().IntVar(&offset, "port-offset", 0, "number added to every port")
	return cmd
}

// adminTokenOf returns the token that these flags of serve give a node, if any.
func adminTokenOf(flags []string) (string, error) {
	var s settings
	var serve cobra.Command
	s.bind(&serve)
	if err := serve.ParseFlags(flags); err != nil {
		return "", fmt.Errorf("in the flags for the nodes: %w", err)
	}
	return readToken(s.adminToken, s.trust.tokenFile)
}
