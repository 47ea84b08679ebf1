package sim

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// roomyDisk gives a disk in memory a size.
type roomyDisk struct{ vfs.FS }

func (roomyDisk) GetDiskUsage(string) (vfs.DiskUsage, error) {
	return vfs.DiskUsage{AvailBytes: 100 << 30, TotalBytes: 100 << 30}, nil
}

// entropy is a seeded stream that is safe for concurrent use.
type entropy struct {
	mu     sync.Mutex
	stream *rand.ChaCha8
}

func newEntropy(seed uint64) *entropy {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	return &entropy{stream: rand.NewChaCha8(key)}
}

func (e *entropy) Read(into []byte) (int, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.stream.Read(into)
}

// logBuffer keeps what a node's processes log, each until its power goes off.
type logBuffer struct {
	mu      sync.Mutex
	text    bytes.Buffer
	current int
}

type logWriter struct {
	buffer *logBuffer
	life   int
}

func (b *logBuffer) writer() io.Writer {
	b.mu.Lock()
	defer b.mu.Unlock()
	return logWriter{b, b.current}
}

func (w logWriter) Write(line []byte) (int, error) {
	w.buffer.mu.Lock()
	defer w.buffer.mu.Unlock()
	if w.life == w.buffer.current {
		w.buffer.text.Write(line)
	}
	return len(line), nil
}

// interrupt silences the present writer.
func (b *logBuffer) interrupt(why string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.current++
	fmt.Fprintf(&b.text, "time=%s %s\n", time.Now().Format("2006-01-02T15:04:05.000Z07:00"), why)
}

func (b *logBuffer) bytes() []byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	return bytes.Clone(b.text.Bytes())
}
