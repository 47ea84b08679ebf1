package main

import (
	"context"

	"google.golang.org/protobuf/proto"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

func addParkedCommands(node *operator, add adder) {
	var page adminv1.ListParkedLettersRequest
	list := add("parked", "List the letters that actors could not handle", func(ctx context.Context, _ []string) (proto.Message, error) {
		return node.client().ListParkedLetters(ctx, &page)
	})
	list.Flags().StringVar(&page.After, "after", "", "`id` of the last letter seen")
	list.Flags().Uint32Var(&page.Limit, "limit", 100, "most letters to list, up to 500")
	add("retry LETTER", "Give a parked letter to its receiver again", func(ctx context.Context, args []string) (proto.Message, error) {
		return node.client().RetryParkedLetter(ctx, &adminv1.RetryParkedLetterRequest{Id: args[0]})
	})
	add("discard LETTER", "Destroy a parked letter, and any tokens in it", func(ctx context.Context, args []string) (proto.Message, error) {
		return node.client().DiscardParkedLetter(ctx, &adminv1.DiscardParkedLetterRequest{Id: args[0]})
	})
}

func addKeyCommands(node *operator, add adder) {
	add("keys", "List the keys that sign players' tokens", func(ctx context.Context, _ []string) (proto.Message, error) {
		return node.client().ListSigningKeys(ctx, &adminv1.ListSigningKeysRequest{})
	})
	add("rotate-key", "Sign with a new key from now on; nobody is signed out", func(ctx context.Context, _ []string) (proto.Message, error) {
		return node.client().RotateSigningKey(ctx, &adminv1.RotateSigningKeyRequest{})
	})
	add("retire-key KEY", "Destroy an old key, which signs out the devices that still depend on it", func(ctx context.Context, args []string) (proto.Message, error) {
		return node.client().RetireSigningKey(ctx, &adminv1.RetireSigningKeyRequest{Id: args[0]})
	})
}
