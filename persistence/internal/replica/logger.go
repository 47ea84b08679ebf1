package replica

import (
	"context"
	"fmt"
	"log/slog"
)

// Violation is the value with which Raft panics when one of its invariants is broken.
type Violation struct{ error }

// logger is Raft's. What Raft calls information is routine, so it is shown only when debugging.
type logger struct{ log *slog.Logger }

func (l logger) printf(level slog.Level, format string, v []any) {
	if ctx := context.Background(); l.log.Enabled(ctx, level) {
		l.log.Log(ctx, level, fmt.Sprintf(format, v...))
	}
}

func (l logger) Debugf(string, ...any)            {}
func (l logger) Infof(format string, v ...any)    { l.printf(slog.LevelDebug, format, v) }
func (l logger) Warningf(format string, v ...any) { l.printf(slog.LevelWarn, format, v) }
func (l logger) Errorf(format string, v ...any)   { l.printf(slog.LevelError, format, v) }
func (l logger) Panicf(format string, v ...any)   { panic(Violation{fmt.Errorf("raft: "+format, v...)}) }
func (l logger) Fatalf(format string, v ...any)   { l.Panicf(format, v...) }

func (l logger) Debug(...any)     {}
func (l logger) Info(v ...any)    { l.Infof("%s", fmt.Sprint(v...)) }
func (l logger) Warning(v ...any) { l.Warningf("%s", fmt.Sprint(v...)) }
func (l logger) Error(v ...any)   { l.Errorf("%s", fmt.Sprint(v...)) }
func (l logger) Panic(v ...any)   { l.Panicf("%s", fmt.Sprint(v...)) }
func (l logger) Fatal(v ...any)   { l.Panicf("%s", fmt.Sprint(v...)) }
