// Package peer has the messages that nodes send each other, apart from Raft's.
package peer
