package kv

import (
	"cmp"

	"github.com/cockroachdb/pebble/v2"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/persistence/internal/keys"
	"example.com/rookery/persistence/internal/stored"
)

// pointDeletes is how many keys Clear deletes one by one before a range takes
// over. Each range slows every read until it is compacted away.
const pointDeletes = 256

// Batch gathers writes that are committed atomically. It keeps its first error
// for the commit to return. After a commit it is empty, and can be used again.
type Batch struct {
	db      *DB
	indexed bool
	batch   *pebble.Batch // nil until it is used
	buffer  []byte
	err     error
}

// Batch returns a batch that cannot be read.
func (db *DB) Batch() *Batch { return &Batch{db: db} }

// IndexedBatch returns a batch whose Reader sees its writes.
func (db *DB) IndexedBatch() *Batch { return &Batch{db: db, indexed: true} }

func (b *Batch) open() *pebble.Batch {
	switch {
	case b.batch != nil:
	case b.indexed:
		b.batch = b.db.NewIndexedBatch()
	default:
		b.batch = b.db.NewBatch()
	}
	return b.batch
}

// Reader reads the database as an indexed batch would leave it.
func (b *Batch) Reader() pebble.Reader { return b.open() }

// Empty reports whether there is nothing to commit, and no error to return.
func (b *Batch) Empty() bool { return b.err == nil && (b.batch == nil || b.batch.Empty()) }

// Fail makes the commit fail, unless err is nil.
func (b *Batch) Fail(err error) { b.err = cmp.Or(b.err, err) }

// Err is the batch's first error.
func (b *Batch) Err() error { return b.err }

// Set writes a value.
func (b *Batch) Set(key, value []byte) { b.Fail(b.open().Set(key, value, nil)) }

// Put writes a message.
func (b *Batch) Put(key []byte, m proto.Message) {
	b.buffer = stored.Append(b.buffer[:0], m)
	b.Set(key, b.buffer)
}

// Delete deletes a key.
func (b *Batch) Delete(key []byte) { b.Fail(b.open().Delete(key, nil)) }

// DeleteRange deletes a span that may hold many keys.
func (b *Batch) DeleteRange(s keys.Span) { b.Fail(b.open().DeleteRange(s.From, s.To, nil)) }

// Clear deletes a span that most likely holds few keys. It needs an indexed batch.
func (b *Batch) Clear(s keys.Span) {
	left := pointDeletes
	b.Fail(Scan(b.Reader(), s, false, func(key, _ []byte) bool {
		b.Delete(key)
		left--
		return left > 0
	}))
	if left == 0 {
		b.DeleteRange(s)
	}
}

// Discard forgets the writes.
func (b *Batch) Discard() {
	if b.batch != nil {
		b.batch.Close()
		b.batch = nil
	}
}

// Commit makes the writes visible. They are durable once a later sync is done.
func (b *Batch) Commit() error { return b.commit(pebble.NoSync) }

// CommitSync makes the writes visible, and waits until they are durable.
func (b *Batch) CommitSync() error { return b.commit(pebble.Sync) }

func (b *Batch) commit(o *pebble.WriteOptions) error {
	defer b.Discard()
	if b.err == nil && b.batch != nil {
		b.Fail(b.batch.Commit(o))
	}
	return cmp.Or(b.db.Err(), b.err)
}

// CommitAsync makes the writes visible, and later sends done the result of
// their sync. The channel must have room for it.
func (b *Batch) CommitAsync(done chan<- error) {
	db, batch := b.db, b.open()
	if b.err == nil {
		b.Fail(db.ApplyNoSyncWait(batch, pebble.Sync))
	}
	if b.err != nil {
		done <- b.err
		return
	}
	b.batch = nil
	db.users.Go(func() {
		err := batch.SyncWait()
		batch.Close()
		done <- cmp.Or(db.Err(), err)
	})
}
