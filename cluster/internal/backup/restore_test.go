package backup

import (
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/cluster/internal/stored"
	"example.com/rookery/persistence"
)

func TestAnArchiveOfALaterVersionIsRefused(t *testing.T) {
	later, _ := proto.Marshal(&stored.Directory{Version: 3})
	if _, err := directoryOf(persistence.Contents{Directory: later}, 2); err == nil || !strings.Contains(err.Error(), "later release") {
		t.Errorf("got %v", err)
	}
}
