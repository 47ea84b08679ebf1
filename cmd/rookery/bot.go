package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/rookery/cmd/rookery/internal/enginebot"
	"example.com/rookery/games/engine"
	"example.com/rookery/games/uci"
	"example.com/rookery/gateway/client"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	builtInEngine = "builtin"
	// mostBotGames leaves two of a socket's 32 streams for the bot's own.
	mostBotGames = 30
	// botDialTime bounds the first connection. A later one is tried for ever.
	botDialTime = 10 * time.Second
)

// botSettings are everything that `rookery bot` can be told.
type botSettings struct {
	urls, tables, options   []string
	token, tokenFile        string
	engine, level           string
	elo, maxGames           int
	moveTime                time.Duration
	upgrade, correspondence bool
}

func botCommand() *cobra.Command {
	s := new(botSettings)
	cmd := &cobra.Command{
		Use:   "bot --engine PROGRAM",
		Short: "Put a chess engine on a bot account",
		Long: `Accept a bot account's challenges and rematches, and play its games with an engine, until interrupted.
A UCI program plays standard chess and Chess960. "builtin" plays all fifteen variants.

It needs an API token with the scope bot:play, which Profile makes. Give it as ROOKERY_TOKEN.`,
		Example: "  ROOKERY_TOKEN=rk_... rookery bot --url https://chess.example --engine stockfish --elo 1800",
		Args:    cobra.NoArgs,
		PreRunE: func(cmd *cobra.Command, args []string) error {
			// A stray variable must not make an account a bot for good.
			cmd.Flags().Lookup("upgrade").Changed = true
			if err := fromEnvironment(cmd, args); err != nil {
				return err
			}
			return s.check(cmd.Flags().Changed)
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := s.run(cmd.Context(), slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))); cmd.Context().Err() == nil {
				return err
			}
			return nil
		},
	}
	f := cmd.Flags()
	f.StringSliceVar(&s.urls, "url", []string{"http://127.0.0.1:8080"}, "`addresses` of the site, or of its nodes' sockets")
	f.Var(trimmed(&s.token, ""), "token", "the account's API `token`")
	f.StringVar(&s.tokenFile, "token-file", "", "`file` that holds the token")
	f.BoolVar(&s.upgrade, "upgrade", false, "first make the account a bot, for good; it must have played no game")
	f.StringVar(&s.engine, "engine", "", "a UCI `program`, or \"builtin\"")
	f.StringArrayVar(&s.options, "option", nil, "a UCI option as `NAME=VALUE`, such as Threads=4; may be repeated")
	f.IntVar(&s.elo, "elo", 0, "strength of a UCI program that can limit it (default full)")
	f.StringVar(&s.level, "level", engine.Sharp.String(), "strength of the built-in engine: easy, tricky, sharp, elo-1350 or elo-1700")
	f.DurationVar(&s.moveTime, "move-time", 5*time.Second, "longest that a UCI program thinks; it takes less when its clock is short")
	f.IntVar(&s.maxGames, "max-games", 4, "games at which it declines more")
	f.BoolVar(&s.correspondence, "correspondence", false, "also accept games with days to a move")
	f.StringSliceVar(&s.tables, "table", nil, "`links` or codes of tables to join, of any variant that the engine plays")
	return cmd
}

func (s *botSettings) check(given func(flag string) bool) error {
	if s.tokenFile != "" {
		lines, err := readLines("--token-file", s.tokenFile)
		switch {
		case err != nil:
			return err
		case s.token != "":
			return errors.New("give --token or --token-file, not both")
		case len(lines) > 1:
			return fmt.Errorf("--token-file: %s must have one line, not %d", s.tokenFile, len(lines))
		}
		s.token = lines[0]
	}
	switch builtIn := s.engine == builtInEngine; {
	case s.engine == "":
		return errors.New(`--engine must name a UCI program, such as stockfish, or be "builtin"`)
	case s.token == "":
		return errors.New("give the account's API token as ROOKERY_TOKEN, --token or --token-file")
	case s.maxGames < 1 || s.maxGames > mostBotGames:
		return fmt.Errorf("--max-games must be from 1 to %d", mostBotGames)
	case s.moveTime <= 0:
		return errors.New("--move-time must be positive")
	case s.elo < 0:
		return errors.New("--elo cannot be negative")
	case builtIn && (given("elo") || given("option") || given("move-time")):
		return errors.New("--elo, --option and --move-time are for a UCI program; the built-in engine takes --level")
	case !builtIn && given("level"):
		return errors.New("--level is for the built-in engine; a UCI program takes --elo")
	}
	return nil
}

func (s *botSettings) run(ctx context.Context, log *slog.Logger) error {
	e, stop, err := s.startEngine(ctx)
	if err != nil {
		return err
	}
	defer stop()
	e.MoveTime = s.moveTime
	log.Info("the engine is ready", "name", e.Name)

	dialling, cancel := context.WithTimeout(ctx, botDialTime)
	defer cancel()
	c, err := client.Dial(dialling, s.urls, client.Options{Token: s.token})
	if err != nil {
		return err
	}
	defer c.Close()
	if err := s.checkAccount(ctx, c); err != nil {
		return err
	}
	for _, table := range s.tables {
		if err := e.Join(ctx, c, table); err != nil {
			return fmt.Errorf("--table %s: %w", table, err)
		}
	}
	accept := func(setup *pb.Setup) bool {
		return e.Plays(setup) && (s.correspondence || setup.GetTime().GetDays() == 0)
	}
	return client.Bot{Move: e.Move, Accept: accept, MaxGames: s.maxGames, Log: log}.Run(ctx, c)
}

func (s *botSettings) startEngine(ctx context.Context) (_ *enginebot.Engine, stop func(), _ error) {
	if s.engine == builtInEngine {
		level, err := engine.ParseLevel(s.level)
		if err != nil {
			return nil, nil, fmt.Errorf("--level: %w", err)
		}
		return enginebot.BuiltIn(level), func() {}, nil
	}
	options := map[string]string{}
	for _, option := range s.options {
		name, value, ok := strings.Cut(option, "=")
		if !ok {
			return nil, nil, fmt.Errorf("--option %q is not NAME=VALUE", option)
		}
		options[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	pool := uci.NewPool(uci.Config{Path: s.engine, Size: s.maxGames, Options: options})
	e, err := enginebot.UCI(ctx, pool, s.elo)
	if err != nil {
		pool.Close()
		return nil, nil, fmt.Errorf("--engine: %w", err)
	}
	return e, pool.Close, nil
}

// checkAccount comes before any table is joined, since a game would keep the account from becoming a bot.
func (s *botSettings) checkAccount(ctx context.Context, c *client.Client) error {
	if s.upgrade {
		return c.Call(ctx, &pb.BecomeBot{}, nil)
	}
	var me pb.Me
	if err := c.Call(ctx, &pb.GetMe{}, &me); err != nil {
		return err
	}
	if !me.Profile.GetBot() {
		return errors.New("this account is not a bot, and engines are forbidden to every other; --upgrade makes one that has played no game a bot, for good")
	}
	return nil
}
