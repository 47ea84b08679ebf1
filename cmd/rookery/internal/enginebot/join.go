package enginebot

import (
	"context"
	"fmt"
	"net/url"
	"path"
	"strings"

	"example.com/rookery/gateway/client"
	pb "example.com/rookery/protos/rookery/v1"
)

const codeLength = 5

// Join takes a seat at the table with this link, id or code, unless the engine cannot play its game.
func (e *Engine) Join(ctx context.Context, c *client.Client, place string) error {
	id := strings.TrimSpace(place)
	if link, err := url.Parse(id); err == nil && link.Path != "" {
		id = path.Base(link.Path)
	}
	if code := strings.ReplaceAll(id, " ", ""); len(code) == codeLength {
		var found pb.Seated
		if err := c.Call(ctx, &pb.FindTable{Code: code}, &found); err != nil {
			return err
		}
		id = found.Table
	}
	var table pb.Table
	if err := c.Call(ctx, &pb.GetTable{Table: id}, &table); err != nil {
		return err
	}
	if !e.Plays(table.Setup) {
		return fmt.Errorf("%s does not play %s; --engine builtin does", e.Name, table.Setup.GetVariant())
	}
	return c.Call(ctx, &pb.JoinTable{Table: id}, nil)
}
