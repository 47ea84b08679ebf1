package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"example.com/rookery/cluster"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// backupSilence is how long a node may send nothing before a backup gives up.
const backupSilence = 2 * time.Minute

func backupCommand() *cobra.Command {
	var (
		node      operator
		verify    bool
		survivors []string
		keep      int
	)
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Write an archive of a live cluster, or check one",
		Long: "Write an archive of a live cluster to FILE, or with - to standard output.\n" +
			"With --keep, FILE is a folder, in which each archive is named by its cluster and its time.\n" +
			"It holds the keys that sign players in, so keep it secret.",
		Args: cobra.ExactArgs(1),
		PreRunE: func(cmd *cobra.Command, args []string) error {
			// A stray variable must not turn a nightly backup into something else.
			return errors.Join(os.Unsetenv("ROOKERY_VERIFY"), os.Unsetenv("ROOKERY_SALVAGE"), os.Unsetenv("ROOKERY_KEEP"), fromEnvironment(cmd, args))
		},
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			ctx, path, report := cmd.Context(), args[0], cmd.OutOrStdout()
			source := func(to io.Writer) error { return node.download(ctx, to) }
			if len(survivors) > 0 {
				source = func(to io.Writer) error { return cluster.Salvage(to, release(), survivors, warnings(cmd)) }
			}
			var backup cluster.Backup
			folder := backupFolder{path: path, keep: keep}
			switch {
			case cmd.Flags().Changed("keep") && (keep < 1 || path == "-"):
				return errors.New("--keep takes a number of at least 1, and a folder in place of FILE")
			case keep > 0:
				backup, err = folder.add(func(to io.Writer) (cluster.Backup, error) { return copyArchive(ctx, to, source) })
			case verify:
				backup, err = verifyFile(ctx, path, cmd.InOrStdin())
			case path == "-":
				backup, err = copyArchive(ctx, report, source)
				report = cmd.ErrOrStderr()
			default:
				err = writeAtomically(path, func(to io.Writer) (err error) {
					backup, err = copyArchive(ctx, to, source)
					return err
				})
			}
			if err != nil {
				return err
			}
			if !verify && len(survivors) == 0 {
				node.confirm(ctx, backup, warnings(cmd))
			}
			if err := printBackup(report, backup); err != nil || keep == 0 {
				return err
			}
			return folder.prune(backup)
		},
	}
	node.bind(cmd.Flags())
	cmd.Flags().BoolVar(&verify, "verify", false, "only read FILE, and fail unless this release can restore it")
	cmd.Flags().StringArrayVar(&survivors, "salvage", nil, "read a stopped node's data `folder` instead of a live cluster; repeat it for each survivor")
	cmd.Flags().IntVar(&keep, "keep", 0, "write into a folder, and then delete all but this `number` of the cluster's archives there")
	cmd.MarkFlagsMutuallyExclusive("verify", "salvage", "keep")
	return cmd
}

func warnings(cmd *cobra.Command) *slog.Logger {
	return slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn}))
}

func (o *operator) download(ctx context.Context, to io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	silence := time.AfterFunc(backupSilence, cancel)
	defer silence.Stop()
	stream, err := o.clientWithin(0).Backup(ctx, &adminv1.BackupRequest{})
	if err != nil {
		return o.explain(err)
	}
	defer stream.Close()
	for stream.Receive() {
		if _, err := to.Write(stream.Msg().Data); err != nil {
			return err
		}
		silence.Reset(backupSilence)
	}
	if err := stream.Err(); err != nil {
		return fmt.Errorf("the backup did not finish: %w", o.explain(err))
	}
	return nil
}

// confirm tells the cluster that its archive is stored. The archive is good even if that fails.
func (o *operator) confirm(ctx context.Context, b cluster.Backup, log *slog.Logger) {
	backups := adminv1.NewBackupServiceClient(&http.Client{Transport: o, Timeout: callTimeout}, o.url())
	if _, err := backups.ConfirmBackup(ctx, &adminv1.ConfirmBackupRequest{TakenMs: b.Taken.UnixMilli()}); err != nil {
		log.Warn("the archive is whole, but the cluster's metric of its last backup does not count it", "err", err)
	}
}

// copyArchive verifies an archive on its way from a source.
func copyArchive(ctx context.Context, to io.Writer, source func(io.Writer) error) (cluster.Backup, error) {
	from, pipe := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		pipe.CloseWithError(source(pipe))
	}()
	backup, err := cluster.Verify(cancellable{ctx, io.TeeReader(from, to)})
	from.Close()
	<-done
	return backup, err
}

func verifyFile(ctx context.Context, path string, stdin io.Reader) (cluster.Backup, error) {
	if path == "-" {
		return cluster.Verify(cancellable{ctx, stdin})
	}
	file, err := os.Open(path)
	if err != nil {
		return cluster.Backup{}, err
	}
	defer file.Close()
	backup, err := cluster.Verify(cancellable{ctx, file})
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return backup, err
}

// cancellable lets a signal end a long read.
type cancellable struct {
	ctx  context.Context
	from io.Reader
}

func (r cancellable) Read(into []byte) (int, error) {
	if err := context.Cause(r.ctx); err != nil {
		return 0, err
	}
	return r.from.Read(into)
}

// writeAtomically replaces a file only with a whole one, which its owner alone can read.
func writeAtomically(path string, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file; name one, or - for standard output", path)
	}
	return writeAndRename(path, func(to io.Writer) (string, error) { return path, write(to) })
}

// writeAndRename writes a draft beside a path, and once it is synced moves it to where write says.
func writeAndRename(beside string, write func(io.Writer) (path string, _ error)) error {
	draft, err := os.CreateTemp(filepath.Dir(beside), filepath.Base(beside)+".*.partial")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	path, err := write(draft)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return err
	}
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync() // Not every system can.
		dir.Close()
	}
	return nil
}

func printBackup(out io.Writer, b cluster.Backup) error {
	var actors []string
	for _, kind := range slices.Sorted(maps.Keys(b.Actors)) {
		actors = append(actors, fmt.Sprint(kind, " ", b.Actors[kind]))
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "cluster\t%s\nshards\t%d\ntaken\t%s\nrelease\t%s\nactors\t%s\nbytes\t%d\nchecksum\t%x\n",
		b.Cluster, b.Shards, b.Taken.Format(time.RFC3339), b.Release, strings.Join(actors, ", "), b.Bytes, b.Checksum)
	if b.Salvaged {
		fmt.Fprintln(w, "salvaged\tits shards may lack their last changes; run `rookery audit` after restoring it")
	}
	return w.Flush()
}
