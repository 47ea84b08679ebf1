package freeport

import (
	"net"
	"net/netip"
	"testing"
)

func TestAPortIsGivenOutOnceThoughNobodyListens(t *testing.T) {
	address, err := Address()
	if err != nil {
		t.Fatal(err)
	}
	port := int(netip.MustParseAddrPort(address).Port())
	if _, err := Claim(port); err == nil {
		t.Error("it was claimed twice")
	}
	node, err := net.Listen("tcp", address)
	if err != nil {
		t.Fatalf("its node cannot listen: %v", err)
	}
	defer node.Close()
	if _, err := Check(port); err == nil {
		t.Error("it is free while its node listens")
	}
}
